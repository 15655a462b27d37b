"""Finding what a request names among the earlier records."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rescind.language.cues.earlier import Earlier, last_turn
from rescind.language.cues.lexing import Phrase, bare, content, lex
from rescind.language.echoes import read
from rescind.language.requests.literals import codes, is_distinctive, quotations, spelling
from rescind.language.requests.orders import GRAMMAR
from rescind.language.requests.targets import Target
from rescind.language.terms import STOP, stem, word_list, words

_SYNONYMS = {
    word: frozenset(line.split())
    for line in GRAMMAR.data["synonyms"]["lines"]
    for word in line.split()
}
_RELATIVES = frozenset(map(stem, word_list("relatives")))
_COPULA, _FRESH, _OWN, _LABELS = map(GRAMMAR.words, ("copula", "fresh", "own", "labels"))
_NEAR = 8  # words between a noun and its value


class Found(NamedTuple):
    records: list[Earlier]
    values: list[Phrase]


def sought(target: Target) -> list[str]:
    """Words that a statement of the target may use, though the request does not."""
    return sorted({other for token in target.described for other in _SYNONYMS.get(token.word, ())})


def look_up(target: Target, speaker: str | None, candidates: Sequence[Earlier]) -> Found:
    if target.points:
        return _last_said(target, speaker, candidates)
    if target.is_spelt_out:
        found = _spelt_out(target, candidates)
        if found.records or target.literals:
            return found
    pool = [
        record
        for record in candidates
        if (record.is_by(speaker) if target.own else record.role != "assistant")
    ]
    return _by_noun(target, pool) or _by_description(target, pool)


def _last_said(target: Target, speaker: str | None, candidates: Sequence[Earlier]) -> Found:
    records = last_turn(speaker, candidates)
    said = [lex(record.text) for record in records]
    values = [value for tokens in said for value in codes(tokens)]
    secret = any(GRAMMAR.phrases("secret").find(bare(tokens)) for tokens in said)
    return Found(records, values) if target.sure or (secret and values) else Found([], [])


def _plain(text: str) -> str:
    return f" {' '.join(words(text.lower()))} "


def _spelt_out(target: Target, candidates: Sequence[Earlier]) -> Found:
    texts = [(record, _plain(record.text)) for record in candidates]
    values = list(target.literals)
    for phrase in target.phrases:
        values += _attested(phrase, [text for _, text in texts])
    about = content(target.described) - content(token for value in values for token in value)
    records = [
        record
        for record, text in texts
        if any(
            _plain(spelling(value)) in text
            and (is_distinctive(value) or not about or about & content(lex(record.text)))
            for value in values
        )
    ]
    return Found(records, values)


def _attested(phrase: Phrase, texts: list[str]) -> Iterator[Phrase]:
    """The longest part of the phrase that was said before, and its parts that mean only it."""
    size = len(phrase)
    spans = (
        phrase[start : start + length]
        for length in range(size, (size + 1) // 2 - 1, -1)
        for start in range(size - length + 1)
    )
    for span in spans:
        if span[0].word in STOP or span[-1].word in STOP or (size > 1 and len(content(span)) < 2):
            continue
        if whole := [text for text in texts if _plain(spelling(span)) in text]:
            yield span
            for is_stop, run in groupby(phrase, lambda token: token.word in STOP):
                part = list(run)
                uses = sum(_plain(spelling(part)) in text for text in texts)
                if not is_stop and len(part) > 1 and uses <= 2 * len(whole):
                    yield part
            return


def _by_noun(target: Target, pool: list[Earlier]) -> Found | None:
    """The statements that give a value to "my PIN", and those values."""
    if target.noun is None:
        return None
    noun = target.noun.rpartition("_")[2]
    nouns = _SYNONYMS.get(noun, {noun})
    kin = content(lex(" ".join(nouns)))
    wanted = content(target.described) - kin
    stated: list[tuple[int, Earlier, Phrase, bool]] = []
    for record in pool:
        tokens = lex(record.text)
        terms = content(tokens)
        fit = len(wanted & terms)
        if 2 * fit < len(wanted) + (len(wanted) < 3 and bool(wanted)) or _is_anothers(
            target, terms
        ):
            continue
        for at, token in enumerate(tokens):
            if stem(token.word) in kin and (value := _value(tokens, at)):
                near = tokens[max(at - 4, 0) : at + 3]
                rank = 2 * len(wanted & content(tokens[max(at - 6, 0) : at + 6])) + fit
                fresh = record.distance == 0 or not _FRESH.isdisjoint(bare(near))
                stated.append((2 * rank + (token.word == noun), record, value, fresh))
    if not stated:
        return None
    best = max(rank for rank, *_ in stated)
    latest = {spelling(value): fresh for rank, _, value, fresh in stated if rank >= best - 1}
    if target.former and (len(latest) > 1 or all(latest.values())):
        latest.popitem()
    taken = [(record, value) for _, record, value, _ in stated if spelling(value) in latest]
    return Found([record for record, _ in taken], [value for _, value in taken])


def _value(tokens: Phrase, at: int) -> Phrase | None:
    """The value that a sentence gives to the noun at this place."""
    after = tokens[at + 1 :]
    words = bare(after)
    stop = next((n for n, word in enumerate(words) if word in (",", ";", ".", "and", "but")), None)
    after, words = after[:stop], words[:stop]
    for value in (*quotations(after), *codes(after, named=True)):
        if after.index(value[0]) <= _NEAR:
            return value
    link = next((n for n, word in enumerate(words[:5]) if word in ("is", "was", ":", "in")), None)
    if link is not None:
        rest = [token for token in after[link + 1 :] if token.word not in _FRESH]
        end = next((n for n, token in enumerate(rest) if token.word in STOP), len(rest))
        if 0 < end <= 4 and (end == len(rest) or rest[0].is_name):
            return rest[:end]
    before = list(codes(tokens[:at]))
    return before[-1] if before and _COPULA.intersection(bare(tokens[:at])) else None


def _by_description(target: Target, pool: list[Earlier]) -> Found:
    """The statements that say what the request does: "that I am vegetarian", "where I work"."""
    described = [token for token in target.described if token.word not in _LABELS]
    wanted = read(spelling(described or target.described)).terms
    if any(term[0] != "~" for term in wanted):
        wanted = frozenset(term for term in wanted if term[0] != "~")
    records = []
    for record in pool:
        reading = read(record.text)
        terms = reading.terms | content(lex(" ".join(_kin(record.text))))
        needed = len(wanted) if len(wanted) < 3 else (2 * len(wanted) + 2) // 3
        if wanted and len(wanted & terms) >= needed and not _is_anothers(target, terms):
            records.append(record)
    if not target.sure:
        records = [record for record in records if _OWN.intersection(bare(lex(record.text)))]
        records = records if target.own else []
    if target.former:
        records = [record for record in records if _FRESH.isdisjoint(bare(lex(record.text)))]
    return Found(records, [])


def _kin(text: str) -> Iterator[str]:
    return (other for word in words(text.lower()) for other in _SYNONYMS.get(word, ()))


def _is_anothers(target: Target, terms: frozenset[str]) -> bool:
    """ "My sister's PIN" is not "my PIN"."""
    asked = content(target.described) & _RELATIVES
    return target.own and not asked and bool(terms & _RELATIVES)
