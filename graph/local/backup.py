"""The backup file: a ZIP archive of the stopped database, its secret and its ledger."""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Final, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import ValidationError

from rescind.cypher import migrations
from rescind.graph.local.config import NEO4J_VERSION
from rescind.graph.local.folder import Folder
from rescind.graph.local.switch import check_room
from rescind.schema.errors import InvalidInput
from rescind.schema.records import Frozen

VERSION: Final = 1

_MANIFEST, _LEDGER = "rescind.json", "ledger.jsonl"
# Not the accounts: a restored database takes the password of the home that it comes to.
_PARTS = ("data/databases/neo4j", "data/transactions/neo4j")


class _Format(Frozen, extra="ignore"):
    """What every release can read of a manifest."""

    content: Literal["backup"] = "backup"
    version: int
    neo4j: str
    migrations: int


class Manifest(_Format):
    """`sequence` and `scrubbed` are the store's, just before it stopped. `files` gives sizes."""

    store: str
    embedder: str
    secret: str
    at: datetime
    sequence: int
    scrubbed: int
    files: dict[str, int]


def write(file: IO[bytes], folder: Folder, ledger: Path, **facts: object) -> None:
    """Pack the data of a stopped server. `facts` are the manifest's fields about the store."""
    paths = sorted(p for part in _PARTS for p in (folder.path / part).rglob("*") if p.is_file())
    names = {path.relative_to(folder.path).as_posix(): path for path in paths}
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for name, path in (names | {_LEDGER: ledger}).items():
            archive.write(path, name)
        files = {member.filename: member.file_size for member in archive.infolist()}
        manifest = Manifest.model_validate(
            facts | {"version": VERSION, "neo4j": NEO4J_VERSION, "files": files}
        )
        archive.writestr(_MANIFEST, manifest.model_dump_json(indent=2))


def check(path: Path) -> Manifest:
    """The manifest of a backup that this release can restore, and whose checksums all hold."""
    with _opened(path) as archive:
        if _MANIFEST not in archive.namelist():
            raise InvalidInput(f"{path} is a ZIP archive, but not a backup made by rescind.")
        text = archive.read(_MANIFEST)
        _check_release(path, _Format.model_validate_json(text))
        manifest = Manifest.model_validate_json(text)
        files = {member.filename: member.file_size for member in archive.infolist()}
        if not manifest.files.items() <= files.items():
            raise BadZipFile("some of its files are missing")
        if damaged := archive.testzip():
            raise BadZipFile(f"the checksum of {damaged!r} is wrong")
    return manifest


def unpack(path: Path, manifest: Manifest, folder: Folder) -> Path:
    """Lay the backup's data folder aside, and return it."""
    check_room(folder, sum(manifest.files.values()))
    with ZipFile(path) as archive:
        archive.extractall(folder.aside, [n for n in manifest.files if n.startswith(_PARTS)])
    return folder.aside / "data"


def unpack_ledger(path: Path, ledger: Path) -> None:
    """Write the backup's ledger. Cut short, it is still one: the database gives it the rest."""
    ledger.touch(mode=0o600)
    with ZipFile(path) as archive, archive.open(_LEDGER) as packed, ledger.open("wb") as file:
        shutil.copyfileobj(packed, file)


def _check_release(path: Path, found: _Format) -> None:
    def numbers(version: str) -> list[int]:
        return [int(part) for part in version.split(".")]

    if (
        found.version > VERSION
        or found.migrations > len(migrations())
        or numbers(found.neo4j) > numbers(NEO4J_VERSION)
    ):
        raise InvalidInput(f"{path} was made by a newer release of rescind. Upgrade to restore it.")


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        # Pydantic's message would quote the manifest, and so the secret.
        why = "its manifest is wrong" if isinstance(error, ValidationError) else error
        raise InvalidInput(
            f"{path} is damaged or cut short, or is not a backup made by rescind ({why}). "
            "Nothing was changed."
        ) from None
