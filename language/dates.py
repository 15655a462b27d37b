"""The stretches of time that English text refers to, by the speaker's own clock and calendar.

"Next Thursday" is the first Thursday after tomorrow. A day or a month that has no year lies behind
if the text is in the past tense, and otherwise ahead. Weeks start on Monday, and the seasons are
those of the northern hemisphere. A date that reads two ways (3/4/2025) gives both.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache

from rescind.language.english import compile_form, is_past, rules
from rescind.language.terms import WORDS

Span = tuple[date, date]  # the end is not part of it

_RULES = rules("dates")
_MONTHS = [name[:3] for name in WORDS["months"].split()]
_WEEKDAYS = [name[:3] for name in _RULES["parts"]["weekday"].split("|")]
_AHEAD = frozenset(_RULES["ahead"].split())
_CUES = frozenset(_RULES["cues"].split()) | {*WORDS["months"].split(), *_MONTHS}
_TOKEN = re.compile(r"[a-z']+|\d")
_SHIFT = {"last": -1, "past": -1, "previous": -1, "this": 0, "next": 1, "coming": 1}
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class _Now:
    today: date
    looks_back: bool

    def nearest(self, spans: list[Span]) -> list[Span]:
        """Of spans in order, the one under way, or else the first on the side that is meant."""
        if self.looks_back:
            return [span for span in spans if span[0] <= self.today][-1:]
        return [span for span in spans if span[1] > self.today][:1]

    def shifted(self, spans: list[Span], word: str | None) -> list[Span]:
        """The same, where "last" or "next" may rule out the one under way."""
        shift = _SHIFT.get(word or "", 0)
        if shift < 0:
            return [span for span in spans if span[1] <= self.today][-1:]
        if shift > 0:
            margin = _DAY if word == "next" else timedelta()
            return [span for span in spans if span[0] > self.today + margin][:1]
        return self.nearest(spans)

    def years(self, found: dict[str, str]) -> range:
        if year := found.get("year"):
            first = int(year) if year.isdecimal() else self.today.year + _SHIFT[year.split()[0]]
            return range(first, first + 1)
        return range(self.today.year - 4, self.today.year + 5)  # enough to hold a leap day


def periods(
    text: str, said_at: datetime, *, back: bool | None = None
) -> list[tuple[datetime, datetime]]:
    """Each period named, in order, from its first moment to the first moment after it.

    `back` says whether a bare "Monday" lies behind, where the tense is not to decide.
    """
    plain = " ".join(text.lower().replace("’", "'").split())
    found = _TOKEN.findall(plain)
    if not any(word in _CUES or word.isdecimal() or word.endswith("day") for word in found):
        return []
    now = _Now(said_at.date(), looks_back(plain) if back is None else back)
    named: list[tuple[int, datetime, datetime]] = []
    for reader, pattern in _patterns():
        for match in pattern.finditer(plain):
            with suppress(ValueError, OverflowError):  # no such day, or none in our calendar
                parts = {name: part for name, part in match.groupdict().items() if part}
                for span in reader(parts, now):
                    start, end = (datetime.combine(day, time(), said_at.tzinfo) for day in span)
                    named.append((match.start(), start, end))
        plain = pattern.sub(lambda match: "#" * len(match[0]), plain)
    return list(dict.fromkeys((start, end) for _, start, end in sorted(named)))


def looks_back(text: str) -> bool:
    """Whether the first word that shows a tense shows the past, and nothing is being put off."""
    found = _TOKEN.findall(text.lower())
    if _put_off().search(text):
        return False
    telling = (word for word in found if word in _AHEAD or is_past(word) or word == "since")
    return next(telling, "will") not in _AHEAD


def _days(first: date, count: int = 1) -> Span:
    return first, first + count * _DAY


def _months(year: int, month: int, count: int = 1) -> Span:
    """From a month that may be counted past either end of its year."""
    first, last = (divmod(year * 12 + month - 1 + offset, 12) for offset in (0, count))
    return date(first[0], first[1] + 1, 1), date(last[0], last[1] + 1, 1)


def _unit(unit: str, today: date, shift: int) -> Span:
    """The day, week or other unit that lies `shift` of them from today's."""
    monday = today - today.weekday() * _DAY
    match unit:
        case "day":
            return _days(today + shift * _DAY)
        case "week":
            return _days(monday + 7 * shift * _DAY, 7)
        case "weekend":
            return _days(monday + (7 * shift + 5) * _DAY, 2)
        case "month":
            return _months(today.year, today.month + shift)
        case "quarter":
            return _months(today.year, today.month - (today.month - 1) % 3 + 3 * shift, 3)
    return _months(today.year + shift, 1, 12)


