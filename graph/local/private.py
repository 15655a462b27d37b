"""Random tokens in files that only the user can read."""

import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock

from rescind.schema.errors import Unavailable


def private_token(path: Path) -> str:
    """The token in `path`, made on first use. Callers who race all get the same one."""
    try:
        if not path.exists():
            _create(path)
        token = path.read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError) as error:
        raise Unavailable(
            f"Cannot use {path}: {error}. Check the file and its permissions."
        ) from error
    if not token:
        # A new token would silently disown whatever the old one protected.
        raise Unavailable(f"{path} is empty. Restore it, or delete it to have a new one made.")
    return token


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        if not path.exists():
            write_token(path, secrets.token_hex(32))


def write_token(path: Path, token: str) -> None:
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")  # 0600
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(token)
        file.flush()
        os.fsync(descriptor)
    Path(draft).replace(path)
