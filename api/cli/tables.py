"""The pieces that results are drawn with. All text passes through `cell` or `lines`."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel
from rich import box
from rich.table import Table
from rich.text import Text

from rescind.api.cli.terminal import inert, one_line
from rescind.schema.records import Record

_COLOURS = {"needs_review": "yellow", "superseded": "dim", "deleted": "red"}


def _words(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case datetime():
            return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
        case float():
            return f"{value:.2f}"
        case list() | tuple():
            return ", ".join(map(_words, value))
        case dict() | BaseModel():
            return ", ".join(f"{name}: {_words(item)}" for name, item in dict(value).items())
    return str(value)


def cell(value: Any, style: str = "") -> Text:
    """A value on one line, so that it cannot pass for another row."""
    return value if isinstance(value, Text) else Text(one_line(_words(value)), style)


def lines(text: str) -> Text:
    return Text(inert(text.replace("\r\n", "\n").expandtabs(4)))


def table(columns: Iterable[str], rows: Iterable[Iterable[Any]]) -> Table:
    """Nothing is cut off. Prose gives way first, so that ids stay whole."""
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in columns:
        drawn.add_column(cell(name), overflow="fold", no_wrap=name == "id")
    for row in rows:
        drawn.add_row(*map(cell, row))
    return drawn


def fields(values: Mapping[str, Any]) -> Table:
    """Names beside their values. What is empty is left out."""
    drawn = Table.grid(padding=(0, 2))
    drawn.add_column(style="dim", no_wrap=True)
    drawn.add_column(overflow="fold")
    for name, value in values.items():
        if value not in (None, [], {}):
            drawn.add_row(cell(name.replace("_", " ")), cell(value))
    return drawn


def state(record: Record) -> Text:
    words = f"{record.state} ({record.reason})" if record.reason else record.state
    return cell(words, _COLOURS.get(record.state, ""))


def records(found: Iterable[Record]) -> Table:
    rows = ((r.id, r.said_at.date(), f"{r.origin} {r.kind}", state(r), r.text) for r in found)
    return table(("id", "said", "origin", "state", "text"), rows)
