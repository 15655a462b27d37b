"""`rescind import`: a progress bar, and counts at the end."""

from typing import Annotated, Any

import typer
from rich.progress import Progress

from rescind.api.cli import views
from rescind.api.cli.build import like
from rescind.api.cli.tables import fields, table
from rescind.api.cli.terminal import as_options, console
from rescind.api.importing import REASONS, Imported, import_file
from rescind.api.space import Space


@like(import_file, without=("on_progress",))
def import_(
    space: Space,
    path: Annotated[str, typer.Argument(help="JSON, JSON Lines, a zip, CSV or plain text.")],
    conversation: Annotated[
        str | None, typer.Option(help="A name for the facts, and for chats that have none.")
    ] = None,
    **given: Any,
) -> Imported:
    """Import chat messages, a ChatGPT or Claude export, a Mem0 listing, the MCP memory server's
    file, or facts as CSV or text.

    It can be interrupted and run again: nothing is doubled, and what was forgotten stays out.
    """
    screen = console(stderr=True)
    with Progress(console=screen, transient=True, disable=not screen.is_terminal) as bar:
        stages = {"checking": bar.add_task("Checking"), "storing": bar.add_task("Storing")}

        def show(stage: str, done: int, total: int) -> None:
            bar.update(stages[stage], completed=done, total=total)

        return import_file(space, path, show, conversation=conversation, **given)


@views.parts.register
def _imported(imported: Imported) -> views.Parts:
    yield fields(
        {
            "conversations": imported.conversations,
            "messages or facts stored": imported.stored,
            "already there": imported.duplicates,
            "skipped": sum(imported.skipped.values()),
            "memories extracted": imported.memories,
            "with secrets masked": imported.masked or None,
        }
    )
    for heading, counts in (("skipped", imported.skipped), ("in part", imported.partly_skipped)):
        if counts:
            rows = ((n, as_options(REASONS.get(reason, reason))) for reason, n in counts.items())
            yield from ("", table((heading, "why"), rows))
