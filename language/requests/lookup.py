"""Finding what a request names among the earlier records."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rescind.language.cues.earlier import Earlier, last_turn
from rescind.language.cues.lexing import RELATIVES, Phrase, bare, content, lex
from rescind.language.echoes import read
from rescind.language.requests.items import COPULA, OWN, POSITIONS
from rescind.language.requests.literals import codes, is_distinctive, quotations, spelling
from rescind.language.requests.orders import GRAMMAR
from rescind.language.requests.targets import Target
from rescind.language.terms import STOP, stem, words

_SYNONYMS = {
    word: frozenset(line.split())
    for line in GRAMMAR.data["synonyms"]["lines"]
    for word in line.split()
}
for _kind, _instances in GRAMMAR.data["synonyms"]["instances"].items():
    _SYNONYMS |= dict.fromkeys(_instances.split(), frozenset([_kind]))
    _SYNONYMS[_kind] = frozenset([_kind, *_instances.split()])
_FRESH, _LABELS = map(GRAMMAR.words, ("fresh", "labels"))
_ASIDES = GRAMMAR.words("asides")
_GLUE = STOP | POSITIONS
_ROOT = 5  # letters
_NEAR = 8  # words between a noun and its value


class Found(NamedTuple):
    records: Sequence[Earlier] = ()
    values: Sequence[Phrase] = ()


def synonyms(phrase: Phrase) -> list[str]:
    """Words that a statement may use in the place of these."""
    return sorted({other for token in phrase for other in _SYNONYMS.get(token.word, ())})


def look_up(target: Target, speaker: str | None, candidates: Sequence[Earlier]) -> Found:
    found = _look_up(target, speaker, candidates)
    if target.certainty == "if_confided":
        values = [value for value in found.values if any(token.has_digit for token in value)]
        return Found(found.records, values) if any(map(_confides, found.records)) else Found()
    if target.certainty != "if_secret":
        return found
    secret = GRAMMAR.phrases("secret")
    is_secret = any(secret.find(bare(lex(record.text))) for record in found.records)
    return found if is_secret and found.values else Found()


def _confides(record: Earlier) -> bool:
    """Whether it tells of the speaker or gives a code, where it could ask or order something."""
    tokens = lex(record.text)
    is_own = not (OWN - {"me", "us"}).isdisjoint(bare(tokens)) or any(codes(tokens))
    return record.role == "user" and is_own and not record.text.endswith("?")


def _is_aside(record: Earlier) -> bool:
    """Whether it only leads up to a request: "Oops", "That was private", "I said too much"."""
    if record.distance != 0:
        return False
    tokens = lex(record.text)
    return len(content(tokens)) < 2 or not _ASIDES.isdisjoint(bare(tokens))


def _look_up(target: Target, speaker: str | None, candidates: Sequence[Earlier]) -> Found:
    if target.points:
        asides = [*filter(_is_aside, candidates)]
        records = asides + last_turn(speaker, [r for r in candidates if r not in asides])
        return Found(records, [value for record in records for value in codes(lex(record.text))])
    if target.item.is_spelt_out:
        found = _spelt_out(target, candidates)
        if found.records or target.item.literals or not target.is_meant:
            return found
    pool = [
        record
        for record in candidates
        if (record.is_by(speaker) if target.own else record.role != "assistant")
        and not _is_anothers(target, record)
    ]
    return _by_noun(target, pool) or _by_description(target, pool)


def _is_anothers(target: Target, record: Earlier) -> bool:
    """Whether it is "my sister's PIN" where "my PIN" was asked for."""
    asked = content(target.item.described) & RELATIVES
    return target.own and not asked and bool(content(lex(record.text)[:4]) & RELATIVES)


def _plain(text: str) -> str:
    return f" {' '.join(words(text.lower()))} "


def _spelt_out(target: Target, candidates: Sequence[Earlier]) -> Found:
    """The records with the values. One that is common counts only beside what it is a value of."""
    texts = [_plain(record.text) for record in candidates]
    values = [*target.item.literals, *_attested(target.item.phrase, texts)]
    about = content(target.item.described) - content(token for value in values for token in value)
    records: list[Earlier] = []
    respelt: list[Phrase] = []
    for value in values:
        wanted, anywhere = _plain(spelling(value)), is_distinctive(value) or not about
        for record, text in zip(candidates, texts, strict=True):
            if wanted in text and (anywhere or about & content(lex(record.text))):
                records.append(record)
                respelt += _respelt(wanted, lex(record.text))
    if target.item.noun not in GRAMMAR.words("ambiguous"):
        for value in target.item.literals:
            respelt += _respelt(_plain(spelling(value)), target.item.tokens)
    return Found(records, values + respelt)


def _respelt(wanted: str, tokens: Phrase) -> Iterator[Phrase]:
    """A value as a sentence has it: with other hyphens, or the word before it, as in "Flat 14"."""
    for start, token in enumerate(tokens):
        sizes = range(1, wanted.count(" ")) if token.word[0] == wanted[1] else ()
        for size in sizes:
            if _plain(spelling(span := tokens[start : start + size])) == wanted:
                is_short = token.has_digit and not is_distinctive(span)
                leads = is_short and start and tokens[start - 1].word.isalpha()
                yield tokens[start - 1 : start + size] if leads else span
                break


def _attested(phrase: Phrase, texts: list[str]) -> Iterator[Phrase]:
    """The longest part of the phrase that was said before, and its parts that mean only it."""
    size = len(phrase)
    spans = (
        phrase[start : start + length]
        for length in range(size, max(size - 1, 0) // 2, -1)
        for start in range(size - length + 1)
    )
    for span in spans:
        if span[0].word in _GLUE or span[-1].word in _GLUE or len(content(span)) < min(size, 2):
            continue
        if whole := _uses(span, texts):
            yield span
            for is_glue, run in groupby(phrase, lambda token: token.word in _GLUE):
                if not is_glue and len(part := list(run)) > 1 and _uses(part, texts) <= 2 * whole:
                    yield part
            return


def _uses(phrase: Phrase, texts: list[str]) -> int:
    wanted = _plain(spelling(phrase))
    return sum(wanted in text for text in texts)


class _Stated(NamedTuple):
    fit: int  # how many of the request's words it has, those near the noun counted again
    record: Earlier
    value: Phrase
    is_new: bool


def _by_noun(target: Target, pool: list[Earlier]) -> Found | None:
    """The statements that give a value to "my PIN", and those values."""
    stated = list(_stated(target, pool))
    if not stated:
        return None
    best = max(one.fit for one in stated)
    is_new = {spelling(one.value): one.is_new for one in stated if one.fit == best}
    if target.former and (len(is_new) > 1 or all(is_new.values())):
        is_new.popitem()  # the latest value is not the old one
    taken = [one for one in stated if spelling(one.value) in is_new]
    return Found([one.record for one in taken], [one.value for one in taken])


def _stated(target: Target, pool: list[Earlier]) -> Iterator[_Stated]:
    if (noun := target.item.noun) is None:
        return
    last = noun.rpartition("_")[2]
    kin = {stem(word) for word in _SYNONYMS.get(noun) or _SYNONYMS.get(last) or [last]}
    wanted = content(target.item.described) - kin - {stem(last)}
    for record in pool:
        tokens = lex(record.text)
        fit = len(wanted & content(tokens))
        if fit < min(len(wanted), max(2, (len(wanted) + 1) // 2)):
            continue
        for at, token in enumerate(tokens):
            if stem(token.word) in kin and (value := _value(tokens, at)):
                near = len(wanted & content(tokens[max(at - 6, 0) : at + 6]))
                is_new = not _FRESH.isdisjoint(bare(tokens[max(at - 4, 0) : at + 3]))
                yield _Stated(fit + 2 * near, record, value, is_new or record.distance == 0)


def _value(tokens: Phrase, at: int) -> Phrase | None:
    """The value that a sentence gives to the noun at this place."""
    said = bare(after := tokens[at + 1 :])
    stop = next((n for n, word in enumerate(said) if word in (",", ";", ".", "and", "but")), None)
    after, said = after[:stop], said[:stop]
    for value in (*quotations(after), *codes(after, named=True)):
        if after.index(value[0]) <= _NEAR:
            return value
    link = next((n for n, word in enumerate(said[:5]) if word in ("is", "was", ":", "in")), None)
    if link is not None:
        rest = [token for token in after[link + 1 :] if token.word not in _FRESH]
        end = next((n for n, token in enumerate(rest) if token.word in STOP), len(rest))
        if 0 < end <= 4 and (end == len(rest) or rest[0].is_name):
            return rest[:end]
    before = list(codes(tokens[:at]))  # "4821 is my PIN"
    return before[-1] if before and COPULA.intersection(bare(tokens[:at])) else None


def _by_description(target: Target, pool: list[Earlier]) -> Found:
    """The statements that say what the request does: "that I am vegetarian", "where I work"."""
    if not (target.own or target.is_meant):
        return Found()
    described = target.item.described
    reading = read(
        spelling([token for token in described if token.word not in _LABELS] or described)
    )
    wanted = reading.core or reading.terms
    needed = len(wanted) - (len(wanted) // 3 if target.own else len(wanted) // 5)
    fits = {record: fit for record in pool if (fit := _fit(target, wanted, record))}
    records = [record for record, fit in fits.items() if fit >= needed]
    if not records and target.is_meant:
        # Half of the words will do if just one message of this conversation has them.
        near = [r for r, fit in fits.items() if 2 * fit >= len(wanted) and r.distance is not None]
        records = near if len({record.message for record in near}) == 1 else []
    values: list[Phrase] = []
    for record in records if target.item.noun or not target.own else ():
        # A record with several codes does not say which is meant.
        found = [code for code in codes(lex(record.text)) if is_distinctive(code)]
        values += found if len(found) == 1 else []
    return Found(records, values)


def _fit(target: Target, wanted: frozenset[str], record: Earlier) -> int:
    """How many of the terms it has, in any of their forms."""
    tokens = lex(record.text)
    said = bare(tokens)
    is_personal = target.is_meant or not OWN.isdisjoint(said)
    if not is_personal or (target.former and not _FRESH.isdisjoint(said)):
        return 0
    terms = read(record.text).terms | set(map(stem, synonyms(tokens)))
    return sum(term in terms or any(_is_akin(term, other) for other in terms) for term in wanted)


def _is_akin(one: str, other: str) -> bool:
    """As the stems of "suspension" and "suspended" are."""
    shared = max(min(len(one), len(other)) - 1, _ROOT)
    return one.isalpha() and len(one) >= shared and one[:shared] == other[:shared]


def roots(phrase: Phrase) -> list[str]:
    """Patterns for the text index, to find the terms that are akin to these words."""
    return sorted({f"{t[:_ROOT]}*" for t in content(phrase) if t.isalpha() and len(t) >= _ROOT})
