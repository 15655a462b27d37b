"""The lines of an export and of the ledger: JSON Lines, each naming its `type`."""

from datetime import datetime
from typing import Annotated, Final, Literal

from pydantic import Field, TypeAdapter

from rescind.schema.records import Category, Frozen
from rescind.schema.stored import Edge, Id, Stored, StoredMessage

VERSION: Final = 1


class OpenRequest(Frozen):
    """A request to forget that waits for a decision. Its `values` are fingerprints."""

    id: Id
    at: datetime
    values: list[str] = []
    held: list[str] = []


class Header(Frozen):
    """The first line. An export says under which secret its fingerprints were made."""

    type: Literal["rescind"] = "rescind"
    version: int = VERSION
    content: Literal["export", "ledger"]
    store: str
    secret_check: str | None = None
    at: datetime | None = None
    suppressed_categories: list[Category] = []
    suppressed_values: list[str] = []
    requests: list[OpenRequest] = []


class MessageLine(StoredMessage):
    type: Literal["message"] = "message"


class RecordLine(Stored):
    """A record, with its edges to records that come before it."""

    type: Literal["record"] = "record"
    edges: list[Edge] = []


class SummaryLine(Frozen):
    type: Literal["summary"] = "summary"
    id: Id
    print: str
    name: str | None = None
    members: list[Id]


class Footer(Frozen):
    """The last line of an export. Without it, the file was cut short."""

    type: Literal["end"] = "end"
    records: int


class Entry(Frozen):
    """One audit entry. In the ledger, a forgetting brings its tombstones and their messages."""

    type: Literal["audit"] = "audit"
    sequence: int = 0
    id: Id
    kind: Literal[
        "forget", "erase", "suppress", "unsuppress", "request", "release", "export", "backup"
    ]
    at: datetime
    space_uid: str = ""
    space_print: str = ""
    count: int = 0
    held: list[str] = []
    spared: list[str] = []  # extracted memories that outlast their sentence
    request: str | None = None
    still_stated: list[str] = []
    unnamed: list[str] = []  # whose names were cleared: ids and fingerprints
    categories: list[Category] = []
    values: list[str] = []
    path: str | None = None  # of a backup
    scrubbed: int | None = None  # the last entry whose bytes that backup is free of
    messages: list[MessageLine] = []
    tombstones: list[RecordLine] = []


Line = Header | MessageLine | RecordLine | SummaryLine | Footer | Entry
LINE: Final[TypeAdapter[Line]] = TypeAdapter(Annotated[Line, Field(discriminator="type")])


def encode(line: Line) -> bytes:
    """One line of JSON, without its line end. It leaves out what has its default value."""
    body = line.model_dump_json(exclude_defaults=True, exclude={"type", "version"})
    version = f'"version":{line.version},' if isinstance(line, Header) else ""
    return f'{{"type":"{line.type}",{version}{body[1:]}'.encode()
