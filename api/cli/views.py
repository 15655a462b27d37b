"""How each kind of result reads. One without a view of its own is drawn from its fields."""

import json
from collections.abc import Iterator
from functools import singledispatch
from typing import Any

from pydantic import BaseModel
from rich.console import Group, RenderableType
from rich.text import Text

from rescind.api.cli import lineage
from rescind.api.cli.previews import Preview
from rescind.api.cli.tables import cell, fields, lines, records, state, table
from rescind.api.cli.terminal import as_options
from rescind.schema.records import Record
from rescind.schema.results import Added, Explanation, Item, Page, Recall, Receipt, Summary

Parts = Iterator[RenderableType]


def view(result: Any) -> RenderableType:
    return Group(*parts(result))


@singledispatch
def parts(result: Any) -> Parts:
    """Register a function here to give a new kind of result its own view."""
    yield cell(result)


@parts.register
def _text(text: str) -> Parts:
    yield lines(text)


@parts.register(list)
def _list(items: list[Any]) -> Parts:
    if items and all(isinstance(item, Record) for item in items):
        yield records(items)
    elif items and all(isinstance(item, BaseModel) for item in items):
        names = list(type(items[0]).model_fields)
        rows = ([getattr(item, name) for name in names] for item in items)
        yield table((name.replace("_", " ") for name in names), rows)
    else:
        yield from (lines(i.replace("\n", "\\n")) if isinstance(i, str) else view(i) for i in items)


@parts.register
def _model(model: BaseModel) -> Parts:
    yield from _values(dict(model))


def _values(values: dict[str, Any]) -> Parts:
    listed = {
        name: value
        for name, value in values.items()
        if isinstance(value, list) and value and isinstance(value[0], BaseModel)
    }
    yield fields({name: value for name, value in values.items() if name not in listed})
    for name, items in listed.items():
        yield from _section(name.replace("_", " ").capitalize(), view(items))


def _section(heading: str, body: RenderableType) -> Parts:
    yield from (Text(), cell(heading, "bold"), body)


@parts.register
def _record(record: Record) -> Parts:
    values = {name: value for name, value in record if value is not False}
    values |= {"text": record.text and lines(record.text), "state": state(record), "reason": None}
    if record.metadata is not None:
        values["metadata"] = json.dumps(record.metadata, ensure_ascii=False)
    yield fields(values)


@parts.register
def _page(page: Page) -> Parts:
    yield records(page.items) if page.items else cell("No records.")
    if page.cursor:
        yield cell(f"There are more. Go on with --cursor {page.cursor}", "dim")


@parts.register
def _summary(summary: Summary) -> Parts:
    yield cell(f"{summary.name} ({summary.id})", "bold")
    yield records(summary.claims) if summary.claims else cell("None of its claims is served now.")


@parts.register
def _added(added: Added) -> Parts:
    rows = (
        (one.id, one.outcome, " ".join(source.text or "" for source in one.sources))
        for one in added.messages
    )
    yield table(("id", "message", "text"), rows)
    for number, one in enumerate(added.messages, 1):
        if one.masked:
            yield cell(f"Message {number}: masked {', '.join(one.masked)}.", "yellow")
    for skipped in added.skipped:
        yield cell(f"Message {skipped.index + 1}: {as_options(skipped.detail)}", "yellow")
    yield from _values({n: value for n, value in added if n not in ("messages", "skipped")})


def _item(item: Item, with_space: bool) -> Text:
    flags = ("pinned", "is_instruction", "conflict", "verify_first", "past")
    notes = [flag.removeprefix("is_").replace("_", " ") for flag in flags if getattr(item, flag)]
    notes += [f"in {item.space}"] if with_space else []
    speaker = [cell(f"{item.speaker}:", "bold")] if item.speaker else []
    marks = [cell(f"({', '.join(notes)})", "yellow")] if notes else []
    return Text(" ").join([*speaker, cell(item.text), *marks])


@parts.register
def _recall(recall: Recall) -> Parts:
    if recall.items:
        several = len({item.space for item in recall.items}) > 1
        rows = ((i.id, i.said_at.date(), i.origin, _item(i, several)) for i in recall.items)
        yield table(("id", "said", "origin", "text"), rows)
    elif not recall.truncated:
        yield cell("Nothing relevant.")
    for conflict in recall.conflicts:
        yield cell(f"Conflict over {conflict.key}: {', '.join(conflict.ids)}", "yellow")
    if recall.truncated:
        yield cell("More was relevant than fits. Raise --max-tokens or --limit.", "dim")


@parts.register
def _explanation(explained: Explanation) -> Parts:
    yield from lineage.draw(explained)


@parts.register
def _receipt(receipt: Receipt) -> Parts:
    yield fields(
        {
            "receipt": receipt.id,
            "at": receipt.at,
            "records deleted": f"{receipt.count:,}",
            "held for review": receipt.held,
            "still stated in": receipt.still_stated,
        }
    )
    rows = (
        (s.name, s.stopped_serving_at is None, s.removal.replace("_", " "), s.detail)
        for s in receipt.stores
    )
    yield from (Text(), table(("store", "serves it", "removal", "detail"), rows))


@parts.register
def _preview(preview: Preview) -> Parts:
    for heading, ids in (
        ("Would be deleted", preview.deleted),
        ("Would be held for review, as they resemble it", preview.held),
        ("Would stay, as they were said independently", preview.still_stated),
    ):
        if ids:
            shown = [preview.records[id] for id in ids if id in preview.records]
            yield from (cell(f"{heading}: {len(ids):,}", "bold"), records(shown))
            if len(ids) > len(shown):
                yield cell(f"and {len(ids) - len(shown):,} more", "dim")
    if not preview.deleted:
        yield cell("No record would be deleted.")
