"""One space's folder in the archive: files of JSON Lines, on a disk, on S3 or on GCS."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from posixpath import basename, dirname
from typing import Any

from pydantic import JsonValue, ValidationError

from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.records import Category, Frozen
from rescind.schema.stored import Id, Stored

_EXTRAS = {"file": "", "s3": "s3", "gs": "gcs", "gcs": "gcs"}
# A disk that is not mounted, or a bucket's wrong prefix, would otherwise pass for an empty archive.
_MARK = "rescind-archive"


class Shelved(Frozen):
    """All that a record loses when it is archived."""

    id: Id
    text: str
    category: Category | None = None
    is_instruction: bool = False
    scope: str | None = None
    subject: str | None = None
    key: str | None = None
    value: str | None = None
    verify_after: datetime | None = None
    confidence: float | None = None
    importance: float | None = None
    pinned: bool = False
    metadata: JsonValue = None
    masked: list[str] = []

    @classmethod
    def of(cls, record: Stored) -> Shelved:
        own = {} if record.kind == "memory" else {"metadata": None}  # a sentence's is its message's
        return cls.model_validate(dict(record) | own)


def location(setting: str) -> str:
    """The URL of the archive that RESCIND_ARCHIVE names."""
    protocol, found, path = setting.strip().partition("://")
    if not found or protocol == "file":
        return f"file://{Path(path if found else protocol).expanduser().resolve().as_posix()}"
    if protocol not in _EXTRAS or not path.strip("/") or any(mark in path for mark in ("::", "@")):
        raise InvalidInput(
            "RESCIND_ARCHIVE must be a folder, s3://BUCKET/PREFIX or gs://BUCKET/PREFIX, without "
            "credentials in it."
        )
    return f"{protocol}://{path.strip('/')}"


class Shelf:
    def __init__(self, url: str) -> None:
        from fsspec.core import url_to_fs  # few stores have an archive, and it is slow to import

        self._url, protocol = url, url.partition("://")[0]
        self._local = protocol == "file"
        try:
            self._files: Any
            self._files, self._path = url_to_fs(url, use_listings_cache=False)
        except ImportError:
            raise Unavailable(
                f"The archive at {url} needs `pip install 'rescind[{_EXTRAS[protocol]}]'`."
            ) from None
        self._mark = f"{dirname(self._path)}/{_MARK}"

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            raise
        except Exception as error:  # noqa: BLE001 - each back end has errors of its own
            raise Unavailable(
                f"Cannot use the archive at {self._url} ({type(error).__name__}). Check that it "
                "can be reached, with these credentials, and has room."
            ) from None

    def create(self) -> None:
        with self._explained():
            if self._local:
                Path(self._path).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._files.pipe_file(self._mark, b"")

    def exists(self) -> bool:
        with self._explained():
            return bool(self._files.exists(self._path))

    def _check(self) -> None:
        if not self._files.exists(self._mark):
            raise Unavailable(
                f"The archive at {dirname(self._url)} is not there. Mount it or put it back. If it "
                f"is gone for good, make an empty file named {_MARK} in its place."
            )

    def names(self) -> list[str]:
        """The files, oldest first. One that ends in `.part` was never finished."""
        with self._explained():
            self._check()
            return sorted(map(basename, self._files.find(self._path)))

    def read(self, name: str) -> list[Shelved]:
        with self._explained():
            try:
                data = self._files.cat_file(f"{self._path}/{name}")
                return [Shelved.model_validate_json(line) for line in data.splitlines()]
            except FileNotFoundError:  # purged since it was listed
                return []
            except ValidationError:
                raise Unavailable(
                    f"{self._url}/{name} is damaged. Put it back as it was, or delete it and lose "
                    "the records in it."
                ) from None

    def __iter__(self) -> Iterator[Shelved]:
        return (one for name in self.names() if name.endswith(".jsonl") for one in self.read(name))

    def write(self, name: str, records: Sequence[Shelved]) -> None:
        """Make the file hold these records, wholly or not at all. With none, it is deleted."""
        path = f"{self._path}/{name}"
        data = "".join(
            one.model_dump_json(exclude_defaults=True) + "\n" for one in records
        ).encode()
        with self._explained():
            self._check()
            if not records:
                if self._files.exists(path):
                    self._files.rm_file(path)
            elif self._local:
                Path(self._path).mkdir(mode=0o700, exist_ok=True)
                with Path(f"{path}.part").open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                Path(f"{path}.part").replace(path)
            else:
                self._files.pipe_file(path, data)
