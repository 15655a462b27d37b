"""Putting a new data folder in the place of the old, so that a kill at any point loses nothing.

The new one is built in `Folder.aside`. Renaming it to `ready` decides: before that the old data
stands, and after it the new. Whoever takes `control` next finishes or undoes what was left.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rescind.graph.local import processes
from rescind.graph.local.folder import Folder
from rescind.graph.local.instance import stop
from rescind.schema.errors import Unavailable

_SPARE_BYTES = 50_000_000


@contextmanager
def control(folder: Folder) -> Iterator[None]:
    """`Folder.control`, with the data in its place. A scrub that nobody asked for gives way."""

    def end_idle_scrub() -> None:
        processes.end(processes.find("scrub", folder.mark()), grace=0)

    with folder.control(waiting=end_idle_scrub):
        end_idle_scrub()
        _settle(folder)
        yield


@contextmanager
def alone(folder: Folder) -> Iterator[Folder]:
    """Keep everybody else waiting, however long it takes, and clear `aside` afterwards."""
    with control(folder):
        folder.aside.mkdir()
        try:
            yield folder
        finally:
            _settle(folder)


def size(path: Path) -> int:
    return sum(file.stat().st_size for file in path.rglob("*") if file.is_file())


def need_space(where: Path, needed: int) -> None:
    needed, free = needed + _SPARE_BYTES, shutil.disk_usage(where).free
    if free < needed:
        raise Unavailable(
            f"This needs {needed // 10**6} MB on the disk of {where}, and {free // 10**6} MB are "
            "free. Make room and try again. Nothing was changed."
        )


def check_room(folder: Folder, needed: int) -> None:
    """Refuse early if a new data folder of this size could not take the place of the old."""
    if folder.data.is_symlink() or os.path.ismount(folder.data):
        raise Unavailable(
            f"{folder.data} is a link or a mount point, so it cannot be replaced. To keep the "
            "data on another disk, move all of RESCIND_HOME there."
        )
    need_space(folder.path, needed)


def switch(folder: Folder, data: Path) -> None:
    """Make `data` the folder's data. Call it inside `alone`, with no server using either."""
    for path in (*data.rglob("*"), data):
        _sync(path)
    data.rename(folder.aside / "ready")
    _sync(folder.aside)
    _settle(folder)


def _settle(folder: Folder) -> None:
    """Finish a switch that was decided, and remove all else that lies aside."""
    if not folder.aside.exists():
        return
    for side in folder.aside.iterdir():
        stop(Folder(side), grace=0)
    if (ready := folder.aside / "ready").exists():
        if folder.data.exists():
            folder.data.rename(folder.aside / "old")
        ready.rename(folder.data)
        _sync(folder.path)
    shutil.rmtree(folder.aside)


def _sync(path: Path) -> None:
    if sys.platform == "win32" and path.is_dir():  # There, a folder cannot be opened.
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
