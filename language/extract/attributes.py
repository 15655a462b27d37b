"""Keys and values for the attributes that have one value at a time.

A wrong key retires a true memory, so every reader gives None where it is in doubt.
"""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from rescind.language.dates import periods
from rescind.language.english import is_listed, is_word
from rescind.language.extract.forms import ATTRIBUTES, compiled, form
from rescind.language.extract.subjects import Around, Subject
from rescind.language.terms import words
from rescind.language.topics import topics

RECENT = timedelta(days=366)  # a move or a new job before this may have been overtaken since

_ANY_DAY = datetime(2000, 1, 1, tzinfo=UTC)
_SAME: dict[str, str] = ATTRIBUTES["same"]
_JOBS = {name: line.split()[0] for line in ATTRIBUTES["occupations"] for name in line.split()}
_RANKS, _LANGUAGES = (frozenset(ATTRIBUTES[name].split()) for name in ("ranks", "languages"))
_DISTRICTS, _PROGRAMS, _EITHER, _KNOWN = (
    frozenset(map(str.strip, ATTRIBUTES[name].split(",")))
    for name in ("districts", "programs", "place_or_program", "cities")
)
_GAZETTEERS = ("cities", "states", "countries")


def attribute(
    clause: str, subject: Subject, said_at: datetime, around: Around
) -> tuple[str, str] | None:
    """The key and the normalised value that the clause states of its subject."""
    if not subject.is_certain:
        return None
    # "I live in Ghent, not Porto" is as plain as "I live in Ghent".
    plain = compiled(r"^<<when>>,? |(?:, not <<name>>|<<afterthought>>)\W*$").sub("", clause)
    for place, text in _places(plain, subject, around):
        for key, reader, shape in ATTRIBUTES[place]:
            found = compiled(shape).match(text)
            if not found or not _is_plain(plain, found, reader, subject):
                continue
            value = _READERS[reader](found["value"])
            if value and (reader == "day" or _is_current(clause, said_at)):
                return _key(key, found, value), value
    return None


def _places(clause: str, subject: Subject, around: Around) -> Iterator[tuple[str, str]]:
    """The lists of forms to try, each with the text that it applies to."""
    if subject.words:
        rest = clause[len(subject.words) :]
        if rest.startswith("'s "):
            yield "after_possessive", rest[3:]
        yield "after_subject", rest
        if not subject.name and form("whereabouts").match(rest):
            said = " ".join(around)
            for news in ("new_job", "new_home"):
                if form(news).search(said) and not form("not_yet").search(said):
                    yield f"after_{news}", rest
    elif owner := compiled(r"my (?:new |current )?").match(clause):
        yield "after_possessive", clause[owner.end() :]
    yield "whole", clause


def _is_current(clause: str, said_at: datetime) -> bool:
    """Whether any time that the clause gives for a change is recent, and not still to come."""
    named = periods(clause, said_at, back=" moved in " in clause or None)
    return " since " in clause or all(
        said_at - RECENT < end and start <= said_at for start, end in named
    )


def _is_plain(clause: str, found: re.Match[str], reader: str, subject: Subject) -> bool:
    job = found.groupdict().get("job")
    if job and not _occupation(job) and not form("office").search(job):
        return False  # "I'm a regular at Rosa's"
    if subject.words.lower() == "we" and (reader not in ("home", "move") or " based " in clause):
        return False  # more likely a firm
    # Whatever else the clause says would be retired with the value.
    rest = clause[len(subject.words) :]
    if form("happening").match(rest):
        rest = form("dating").sub("", rest)  # one moves "in the summer", but lives there only then
    says_more = form("vital").search(rest) or (
        form("addition").match(rest) and not form("leaning").search(rest)
    )
    return not (says_more or form("qualified").search(rest))


def _key(key: str, found: re.Match[str], value: str) -> str:
    if key == "home" and is_listed(value, "countries"):
        return "home country"
    if key == "home" and is_listed(value, "states") and value != "new york":
        return "home state"
    which = _plain(found.groupdict().get("which") or "")
    which = which.removeprefix("project ").removesuffix(" project")
    return " ".join(key.replace("{which}", f"{which} ").split())


