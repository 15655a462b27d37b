"""Noticing a person's request to forget, and finding what it names.

`notice` reads a batch with no database. The store fetches candidates by each request's terms, with
the last few turns of the conversation, and `named` judges them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import itemgetter

from rescind.language.cues.earlier import Earlier, narrowest
from rescind.language.cues.lexing import Phrase, Spoken, bare, spoken
from rescind.language.english import is_english
from rescind.language.extract.protocol import Said
from rescind.language.requests.literals import is_distinctive, spelling, variants
from rescind.language.requests.lookup import look_up, roots, synonyms
from rescind.language.requests.orders import GRAMMAR, Reach, orders
from rescind.language.requests.pleas import plea
from rescind.language.requests.targets import Target, invites, targets
from rescind.language.terms import keywords

__all__ = ["Earlier", "Named", "Request", "named", "notice"]

_ASSURANCES = GRAMMAR.phrases("assurances")


@dataclass(frozen=True)
class Request:
    """The sentences of one message that seem to ask to forget something."""

    sentences: tuple[int, ...]
    terms: tuple[str, ...] = field(repr=False)
    speaker: str | None = field(repr=False)
    targets: tuple[Target, ...] = field(repr=False)


@dataclass(frozen=True)
class Named:
    """What to hold, besides the request's own sentences.

    The `reach` is "conversation" for "forget this chat" and a bare "forget everything", and
    "speaker" for "forget everything you know about me": all that was said there, or by them.
    """

    ids: tuple[str, ...] = ()
    values: tuple[str, ...] = field(default=(), repr=False)
    reach: Reach | None = None


def notice(sentences: Sequence[Said], own: Spoken | None = None) -> list[Request]:
    """At most one request for each message, from people's own English words."""
    requests = []
    own = spoken(sentences) if own is None else own
    for _, grouped in groupby(own, lambda index: sentences[index].message):
        message = list(grouped)
        found = _by_frames(message, own)
        if all(target.points for _, target in found if target.certainty == "sure"):
            found = [*_with_model(found, message, own)]
        indexes = tuple(sorted({index for index, _ in found}))
        if indexes and is_english(" ".join(sentences[index].text for index in indexes)):
            asked = tuple(target for _, target in found)
            described = [token for target in asked for token in target.item.described]
            words = [spelling(described), *synonyms(described)]
            terms = (*keywords(" ".join(words)), *roots(described))
            requests.append(Request(indexes, terms, sentences[indexes[0]].speaker, asked))
    return requests


def _by_frames(message: list[int], own: Spoken) -> list[tuple[int, Target]]:
    given = [(index, order) for index in message for order in orders(own[index])]
    if given and any(_ASSURANCES.find(bare(own[index])) for index in message):
        given = [(index, order.assured()) for index, order in given]
    among = len(given) > 1 and any(invites(order) for _, order in given)
    return [(index, target) for index, order in given for target in targets(order, among)]


def _with_model(
    found: list[tuple[int, Target]], message: list[int], own: Spoken
) -> Iterator[tuple[int, Target]]:
    """Add what the model finds. A sentence that names what the next points at is a part of it."""
    before: Phrase = ()
    of_sentence = {index: [one[1] for one in run] for index, run in groupby(found, itemgetter(0))}
    for index in message:
        framed = of_sentence.get(index, [])
        if order := plea(before, own[index]):
            is_sure = any(target.certainty == "sure" for target in framed)
            learnt = [*targets(order.assured() if is_sure else order, False)]
            if not all(target.points for target in learnt):
                # "I shouldn't have told you my salary. Forget it" does not mean the last turn.
                framed = [target for target in framed if not target.points]
            yield from ((index - 1, one) for one in learnt if set(one.item.tokens) & set(before))
            framed += learnt
        yield from ((index, target) for target in framed)
        before = own[index] if index + 1 in own and not order else ()


def named(request: Request, candidates: Sequence[Earlier]) -> Named | None:
    """None if it was no request after all: "delete the old token" may be about a file.

    The candidates must include superseded records, since "my old PIN" is likely to be one.
    """
    ids: set[str] = set()
    values: list[str] = []
    for target, following in pairwise([*request.targets, None]):
        if target and not target.reach and not _is_spelt_out_by(target, following):
            found = look_up(target, request.speaker, candidates)
            ids.update(record.id for record in found.records)
            values += [
                variant
                for value in found.values
                if is_distinctive(value)
                for variant in variants(value)
            ]
    if not ids and not any(target.certainty == "sure" for target in request.targets):
        return None
    return Named(
        ids=tuple(narrowest([record for record in candidates if record.id in ids])),
        values=tuple(dict.fromkeys(value.casefold() for value in values)),
        reach=next((target.reach for target in request.targets if target.reach), None),
    )


def _is_spelt_out_by(target: Target, following: Target | None) -> bool:
    """As in "Delete the old PIN. The value 4821 must not come back"."""
    if target.item.is_spelt_out or following is None or not following.item.is_spelt_out:
        return False
    return following.item.noun == target.item.noun or not following.item.is_sensitive
