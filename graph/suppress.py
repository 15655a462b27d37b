"""Keeping future statements of a category or a value out of a space."""

from collections.abc import Iterable

from rescind.graph import audit
from rescind.graph.work import Work
from rescind.language.terms import phrases, pieces, strings
from rescind.schema.errors import InvalidInput
from rescind.schema.exchange import Entry
from rescind.schema.records import Category
from rescind.schema.results import Suppression
from rescind.schema.stored import Stored


def holds_value(work: Work, *content: object) -> bool:
    """Whether a suppressed value stands, as whole words, in any of these texts or JSON values."""
    banned = set(work.suppressed_values)
    return bool(banned) and any(found(work, banned, text) for text in strings(content))


def found(work: Work, prints: set[str], text: str) -> set[str]:
    """Those of these values' fingerprints that stand in a text."""
    lengths = {int(print_.partition(":")[0]) for print_ in prints}
    return prints.intersection(map(work.prints.phrase, phrases(text, lengths)))


def keeps_out(work: Work, record: Stored) -> bool:
    content = (record.text, record.key, record.value, record.subject, record.metadata)
    return record.category in work.suppressed_categories or holds_value(work, *content)


def change(work: Work, on: bool, category: Category | None, values: list[str]) -> Suppression:
    if not (category or values):
        raise InvalidInput("Name a category or values.")
    entry = audit.entry(
        work,
        "suppress" if on else "unsuppress",
        categories=[category] if category else [],
        values=[work.prints.phrase(pieces(value)) for value in values],
    )
    return carry_out(work, entry)


def carry_out(work: Work, entry: Entry) -> Suppression:
    def changed(before: list[str], named: Iterable[str]) -> list[str]:
        return sorted({*before, *named} if entry.kind == "suppress" else {*before} - {*named})

    categories = changed(work.suppressed_categories, entry.categories)
    values = changed(work.suppressed_values, entry.values)
    work.run("lifecycle/suppress", categories=categories, values=values)
    audit.record(work, entry)
    return Suppression(categories=[Category(name) for name in categories], values=len(values))
