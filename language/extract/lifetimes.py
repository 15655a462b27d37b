"""When a claim stops mattering, and when it should be checked before it is relied on."""

from datetime import datetime, timedelta

from rescind.language.dates import looks_back, periods
from rescind.language.extract.forms import form
from rescind.schema.records import Category

STALE_AFTER = timedelta(days=180)
_CHANGEABLE_KEYS = ("employer", "job title", "manager", "age", "salary", "rent", "weight")
_PASSING = (Category.EVENT, Category.GOAL, Category.FACT)


def lifetime(
    clause: str, category: Category, key: str | None, said_at: datetime
) -> tuple[datetime | None, datetime | None]:
    """`expires_at` and `verify_after`. In doubt it is the second, which hides nothing."""
    named = periods(clause, said_at)
    end = max((end for _, end in named), default=said_at)
    if end > said_at and not _has_happened(clause, named, said_at):
        if form("owed").search(clause):
            return None, end
        if not key and _passes(clause, category) and all(end > said_at for _, end in named):
            return end, None
    is_changeable = key in _CHANGEABLE_KEYS or form("changeable").search(clause)
    if category is Category.GOAL or (is_changeable and (key or category is not Category.EVENT)):
        return None, max(end, said_at + STALE_AFTER)
    return None, None


def _has_happened(clause: str, named: list[tuple[datetime, datetime]], said_at: datetime) -> bool:
    """As in "I ran 10 km today": the day is not over, but the run is."""
    return all(start <= said_at for start, _ in named) and looks_back(clause)


def _passes(clause: str, category: Category) -> bool:
    if form("lasting").search(clause) or form("vital").search(clause):
        return False
    is_upcoming = category in _PASSING and form("upcoming").search(clause)
    return bool(is_upcoming or form("for_now").search(clause))
