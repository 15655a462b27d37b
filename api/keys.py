"""API keys, hashed in a file outside the database, so that no restore brings one back."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from rescind.api.files import file_errors, replacing
from rescind.schema.access import Key, Role, Unauthorized
from rescind.schema.errors import InvalidInput, NotFound, Unavailable
from rescind.schema.inputs import Ids, Name, checked
from rescind.schema.records import Frozen
from rescind.schema.settings import Settings

ByHash = dict[str, Key]
_FILE = TypeAdapter(ByHash)
_UNKNOWN = "The API key is not known, or was revoked."
_CONFIGURED = Key(id="environment", name="RESCIND_API_KEY", role=Role.STEWARD, all_spaces=True)


class NewKey(Frozen):
    """`token` is what a caller presents. It is stored nowhere, and cannot be shown again."""

    key: Key
    token: str


def _hash(token: str) -> str:
    # Tokens hold 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()


def _add(keys: ByHash, **fields: Any) -> NewKey:
    id, token = secrets.token_hex(6), f"rescind_{secrets.token_hex(32)}"
    key = Key(id=id, created_at=datetime.now(UTC), **fields)
    keys[_hash(token)] = key
    return NewKey(key=key, token=token)


class Keys:
    """The keys of one service. Any number of threads and processes may share the file."""

    def __init__(self, settings: Settings) -> None:
        self.path = settings.keys or settings.home / "keys.json"
        self._first = self.path.with_name("api-key")
        given = settings.api_key.get_secret_value().strip() if settings.api_key else ""
        self._configured = {_hash(given): _CONFIGURED} if given else {}
        self._seen: tuple[object, ByHash] = (None, {})

    @classmethod
    def open(cls, **options: Any) -> Self:
        """The keys that these settings, or RESCIND_* variables, name. It needs no database."""
        return cls(Settings.load(**options))

    @checked
    def create(
        self,
        role: Role,
        *,
        spaces: Ids | None = None,
        all_spaces: bool = False,
        name: Name | None = None,
    ) -> NewKey:
        """Make a key for some `spaces` or for `all_spaces`. A steward's is always for all."""
        everywhere = all_spaces or role == Role.STEWARD
        if everywhere and spaces is not None:
            raise InvalidInput("A steward's key, or one for all spaces, cannot name spaces.")
        if not everywhere and spaces is None:
            raise InvalidInput("Name the spaces that the key may touch, or pass all_spaces=True.")
        with self._changing() as keys:
            named = sorted({*(spaces or ())})
            return _add(keys, name=name or "", role=role, spaces=named, all_spaces=everywhere)

    @checked
    def revoke(self, id: Name) -> Key:
        """Refuse a key from its next request on, in every worker."""
        if id == _CONFIGURED.id:
            raise InvalidInput("To revoke that key, unset RESCIND_API_KEY and restart the service.")
        with self._changing() as keys:
            for digest, key in keys.items():
                if key.id == id:
                    at = key.revoked_at or datetime.now(UTC)
                    keys[digest] = key.model_copy(update={"revoked_at": at})
                    return keys[digest]
            raise NotFound("There is no key with that id. `rescind keys list` shows the ids.")

    def identify(self, token: str) -> Key:
        """The key that `token` belongs to. Raises Unauthorized if it is unknown or revoked."""
        digest = _hash(token)
        key = self._stored().get(digest) or self._configured.get(digest)
        if key is None or key.revoked_at:
            raise Unauthorized(_UNKNOWN)
        return key

    def find(self, id: str) -> tuple[Key, str]:
        """The key with this id and its token's hash. Raises Unauthorized as `identify` does."""
        for digest, key in (self._stored() | self._configured).items():
            if key.id == id and not key.revoked_at:
                return key, digest
        raise Unauthorized(_UNKNOWN)

    def first(self) -> Path | None:
        """Make a steward's key if there never was a key. Returns its file while that key works."""
        if not (self._configured or self._stored()):
            with self._changing() as keys:
                if not keys:
                    made = _add(keys, name="first", role=Role.STEWARD, all_spaces=True)
                    with replacing(self._first) as file:
                        file.write(f"{made.token}\n".encode())
        try:
            self.identify(self._first.read_text(encoding="utf-8"))
        except OSError, UnicodeError, Unauthorized:
            return None
        return self._first

    def _stored(self) -> ByHash:
        try:
            status = self.path.stat()
            # Keys are marked and never removed, so every change also changes the size.
            version = (status.st_ino, status.st_mtime_ns, status.st_size)
            if version != (seen := self._seen)[0]:
                self._seen = seen = (version, _FILE.validate_json(self.path.read_bytes()))
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise Unavailable(f"Cannot read the keys in {self.path}: {error.strerror}") from None
        except ValidationError:
            raise Unavailable(
                f"{self.path} is damaged. Repair it, or delete it and make the keys again."
            ) from None
        return seen[1]

    @contextmanager
    def _changing(self) -> Iterator[ByHash]:
        with file_errors("write", self.path):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock")):
                keys = dict(self._stored())
                yield keys
                with replacing(self.path) as file:
                    file.write(_FILE.dump_json(keys, indent=2))

    def list(self) -> list[Key]:
        """Every key, oldest first, revoked ones included."""
        return [*self._configured.values(), *self._stored().values()]
