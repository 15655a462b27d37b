"""Keys and values for the attributes that have one value at a time.

A wrong key retires a true memory, so every reader gives None where it is in doubt.
"""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

from rescind.language.dates import periods
from rescind.language.english import is_listed, is_word
from rescind.language.extract.forms import ATTRIBUTES, compiled, form
from rescind.language.extract.subjects import Subject
from rescind.language.terms import STOP, words
from rescind.language.topics import topics

RECENT = timedelta(days=366)  # a move or a new job before this may have been overtaken since

_SAME: dict[str, str] = ATTRIBUTES["same"]
_JOBS = {name: line.split()[0] for line in ATTRIBUTES["occupations"] for name in line.split()}
_RANKS, _LANGUAGES = (frozenset(ATTRIBUTES[name].split()) for name in ("ranks", "languages"))
_DISTRICTS, _NOT_PLACES, _ALSO_PLACES = (
    frozenset(map(str.strip, ATTRIBUTES[name].split(",")))
    for name in ("districts", "not_places", "also_places")
)


def attribute(clause: str, subject: Subject, said_at: datetime) -> tuple[str, str] | None:
    """The key and the normalised value that the clause states of its subject."""
    if not subject.is_certain:
        return None
    rest = clause[len(subject.words) :]
    if subject.name and rest.startswith("'s "):
        tries = [("after_possessive", rest[3:]), ("after_subject", rest), ("whole", clause)]
    elif subject.words:
        tries = [("after_subject", rest), ("whole", clause)]
    elif owner := compiled(r"my (?:new |current )?").match(clause):
        tries = [("after_possessive", clause[owner.end() :]), ("whole", clause)]
    else:
        tries = [("whole", clause)]
    for place, text in tries:
        for key, reader, shape in ATTRIBUTES[place]:
            found = compiled(shape).match(text)
            if not found or not _is_plain(clause, found, reader, subject):
                continue
            if value := _READERS[reader](found["value"], said_at):
                return _key(key, found, value), value
    return None


def is_current(clause: str, said_at: datetime) -> bool:
    """Whether any time that the clause gives for a change is recent, and not still to come."""
    return bool(compiled(r"\bsince\b").search(clause)) or all(
        said_at - RECENT < end and start <= said_at for start, end in periods(clause, said_at)
    )


def _is_plain(clause: str, found: re.Match[str], reader: str, subject: Subject) -> bool:
    job = found.groupdict().get("job")
    if (
        job
        and not _occupation(job)
        and not compiled(r"\b(?:director|officer|head|lead|ceo|cto)\b").search(job)
    ):
        return False  # "I'm a regular at Rosa's"
    if subject.words.lower() == "we" and (
        reader not in ("home", "move", "address") or " based " in clause
    ):
        return False  # more likely a firm
    return not (form("qualified").search(clause) or form("vital").search(clause))


def _key(key: str, found: re.Match[str], value: str) -> str:
    if key == "home" and is_listed(value, "countries"):
        return "home country"
    if key == "home" and is_listed(value, "states") and value != "new york":
        return "home state"
    which = _plain(found.groupdict().get("which") or "")
    return " ".join(key.replace("{which}", f"{which} ").split())


def _plain(text: str) -> str:
    plain = " ".join(words(text)).casefold().removeprefix("the ")
    return _SAME.get(plain, plain)


def _leading_name(text: str) -> str | None:
    """The name that the text opens with, unless it is one of several or another's."""
    text = compiled(r"^the ").sub("", text)
    name = next(iter(topics(f"at {text}")), None)
    if not name or not text.startswith(name):
        return None
    is_pair = compiled(r" (?:and|&) (?:at |in |for )?(?-i:[A-Z][a-z])").match(text, len(name))
    return None if is_pair else name


