"""The `rescind` command. Each command is imported only when it is run."""

import gc

from rescind.api.cli.commands import COMMANDS
from rescind.api.cli.groups import lazy_app

app = lazy_app(
    "Long-term memory for AI agents that can be traced, corrected and taken back.", COMMANDS
)


def main() -> None:
    # Imports make many objects and no garbage. Collecting among them, and again on the way out,
    # is a large part of a short command.
    gc.set_threshold(200_000)
    try:
        app(prog_name="rescind")
    finally:
        gc.freeze()
