"""The commands for data stewards."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Annotated, Any

import typer
from rich.console import RenderableType

from rescind.api.cli.build import AsJson, emit, like
from rescind.api.cli.previews import SHOWN
from rescind.api.cli.tables import cell, table
from rescind.api.cli.terminal import Yes, ask, console, inert
from rescind.api.cli.views import parts
from rescind.api.store import Store
from rescind.graph import catalogue
from rescind.schema.errors import InvalidInput
from rescind.schema.records import Record
from rescind.schema.stewardship import Answer, Checked, NamedQuery, Reverted

Spaces = Annotated[
    list[str] | None,
    typer.Option("--space", "-s", metavar="ID", help="Only this space. May be repeated."),
]

# Where a cell could begin, even for a spreadsheet that splits at semicolons or tabs.
_FORMULA = re.compile(r"""(^|[;\t\n])(?=[ "]*[-+=@－＋＝＠])""")


def _option(help: str, metavar: str) -> Any:
    return typer.Option(help=help, metavar=metavar)


def _usage(query: NamedQuery) -> str:
    return " ".join(f"[--{p.name}]" if p.default else f"--{p.name}" for p in query.parameters)


def queries(*, as_json: AsJson = False) -> None:
    """List the queries that `rescind query` runs."""
    listed = list(catalogue.listed().values())
    rows = ((query.name, _usage(query), query.question) for query in listed)
    emit(listed, True) if as_json else console().print(table(("name", "takes", "answers"), rows))


@like(Store.query)
def query(
    store: Store,
    name: Annotated[str, typer.Argument(help="The query. `rescind queries` lists them.")],
    spaces: Spaces = None,
    at: Annotated[str | None, _option("The time to ask about.", "TIME")] = None,
    since: Annotated[str | None, _option("The start of the period.", "TIME")] = None,
    until: Annotated[str | None, _option("The end of the period.", "TIME")] = None,
    other: Annotated[str | None, _option("A second topic.", "TEXT")] = None,
    days: Annotated[int | None, _option("How many days to look ahead.", "INTEGER")] = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV for a spreadsheet.")] = False,
    cypher: Annotated[
        bool, typer.Option("--cypher", help="Print the statement for Neo4j Browser instead.")
    ] = False,
    **given: Any,
) -> None:
    """Run a named query, in some spaces or in all. It changes nothing."""
    if as_json + as_csv + cypher > 1:
        raise InvalidInput("Give only one of --json, --csv and --cypher.")
    given |= {"at": at, "since": since, "until": until, "other": other, "days": days}
    if cypher:
        return emit(store._pasteable(name, spaces=spaces, **given), False)
    answer = store.query(name, spaces=spaces, **given)
    if as_csv:
        typer.echo(_csv(answer), nl=False)
    else:
        emit(answer, as_json)
    if answer.truncated:
        console(stderr=True).print("There are more rows. Raise --limit, or name a --space.")


def _csv(answer: Answer) -> bytes:
    """With a byte order mark, or Excel would not read it as UTF-8."""

    def text(value: Any) -> Any:
        value = " ".join(value) if isinstance(value, list) else value
        return _FORMULA.sub(r"\1'", inert(value)) if isinstance(value, str) else value

    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([answer.columns, *(map(text, row.values()) for row in answer.rows)])
    return file.getvalue().encode("utf-8-sig")


def check(store: Store, spaces: Spaces = None, as_json: AsJson = False) -> None:
    """Verify the graph's invariants. It changes nothing, and fails if it finds damage."""
    found = store.check(spaces=spaces)
    emit(found, as_json)
    if found.damage:
        raise typer.Exit(1)


def revert(
    store: Store,
    by: Annotated[str, typer.Argument(help="The agent with its version, such as planner@1.")],
    spaces: Spaces = None,
    *,
    dry_run: bool = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Withdraw the memories that one agent version made. What they displaced returns."""

    def reverted(dry_run: bool) -> Reverted:
        return store.revert(by, spaces=spaces, dry_run=dry_run)

    if not (dry_run or yes):
        ask("Revert it?", lambda: _in_words(store, reverted(True)))
    done = reverted(dry_run)
    emit(done if as_json else _in_words(store, done), as_json)


def _in_words(store: Store, done: Reverted) -> list[str | list[Record]]:
    if not done.spaces:
        return ["That agent has no memory to withdraw. `rescind query agents` lists the names."]
    words: list[str | list[Record]] = []
    for field, what in (
        ("withdrawn", "withdrawn"),
        ("held", "no longer served, as they rest on those or repeat them"),
        ("returned", "served again"),
    ):
        ids = [(one.space, id) for one in done.spaces for id in getattr(one, field)]
        heading = f"Would be {what}" if done.dry_run else what.capitalize()
        words.append(f"{heading}: {len(ids):,}")
        words += [[store.space(space).get(id) for space, id in ids[:SHOWN]]] if ids else []
    return [*words, f"Spaces: {len(done.spaces):,}. --json lists every id."]


@parts.register
def _answer(answer: Answer) -> Iterator[RenderableType]:
    if answer.rows:
        yield table(answer.columns, (row.values() for row in answer.rows))
    else:
        yield cell("No rows.")


@parts.register
def _checked(found: Checked) -> Iterator[RenderableType]:
    for damage in found.damage:
        where = "The store" if damage.space is None else f"Space {damage.space}"
        yield cell(f"{where}: {damage.count:,} against `{damage.invariant}`. {damage.rule}", "red")
        yield cell(damage.ids, "dim")
    verdict = "Damage found" if found.damage else "No damage"
    yield cell(f"{verdict}. Spaces: {found.spaces:,}. Records: {found.records:,}.")