def _plain(text: str) -> str:
    plain = " ".join(words(text)).casefold().removeprefix("the ")
    return _SAME.get(plain, plain)


def _leading_name(text: str) -> str | None:
    """The name that the text opens with, unless it is one of several or describes a noun."""
    text = text.removeprefix("the ")
    first = text.partition(" ")[0].rstrip(".,!")
    unknown = first if first.isalpha() and not is_word(first.lower()) else None  # "acme"
    name = next((name for name in topics(f"at {text}") if text.startswith(name)), unknown)
    return name if name and form("after_name").match(text, len(name)) else None


def _known_place(text: str) -> str | None:
    """The longest run of opening words that is a city, a state or a country."""
    text = text.removeprefix("the ")
    ends = [word.end() for word in re.finditer(r"\w+", text[:40])]
    for end in reversed(ends):
        place = _plain(text[:end])
        is_known = place in _KNOWN or any(is_listed(place, kind) for kind in _GAZETTEERS)
        if is_known and form("after_name").match(text, end):
            return None if text[:end].islower() and is_word(text[:end]) else place
    return None


def _move(text: str) -> str | None:
    place = _known_place(text)
    return None if place in _DISTRICTS or place in _PROGRAMS or place in _EITHER else place


def _home(text: str) -> str | None:
    """People live in villages that no list has, so here any name that is no common word will do."""
    place = _known_place(text)
    if not place and (name := _leading_name(text)) and name.istitle():
        place = None if any(map(is_word, name.lower().split())) else _plain(name)
    return None if place in _DISTRICTS or place in _PROGRAMS else place


def _employer(text: str) -> str | None:
    name = _leading_name(text)
    return name and form("company_form").sub("", _plain(name))


def _job_words(text: str) -> list[str]:
    return _plain(form("after_title").split(text)[0]).removeprefix("a ").split()


def _occupation(text: str) -> str | None:
    *before, noun = _job_words(text) or [""]
    if noun not in _JOBS or form("pastime").search(text):
        return None
    return " ".join([*(word for word in before if word in _RANKS), _JOBS[noun]])


def _first_name(text: str) -> str | None:
    """Only that, so that "Ana" and "Ana Silva" agree."""
    first = next(iter(words(form("title").sub("", text))), "")
    is_name = first.istitle() or (first.isalpha() and not is_word(first))
    return first.casefold() if is_name and not periods(first, _ANY_DAY) else None


def _day(text: str) -> str | None:
    """A day of the year, from a date that names its month."""
    found = periods(f"on {text}", _ANY_DAY)
    if len(found) != 1 or found[0][1] - found[0][0] != timedelta(days=1):
        return None
    return f"{found[0][0]:%m-%d}" if form("full_date").search(text) else None


def _address(text: str) -> str | None:
    """The numbers and the street's first word, which do not depend on how the rest is written."""
    found = compiled(r"(?:flat |apartment )?((?:\d+\w?,? )+[^\W\d]+)").match(text)
    return _plain(found[1]) if found else None


def _zone(text: str) -> str:
    name = compiled(r" (?:standard )?time.*").sub("", text.lower()).replace(" ", "")
    return _SAME.get(name, name.replace("gmt", "utc"))


_READERS: dict[str, Callable[[str], str | None]] = {
    "home": _home,
    "move": _move,
    "address": _address,
    "employer": _employer,
    "title": lambda text: _occupation(text) or " ".join(_job_words(text)),
    "occupation": _occupation,
    "first name": _first_name,
    "day": _day,
    "zone": _zone,
    "person": lambda text: _plain(form("title").sub("", text)).partition(" ")[0],
    "phone": lambda text: "…" + re.sub(r"\D", "", text)[-9:],  # the same with any country code
    "language": lambda text: text.lower() if text.lower() in _LANGUAGES else None,
    "words": lambda text: _plain(compiled(r"^(?:about|around|an?) |,(?=\d{3})").sub("", text)),
    "text": lambda text: _SAME.get(text.lower(), text.lower()),
}
