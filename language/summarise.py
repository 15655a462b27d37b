"""Choosing the claims of a summary. Each cites the memories that it needs."""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from pydantic import BaseModel

from rescind.language.endpoint import Server
from rescind.language.english import rules
from rescind.language.extract.llm import CALL_BYTES, TIMEOUT, ask
from rescind.language.extract.protocol import Claim, Said
from rescind.language.extract.support import rejection
from rescind.language.terms import WORDS, keywords, terms
from rescind.schema.records import Category
from rescind.schema.stored import Stored

UPKEEP = "rescind.upkeep"  # how the names of upkeep's own agents begin
BUILTIN = f"{UPKEEP}@1"
CLAIMS = 12  # for one stretch of a conversation

_PROMPT = files("rescind.language").joinpath("data/summary_prompt.txt").read_text("utf-8")
_CLAIM = {"memories": {"type": "array", "items": {"type": "integer"}}, "text": {"type": "string"}}
_DATES = rules("dates")
_WHEN = frozenset(
    terms(f"{_DATES['cues']} {_DATES['parts']['weekday']} {WORDS['months']} today yesterday")
    + terms("last again ago")
)


class Cited(NamedTuple):
    text: str
    inputs: list[Stored]


def episode(text: str) -> str:
    """What happened, without when. It is equal for two reports of one kind of event."""
    return " ".join(sorted(set(keywords(text)) - _WHEN))


def _distinct(memories: Sequence[Stored]) -> Iterator[Stored]:
    """The most important first, without those whose words add nothing to an earlier one's."""
    seen: list[tuple[str | None, set[str]]] = []
    worth = sorted(memories, key=lambda m: (m.importance or 0, m.confidence or 0), reverse=True)
    for memory in worth:
        words = set(terms(memory.text or ""))
        if not any(subject == memory.subject_print and words <= other for subject, other in seen):
            seen.append((memory.subject_print, words))
            yield memory


def select(memories: Sequence[Stored]) -> list[Cited]:
    """The most important memories word for word, in the order said. It cannot invent anything."""
    chosen = [memory for memory, _ in zip(_distinct(memories), range(CLAIMS), strict=False)]
    return [Cited(m.text or "", [m]) for m in sorted(chosen, key=lambda m: (m.place, m.id))]


class _Proposal(BaseModel):
    memories: list[int]
    text: str


class _Answer(BaseModel):
    claims: list[_Proposal]


class ChatSummariser:
    """A model proposes claims. One that its citations do not support is thrown away."""

    def __init__(self, url: str, model: str, key: str | None) -> None:
        self.name = f"{UPKEEP}:{model}@1"
        self._server = Server("LLM", url, "/chat/completions", model, key, TIMEOUT)

    def __call__(self, memories: Sequence[Stored]) -> tuple[list[Cited], int]:
        """The claims, from as many memories as one call takes, and the characters exchanged."""
        shown, rows, size = list[Stored](), list[str](), 0
        for memory in _distinct(memories):
            fields = {"index": len(shown), "about": memory.subject, "text": memory.text}
            row = json.dumps(fields, ensure_ascii=False).replace("<", "\\u003c")
            if size + len(row.encode()) <= CALL_BYTES:
                shown, rows, size = [*shown, memory], [*rows, row], size + len(row.encode())
        proposed = ask(self._server, _PROMPT, rows, _CLAIM, CLAIMS, _Answer).claims[:CLAIMS]
        said = [Said(m.text or "", "user", m.subject, m.said_at, 0) for m in shown]
        claims = [
            Claim(tuple(sorted(set(one.memories))), one.text.strip(), Category.FACT, 0, 0)
            for one in proposed
        ]
        supported = [
            Cited(claim.text, [shown[index] for index in claim.sentences])
            for claim in claims
            if not rejection(claim, said)
        ]
        return supported, len(_PROMPT) + size + sum(len(claim.text) for claim in claims)
