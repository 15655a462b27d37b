"""What a deletion would take, in words and not only in ids."""

from typing import TYPE_CHECKING, Self

from pydantic import Field

from rescind.schema.records import Record
from rescind.schema.results import Receipt

if TYPE_CHECKING:
    from rescind.api.space import Space

SHOWN = 20
_COUNTED = 1_000


class Preview(Receipt):
    """A dry run's receipt, with the first few records of each of its lists."""

    records: dict[str, Record] = Field(exclude=True)

    @classmethod
    def of(cls, space: Space, receipt: Receipt) -> Self:
        ids = [*receipt.deleted[:SHOWN], *receipt.held[:SHOWN], *receipt.still_stated[:SHOWN]]
        return cls(**dict(receipt), records={id: space.get(id) for id in ids})


def erasure(space: Space) -> list[str | list[Record]]:
    page = space.records(limit=_COUNTED)
    if not page.items:
        return ["The space holds no records. Check its id: ids are compared exactly."]
    count = f"{'more than ' if page.cursor else ''}{len(page.items):,}"
    return [f"Records that would be deleted: {count}. The oldest:", page.items[:SHOWN]]
