"""When a claim stops mattering, and when it should be checked before it is relied on."""

from datetime import datetime, timedelta

from rescind.language.dates import looks_back, periods
from rescind.language.extract.forms import compiled, form
from rescind.schema.records import Category

STALE_AFTER = timedelta(days=180)
_CHANGEABLE_KEYS = ("employer", "job title", "manager", "age", "salary", "rent", "weight")
_PASSING = (Category.EVENT, Category.GOAL, Category.FACT)


def time_limit(clause: str, said_at: datetime) -> datetime | None:
    """The end that the speaker sets to a state or a wish: "until Friday", "just for today"."""
    if not form("limit_word").search(clause):
        return None
    limit = form("limit_set").search(clause)
    if not limit and (form("under_way").match(clause) or is_order(clause)):
        limit = form("limit_hinted").search(clause)
    if not limit and is_order(clause):
        limit = compiled(r"(?<!from )(?<!of )\bto(?:day|night)\W*$").search(clause)
    if not limit or form("unlimited").search(clause):
        return None
    before, rest = clause[: limit.start()], clause[limit.start() :]
    if looks_back(before) and not form("paused").match(before):
        return None
    if form("goes_on").search(clause) or (
        form("vital").search(clause) and form("addition").match(clause)
    ):
        return None
    # "For ten days" counts from now, unless the clause names another time.
    counted = compiled(r"^for (?:another )?(?!the)(?=<<how_long>>|week|fortnight|month)")
    if hours := compiled(r"for (?:the next|another) (\d+) hours").match(rest):
        return said_at + timedelta(hours=int(hours[1]))
    spelt = compiled(r"^for the (?=day|week|month)").sub("for the rest of the ", rest)
    named = periods(counted.sub("for the next ", spelt), said_at, back=False)
    if not named or (counted.match(rest) and (named[1:] or periods(before, said_at))):
        return None
    return named[0][1] if named[0][1] > said_at else None


def is_order(clause: str) -> bool:
    """Whether the clause tells the assistant how to behave, for however long."""
    return bool(compiled(r"<<asking>>*(?:don't |do not |dont |only )?<<behave>>").match(clause))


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
    if any(form(name).search(clause) for name in ("lasting", "vital", "goes_on")):
        return False
    is_upcoming = category in _PASSING and form("upcoming").search(clause)
    return bool(is_upcoming or form("for_now").search(clause))
