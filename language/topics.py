"""The persons, places, organisations and products that a text names.

Capitals are the evidence, so a name in lower case, or in a script without capitals, is missed.
"""

import re
from functools import lru_cache

from rescind.language.english import is_english, is_past, is_word, rules
from rescind.language.terms import STOP

LONGEST = 80  # characters; a longer run of capitals is a heading or a code

_NEVER, _NOT_ALONE, _TITLES, _LINKS, _OPENERS, _PREDICATES = (
    frozenset(listed.split()) for listed in rules("topics").values()
)
_TOKEN = re.compile(r"\w+(?:[-.&'’/@]\w+)*(?:\+\+|#)?|[^\s*_]|\n")
_POSSESSIVE = re.compile(r"['’](?:s|ll|d|ve|re)$")
_MODEL_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,2})?[a-z]?")
_STARTS = frozenset('.!?:\n"“([-•#>|)…')


def topics(text: str) -> list[str]:
    """Each name once, as written, in order. Names that differ in any way are kept apart."""
    if text.islower():
        return []
    tokens = list(_TOKEN.finditer(text))
    found = [token[0] for token in tokens]
    names = []
    at = 0
    while at < len(found):
        if not _is_capitalised(found[at]):
            at += 1
            continue
        first, at = at, _end_of_run(found, at)
        is_start = not first or found[first - 1] in _STARTS or not found[first - 1].isprintable()
        if is_start and not _opens_name(found[first], found[first + 1 : first + 2], text):
            first += 1
            first += first < at and found[first] in _LINKS
        if first < at and _is_name(found[first:at], found[at : at + 1]):
            name = text[tokens[first].start() : tokens[at - 1].end()]
            names.append(_POSSESSIVE.sub("", name))
    return [name for name in dict.fromkeys(names) if len(name) <= LONGEST]


@lru_cache(maxsize=20_000)
def _is_capitalised(token: str) -> bool:
    lower = token.lower().replace("’", "'")
    if token == lower or "@" in token or not token[0].isalpha() or lower in _NEVER:
        return False
    # A word in capitals alone is more often stress ("NEVER", "PIN") than a name.
    return token == "US" or not (token.isupper() and is_word(lower) and not is_word(token))


def _end_of_run(found: list[str], at: int) -> int:
    while not _POSSESSIVE.search(found[at]):
        after, then = [*found[at + 1 : at + 3], "", ""][:2]
        is_link = after in _LINKS or (after == "." and found[at].lower() in _TITLES)
        if _is_capitalised(after):
            at += 1
        elif is_link and _is_capitalised(then):
            at += 2
        elif _is_model_number(found[at], after, then):
            at += 1
        else:
            break
    return at + 1


def _is_model_number(name: str, number: str, after: str) -> bool:
    """As in "iPhone 15", but not "Ana 15 euros", "Paris 3 times" or "May 8"."""
    if not _MODEL_NUMBER.fullmatch(number) or name.lower() in _NOT_ALONE or after in (":", "%"):
        return False
    is_counted = after.islower() and after.endswith("s") and after not in STOP
    is_person_or_place = name.istitle() and is_word(name)
    return not (is_counted and is_person_or_place) and after.lower() not in _NEVER - {"i"}


def _opens_name(word: str, after: list[str], text: str) -> bool:
    """Whether the first word of a sentence has its capital for a better reason than that."""
    bare = _POSSESSIVE.sub("", word)
    lower, following = bare.lower(), "".join(after)
    if lower in STOP or lower in _OPENERS or lower.endswith(("n't", "n’t")):
        return lower in ("will", "may") and following in _PREDICATES
    if bare[1:] != lower[1:] or lower in _TITLES:
        return True
    if not all(map(is_word, lower.split("-"))):
        return is_word(bare) or is_english(text) or len(text.split()) <= 2
    if _is_capitalised(following):
        is_verb = is_word(lower.removesuffix("e") + "ing") or lower.endswith(("ing", "ly"))
        return is_word(bare) or not (is_verb or is_past(lower))
    is_subject = following in _PREDICATES or is_past(following) or _is_third_person(following)
    return is_word(bare) and (is_subject or bare != word or following in ("", ","))


def _is_third_person(word: str) -> bool:
    return word.endswith("s") and is_word(word[:-1].removesuffix("e") + "ing")


def _is_name(run: list[str], after: list[str]) -> bool:
    lowered = [_POSSESSIVE.sub("", word).lower() for word in run]
    if after == [":"] and all(map(is_word, lowered)) and not is_word(run[0]):
        return False  # a label, as in "Battery Life:"
    return not all(word in _NOT_ALONE or word in STOP or len(word) < 2 for word in lowered) or (
        run == ["US"]
    )
