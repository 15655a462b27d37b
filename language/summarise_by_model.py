"""Summaries by a language model, which must cite."""

import json
from collections.abc import Sequence
from importlib.resources import files

from pydantic import BaseModel

from rescind.language.endpoint import Server
from rescind.language.extract.llm import CALL_BYTES, TIMEOUT, ask
from rescind.language.extract.protocol import Claim, Said
from rescind.language.extract.support import rejection
from rescind.language.summarise import CLAIMS, UPKEEP, Cited, distinct
from rescind.schema.records import Category
from rescind.schema.stored import Stored

_PROMPT = files("rescind.language").joinpath("data/summary_prompt.txt").read_text("utf-8")
_CLAIM = {"memories": {"type": "array", "items": {"type": "integer"}}, "text": {"type": "string"}}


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
        for memory in distinct(memories):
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
