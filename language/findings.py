"""All that is read from new sentences before the graph is asked: claims, changes and requests."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from rescind.language import changes, requests
from rescind.language.cues.lexing import spoken
from rescind.language.extract.builtin import Builtin
from rescind.language.extract.protocol import Claim, Extractor, Said
from rescind.language.extract.support import rejection
from rescind.schema.records import ROLE_OF_ORIGIN, is_named
from rescind.schema.stored import Stored

builtin = cache(Builtin)


@dataclass(frozen=True)
class Findings:
    """`by` is the extractor's name, or None if none ran. Each rejected claim has its reason."""

    by: str | None = None
    claims: Sequence[Claim] = ()
    rejected: Sequence[tuple[Claim, str]] = ()
    cues: Sequence[changes.Cue] = ()
    requests: Sequence[requests.Request] = field(default=())


def as_said(sentences: Sequence[Stored]) -> tuple[Said, ...]:
    numbers: dict[str | None, int] = {}
    return tuple(
        Said(
            sentence.text or "",
            ROLE_OF_ORIGIN[sentence.origin],
            sentence.by if is_named(sentence.by) else None,
            sentence.said_at,
            numbers.setdefault(sentence.message_id, len(numbers)),
        )
        for sentence in sentences
    )


def claims(extractor: Extractor, said: Sequence[Said]) -> Findings:
    """An extractor's claims, without those that no sentence supports."""
    judged = [(claim, rejection(claim, said)) for claim in extractor.extract(said)]
    return Findings(
        extractor.name,
        claims=[claim for claim, why in judged if not why],
        rejected=[(claim, why) for claim, why in judged if why],
    )


def by_rules(said: Sequence[Said], *, with_claims: bool) -> Findings:
    """What needs no model server. A request to forget is neither a claim nor a change."""
    own = spoken(said)
    asked = requests.notice(said, own)
    taken = {index for request in asked for index in request.sentences}
    rest = {index: tokens for index, tokens in own.items() if index not in taken}
    cues = changes.notice(said, rest)
    if not with_claims:
        return Findings(cues=cues, requests=asked)
    return Findings(builtin().name, builtin().claims_in(said, rest), cues=cues, requests=asked)


def categories(sentence: Stored) -> set[str]:
    """What kinds of thing a sentence states, whichever extractor the store uses."""
    return {claim.category for claim in builtin().extract(as_said([sentence]))}
