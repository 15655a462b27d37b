"""What a query asks for, beyond its meaning: its keywords, a date, the past."""

from dataclasses import dataclass

from rescind.language.terms import WORDS, keywords, words

_MOST_TERMS = 900  # Lucene takes 1,024 clauses
_PAST = WORDS["past"]
_MONTHS = {name: number for number, name in enumerate(WORDS["months"].split(), 1)}


@dataclass(frozen=True)
class Question:
    terms: list[str]
    months: set[int]
    years: set[int]
    about_past: bool


def understand(query: str) -> Question:
    found = words(query)
    plain = [word.casefold() for word in found]
    # "May" and "march" are also verbs, so they need their capital, and not as the first word.
    months = {
        _MONTHS[lower]
        for index, (word, lower) in enumerate(zip(found, plain, strict=True))
        if lower in _MONTHS and (lower not in ("may", "march") or (index and word.istitle()))
    }
    return Question(
        terms=keywords(query)[:_MOST_TERMS],
        months=months,
        years={int(w) for w in plain if len(w) == 4 and w.isdecimal() and w[:2] in ("19", "20")},
        about_past=_about_past(plain),
    )


def _about_past(plain: list[str]) -> bool:
    spaced = " ".join(["", *plain, ""])

    def has(name: str) -> bool:
        return not set(_PAST[name].split()).isdisjoint(plain)

    return (
        any(f" {cue} " in spaced for cue in _PAST["strong"])
        or (has("verbs") and has("weak"))
        # "Where did I use to live?", but not "What did I use to open it?"
        or any(spaced.endswith(f" use to {word} ") for word in plain[-1:])
        or (" used to " in spaced and not has("not_habit"))
    )
