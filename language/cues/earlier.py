"""The stored records that a cue is judged against."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rescind.language.terms import keywords

RECENT = 4  # turns within which "it" or "that" can mean something


class Earlier(NamedTuple):
    """A record said before the cue. Candidates are always given in the order they were said."""

    id: str
    text: str
    kind: Literal["source", "memory"]
    role: str  # user, assistant, tool or document
    speaker: str | None = None
    subject: str | None = None
    message: str | None = None
    distance: int | None = None  # turns before the cue's message, in the same conversation

    @property
    def is_recent(self) -> bool:
        return self.distance is not None and self.distance <= RECENT

    def is_by(self, speaker: str | None) -> bool:
        """Whether this person said it, or it was remembered about them."""
        author = self.speaker or (self.subject if self.message is None and speaker else None)
        return self.role == "user" and (author or "").casefold() == (speaker or "").casefold()


def last_turn(speaker: str | None, candidates: Sequence[Earlier]) -> list[Earlier]:
    """What the speaker said last, if that was a moment ago."""
    own = [record for record in candidates if record.is_recent and record.is_by(speaker)]
    nearest = min((record.distance or 0 for record in own), default=0)
    return [record for record in own if record.distance == nearest]


def narrowest(found: Sequence[Earlier]) -> list[str]:
    """Their ids, without a sentence where the memory of one of its clauses is there instead."""
    memories = [record for record in found if record.kind == "memory" and record.message]
    return [
        record.id
        for record in found
        if record.kind == "memory" or not any(_is_from(memory, record) for memory in memories)
    ]


def _is_from(memory: Earlier, source: Earlier) -> bool:
    if memory.message != source.message:
        return False
    own = set(keywords(memory.text))
    return 2 * len(own.intersection(keywords(source.text))) > len(own)
