"""What backing up, restoring and scrubbing the managed server report."""

from datetime import datetime
from pathlib import Path

from rescind.schema.records import Frozen


class Backup(Frozen):
    """A file that holds the whole store as it was `at` that time. `size` is in bytes."""

    path: Path
    at: datetime
    size: int


class Restored(Frozen):
    """`reapplied` counts the forgettings, erasures and suppressions made after the backup.

    `rekeyed` says that the store got a new secret after the backup, and has kept it.
    """

    path: Path
    backed_up_at: datetime
    spaces: int
    reapplied: int
    rekeyed: bool


class Scrubbed(Frozen):
    """What was copied, and how many forgettings and erasures (`removals`) were waiting for it."""

    removals: int
    nodes: int
    relationships: int
    bytes_before: int
    bytes_after: int
