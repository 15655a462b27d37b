"""Groups of commands that are listed without being imported, and that fail in one line."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from operator import attrgetter
from typing import Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from rescind.api.cli.terminal import as_options, one_line

# Under each heading, a command's name gives its place, or a group's table, and its summary.
Sections = dict[str, dict[str, tuple["str | Sections", str]]]

# Plain help, because rich's takes longer to import than all the rest.
PLAIN: dict[str, Any] = {"add_completion": False, "rich_markup_mode": None}


def lazy_app(summary: str, sections: Sections) -> typer.Typer:
    entries = {name: entry for section in sections.values() for name, entry in section.items()}

    class Group(TyperGroup):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options)
            for name in entries:
                self.add_command(TyperCommand(name))

        def format_commands(self, ctx: Any, formatter: Any) -> None:
            width = max(map(len, entries))
            for heading, section in sections.items():
                with formatter.section(heading):
                    formatter.write_dl([(n.ljust(width), line) for n, (_, line) in section.items()])

        def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
            name, _, rest = super().resolve_command(ctx, args)
            return name, name and typer.main.get_command(_load(*entries[name])), rest

        def invoke(self, ctx: Any) -> Any:
            with _explained():
                return super().invoke(ctx)

    app = typer.Typer(cls=Group, help=summary, **PLAIN)

    @app.callback(invoke_without_command=True)
    def group(ctx: typer.Context) -> None:
        if ctx.invoked_subcommand is None:
            typer.echo(ctx.get_help())

    return app


def _load(place: str | Sections, summary: str) -> typer.Typer:
    if not isinstance(place, str):
        return lazy_app(summary, place)
    from rescind.api.cli.build import build

    module, _, name = place.partition(":")
    found = attrgetter(name)(import_module(f"rescind.api.{module}"))
    if isinstance(found, typer.Typer):
        return found
    app = typer.Typer(**PLAIN)
    app.command()(build(found))
    return app


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except typer.Exit, BrokenPipeError:  # Typer ends quietly on both
        raise
    except typer.Abort:
        _fail("Cancelled. Nothing was changed.")
    except KeyboardInterrupt:
        _fail("Interrupted.", 130)
    except typer.TyperException as error:
        if type(error).__name__ == "NoArgsIsHelpError":  # Typer does not export it
            raise
        context = getattr(error, "ctx", None)
        hint = f" See `{context.command_path} --help`." if context else ""
        _fail(error.format_message() + hint, error.exit_code)
    except Exception as error:
        if os.environ.get("RESCIND_DEBUG"):
            raise
        _fail(_cause(error))


def _cause(error: Exception) -> str:
    from rescind.schema.errors import RescindError

    if isinstance(error, RescindError):
        return as_options(str(error))
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    # Its message may quote remembered text.
    name = type(error).__name__
    return f"Unexpected {name}. Try `rescind doctor`, or set RESCIND_DEBUG=1 for the traceback."


def _fail(message: str, status: int = 1) -> NoReturn:
    print(f"rescind: {one_line(message)}", file=sys.stderr)
    raise typer.Exit(status)