def _known_place(text: str) -> str | None:
    """The longest run of opening words that is a city, a state or a country."""
    opening = compiled(r"(?:the )?([\w .'-]+)").match(text)
    found = opening[1].rstrip(". ").split() if opening else []
    for end in range(min(4, len(found)), 0, -1):
        place, after = _plain(" ".join(found[:end])), "".join(found[end : end + 1])
        is_known = place in _SAME.values() and not is_word(place)
        if is_known or any(is_listed(place, kind) for kind in ("cities", "states", "countries")):
            is_written_as_name = found[0][0].isupper() or not is_word(found[0]) or end > 1
            ends = not after or after in STOP - {"and"} or after in ("last", "two", "three", "near")
            is_whole = ends or (after.islower() and after in ("yesterday", "today", "recently"))
            return place if is_written_as_name and (is_whole or _ends_place(found[end:])) else None
    return None


def _ends_place(after: list[str]) -> bool:
    return (
        after[0].isdecimal()
        or (after[0] == "and" and not "".join(after[1:2]).istitle())
        or after[:2] == ["and", "I"]
    )


def _move(text: str, said_at: datetime) -> str | None:
    place = _known_place(text)
    return None if place in _DISTRICTS or place in _NOT_PLACES - {"phoenix"} else place


def _home(text: str, said_at: datetime) -> str | None:
    """People live in villages that no list has, so here any name that is no common word will do."""
    place = _known_place(text)
    if (
        not place
        and (name := _leading_name(text))
        and " " not in name
        and not is_word(name.lower())
    ):
        place = _plain(name) if f"{name}'s" not in text else None
    return None if place in _DISTRICTS or place in _NOT_PLACES - _ALSO_PLACES else place


def _employer(text: str, said_at: datetime) -> str | None:
    name = _leading_name(text)
    return name and form("company_form").sub("", _plain(name))


def _job_words(text: str) -> list[str]:
    return _plain(form("after_title").split(text)[0]).removeprefix("a ").split()


def _occupation(text: str, said_at: datetime | None = None) -> str | None:
    *before, noun = _job_words(text) or [""]
    if noun not in _JOBS or compiled(r"\b(?:bad|terrible|good|great|home|hobby|fantasy)\b").search(
        text
    ):
        return None
    return " ".join([*(word for word in before if word in _RANKS), _JOBS[noun]])


def _title(text: str, said_at: datetime) -> str | None:
    return _occupation(text) or " ".join(_job_words(text))


def _first_name(text: str, said_at: datetime) -> str | None:
    """Only that, so that "Ana" and "Ana Silva" agree."""
    found = [word for word in words(text) if word not in ("Dr", "Mr", "Mrs", "Ms", "Prof")]
    is_name = found and (found[0].istitle() or not is_word(found[0]))
    return found[0].casefold() if is_name and not periods(found[0], said_at) else None


def _date(text: str, said_at: datetime) -> str | None:
    found = periods(f"on {text}", said_at)
    is_day = len(found) == 1 and found[0][1] - found[0][0] == timedelta(days=1)
    return found[0][0].date().isoformat() if is_day else None


def _day(text: str, said_at: datetime) -> str | None:
    """A birthday that is only "on Saturday" may be its party."""
    date = _date(text, said_at) if re.search(r"\d", text) else None
    return date and f"-{date[4:]}"


def _address(text: str, said_at: datetime) -> str | None:
    """The numbers and the street's first word, which do not depend on how the rest is written."""
    found = compiled(r"(?:flat |apartment )?((?:\d+\w?,? )+[^\W\d]+)").match(text)
    return found and _plain(found[1])


_READERS: dict[str, Callable[[str, datetime], str | None]] = {
    "home": _home,
    "move": _move,
    "address": _address,
    "employer": _employer,
    "title": _title,
    "occupation": _occupation,
    "first name": _first_name,
    "date": _date,
    "day": _day,
    "person": lambda text, _: _plain(compiled(r"^(?:dr|mrs?|ms)\.? ").sub("", text)),
    "phone": lambda text, _: re.sub(r"\D", "", text)[-9:],  # the same with any country code
    "zone": lambda text, _: _plain(
        compiled(r" (?:standard )?time.*").sub("", text).replace("-", " minus ")
    ),
    "language": lambda text, _: text.lower() if text.lower() in _LANGUAGES else None,
    "words": lambda text, _: _plain(compiled(r"^(?:about|around|an?) |,(?=\d{3})").sub("", text)),
    "text": lambda text, _: _SAME.get(text.lower(), text.lower()),
}
