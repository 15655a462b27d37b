"""The `rescind` command. Each command is imported only when it is run."""

from rescind.api.cli.commands import COMMANDS
from rescind.api.cli.groups import lazy_app

app = lazy_app(
    "Long-term memory for AI agents that can be traced, corrected and taken back.", COMMANDS
)


def main() -> None:
    app(prog_name="rescind")
