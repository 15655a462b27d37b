"""Writing to a terminal so that stored text stays text, and asking before harm is done."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]

# Controls but tab and line feed, marks that reorder or break a line, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PIPE_WIDTH = 160


def inert(text: str) -> str:
    """The text, with whatever a terminal would obey spelled out as JSON spells it."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    return inert(" ".join(text.split()))


def as_options(message: str) -> str:
    """A message of the library, with `some_flag=True` as it is typed here."""
    return re.sub(r"\b([a-z_]+)=True\b", lambda found: "--" + found[1].replace("_", "-"), message)


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup. It is made anew, as the streams may have been replaced."""
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    if reconfigure := getattr(stream, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    width = None if stream.isatty() else _PIPE_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def is_attended() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: str, preview: Callable[[], object]) -> None:
    """Show what will go, and return only if the person at the terminal agrees."""
    from rescind.api.cli.views import view
    from rescind.schema.errors import InvalidInput

    if not is_attended():
        raise InvalidInput("This cannot be undone, and there is no terminal to ask. Pass --yes.")
    screen = console(stderr=True)
    screen.print(view(preview()))
    # Not typer.confirm, which writes part of its prompt to stdout.
    screen.print(f"{one_line(question)} It cannot be undone. [y/N] ", end="")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise typer.Abort
