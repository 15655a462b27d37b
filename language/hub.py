"""Pinned files from huggingface.co, downloaded once into the cache folder."""

import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from rescind.schema.errors import Unavailable


@dataclass(frozen=True)
class Pinned:
    repository: str
    revision: str
    files: dict[str, str]  # path in the repository: SHA-256


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(pinned: Pinned, cache: Path) -> Path:
    """The folder that holds the pinned files. With all of them there, this only looks.

    A file gets its place only once it is whole and checked, so being there is proof enough, and
    whatever an interruption left out is downloaded next time.
    """
    folder = cache / "models" / pinned.repository.replace("/", "--") / pinned.revision
    if all((folder / name).exists() for name in pinned.files):
        return folder

    from filelock import FileLock

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            for name in pinned.files:
                if not (folder / name).exists():
                    _download(pinned, name, folder)
    except OSError as error:
        raise Unavailable(
            f"Cannot write to {cache}: {error.strerror}. Set RESCIND_CACHE to another folder."
        ) from error
    return folder


def _download(pinned: Pinned, name: str, folder: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # read at import
    from huggingface_hub import constants, hf_hub_download

    # People set this to years to mean "wait". Past 24 days, the client's poll() overflows.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)
    what = f"{name} of {pinned.repository}"
    unchecked = folder / "unchecked"
    try:
        path = hf_hub_download(
            pinned.repository, name, revision=pinned.revision, local_dir=unchecked, token=False
        )
    except Exception as error:  # the client, its HTTP library and Xet share no base class
        raise Unavailable(
            f"Cannot download {what} from huggingface.co ({type(error).__name__}). Check the "
            "network and the disk, and try again. HF_ENDPOINT names a mirror; "
            "RESCIND_EMBEDDING_MODEL and RESCIND_TOKENIZER name local copies."
        ) from error
    try:
        if sha256(Path(path)) != pinned.files[name]:
            raise Unavailable(
                f"The download of {what} has the wrong SHA-256 and was thrown away. "
                "Try again, and check any proxy or mirror (HF_ENDPOINT)."
            )
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Path(path).replace(folder / name)
    finally:
        shutil.rmtree(unchecked)