def _count(word: str) -> int:
    return int(word) if word.isdecimal() else int(_RULES["numbers"][word.split()[-1]])


def _existing(years: range, month: int, day: int) -> Iterator[Span]:
    for year in years:
        with suppress(ValueError):
            yield _days(date(year, month, day))


def _in_year(spans: list[Span], found: dict[str, str], now: _Now) -> list[Span]:
    return spans if "year" in found else now.shifted(spans, found.get("shift"))


def _date(found: dict[str, str], now: _Now) -> list[Span]:
    month = found["month"]
    number = int(month) if month.isdecimal() else _MONTHS.index(month[:3]) + 1
    spans = _in_year(list(_existing(now.years(found), number, int(found["day"]))), found, now)
    more = max(0, int(found.get("last_day", 0)) - int(found["day"]))
    return [(start, end + more * _DAY) for start, end in spans]


def _figures(found: dict[str, str], now: _Now) -> list[Span]:
    readings = (("one", "other"), ("other", "one"))
    dates = ({**found, "day": found[day], "month": found[month]} for day, month in readings)
    return [span for reading in dates for span in _date(reading, now)]


def _month(found: dict[str, str], now: _Now) -> list[Span]:
    if "season" in found:
        first, count = _RULES["seasons"][found["season"]], 3
    else:
        first, count = _MONTHS.index(found["month"][:3]) + 1, 1
    return _in_year([_months(year, first, count) for year in now.years(found)], found, now)


def _year(found: dict[str, str], now: _Now) -> list[Span]:
    return [_months(int(found["year"]), 1, 12)]


def _weekday(found: dict[str, str], now: _Now) -> list[Span]:
    monday, _ = _unit("week", now.today, _SHIFT[found.get("week", "this")])
    day = monday + _WEEKDAYS.index(found["weekday"][:3]) * _DAY
    if "week" in found:
        return [_days(day)]
    return now.shifted([_days(day + 7 * n * _DAY) for n in range(-1, 3)], found.get("shift"))


def _day_of_month(found: dict[str, str], now: _Now) -> list[Span]:
    firsts = (_unit("month", now.today, shift)[0] for shift in range(-2, 3))
    days = (first + (int(found["day"]) - 1) * _DAY for first in firsts)
    return now.nearest([_days(day) for day in days if day.day == int(found["day"])])


def _named_day(found: dict[str, str], now: _Now) -> list[Span]:
    return [_unit("day", now.today, _RULES["days"][found["name"]])]


def _relative(found: dict[str, str], now: _Now) -> list[Span]:
    if found["unit"] == "weekend" and found.get("shift", "this") in ("this", "coming"):
        return now.nearest([_unit("weekend", now.today, shift) for shift in (-1, 0)])
    return [_unit(found["unit"], now.today, _SHIFT[found.get("shift", "this")])]


def _away(found: dict[str, str], now: _Now) -> list[Span]:
    if "ago" not in found and now.looks_back:  # "I read it in three days"
        return []
    return [_unit(found["unit"], now.today, _count(found["count"]) * (-1 if "ago" in found else 1))]


def _stretch(found: dict[str, str], now: _Now) -> list[Span]:
    length = _count(found.get("count", "one")) * _RULES["lengths"][found["unit"]]
    return [_days(now.today - length * _DAY * (_SHIFT[found["shift"]] < 0), length + 1)]


_Reader = Callable[[dict[str, str], _Now], list[Span]]
_READERS: dict[str, _Reader] = {
    "date": _date,
    "figures": _figures,
    "month": _month,
    "year": _year,
    "weekday": _weekday,
    "day of month": _day_of_month,
    "named day": _named_day,
    "relative": _relative,
    "away": _away,
    "stretch": _stretch,
    "none": lambda found, now: [],
}


@cache
def _put_off() -> re.Pattern[str]:
    return compile_form(_RULES["put_off"], _RULES["parts"], re.IGNORECASE)


@cache
def _patterns() -> list[tuple[_Reader, re.Pattern[str]]]:
    return [
        (_READERS[reader], compile_form(rf"\b{form}\b", _RULES["parts"]))
        for reader, form in _RULES["forms"]
    ]
