"""Writing and reading export files. Each line's `sum` chains it to those before it."""

import json
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from pydantic import ValidationError

from rescind.schema.errors import InvalidInput, LimitExceeded, invalid
from rescind.schema.exchange import (
    LINE,
    VERSION,
    Entry,
    Footer,
    Header,
    Line,
    MessageLine,
    RecordLine,
    encode,
)

LINE_CHARS = 16_000_000


def _sum(fields: dict[str, Any], previous: int) -> int:
    """Over the values and not their spelling, so that line ends and escapes may change."""
    return zlib.crc32(json.dumps(fields, sort_keys=True, separators=(",", ":")).encode(), previous)


def write_export(file: IO[bytes], lines: Iterable[Line]) -> int:
    """Write the lines, and return how many are records."""
    chain = records = 0
    for line in lines:
        raw = encode(line)
        chain = _sum(json.loads(raw), chain)
        file.write(b'%s,"sum":%d}\n' % (raw[:-1], chain))
        records += isinstance(line, RecordLine)
    return records


class _Order:
    """Checks that each line refers only to what came before it."""

    def __init__(self) -> None:
        self.started = self.ended = False
        self._records: set[str] = set()
        self._messages: set[str] = set()
        self._after_record = False

    def problem(self, line: Line) -> str | None:
        if self.ended or isinstance(line, Entry) or self.started == isinstance(line, Header):
            return f"a line of the type {line.type!r} does not belong here"
        self.started, self.ended = True, isinstance(line, Footer)
        if isinstance(line, MessageLine):
            if self._after_record:
                self._messages.clear()
            self._messages.add(line.id)
        self._after_record = isinstance(line, RecordLine)
        if not isinstance(line, RecordLine):
            return None
        if line.id in self._records or not self._records.issuperset(line.inputs):
            return "the record is repeated, or comes before one of its inputs"
        self._records.add(line.id)
        if line.kind == "source" and line.message_id not in self._messages:
            return "the sentence's message does not stand before it"
        return None if line.text or line.deleted else "the record has no text"


def read_export(file: IO[str], name: str) -> Iterator[Line]:
    """The lines of an export. At the first fault it raises InvalidInput, saying where that is."""
    order, chain, number = _Order(), 0, 0
    while raw := file.readline(LINE_CHARS + 1):
        number += 1
        if len(raw) > LINE_CHARS:
            raise LimitExceeded(
                f"{name}, line {number}: over the limit of {LINE_CHARS:,} characters"
            )
        if not raw.strip():
            continue
        try:
            line, chain = _parse(raw, chain, first=not order.started)
            if problem := order.problem(line):
                raise InvalidInput(problem)
        except InvalidInput as error:
            raise InvalidInput(f"{name}, line {number}: {error}. Nothing was loaded.") from None
        yield line
    if not order.ended:
        where = f"is cut short after line {number}" if order.started else "is empty"
        raise InvalidInput(f"{name} {where}. Nothing was loaded.")


def _parse(raw: str, chain: int, first: bool) -> tuple[Line, int]:
    try:
        fields = json.loads(raw)
    except ValueError, RecursionError:
        what = (
            "not the start of a rescind export in UTF-8 JSON Lines" if first else "not valid JSON"
        )
        raise InvalidInput(what) from None
    if not isinstance(fields, dict) or (first and fields.get("content") != "export"):
        raise InvalidInput("not a line of a rescind export; `rescind import` reads chats")
    if first and fields.get("version") != VERSION:
        raise InvalidInput(
            f"the format is version {fields.get('version')!r}, and this release reads {VERSION}"
        )
    given = fields.pop("sum", None)
    if given != (chain := _sum(fields, chain)):
        raise InvalidInput("the line was changed, or one before it is missing")
    try:
        return LINE.validate_python(fields), chain
    except ValidationError as error:
        raise invalid(error) from None
