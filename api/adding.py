"""Adding messages: the rules run with the write, and a language model only after it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from rescind.graph import admit, extract, ingest
from rescind.graph.gate import Graph
from rescind.graph.work import Operation, Work
from rescind.language import findings
from rescind.language.drafts import Turn
from rescind.language.extract.protocol import Extractor, Said
from rescind.schema.errors import Unavailable
from rescind.schema.records import is_named
from rescind.schema.results import Added, Decision, Extracted
from rescind.schema.stored import Stored

_MESSAGES_A_CALL = 200


@dataclass(frozen=True)
class Adder:
    """`model` is an extractor in place of the built-in one."""

    graph: Graph
    model: Extractor | None

    def prepare(
        self,
        space: str,
        turns: list[Turn],
        conversation: str,
        scope: str | None,
        extracting: bool,
        allow_forgotten: bool,
    ) -> Callable[[], Added]:
        """Read and embed the turns that seem new, with no lock. The result stores them all."""
        rules = partial(findings.by_rules, with_claims=not self.model)
        # Cached, because the transaction mostly finds the same sentences to be new.
        find = cache(rules) if extracting else lambda said: findings.Findings()
        deferred = extracting and self.model is not None
        call = admit.Call(conversation, scope, allow_forgotten, find, deferred)
        operation = self.graph.begin(space)
        new = [turn for turn in turns if turn.sentences]
        if len(new) > 2:  # A longer batch is often a transcript sent again.
            new = self.graph.read(space, partial(admit.preview, turns=new, call=call))
        said = tuple(
            Said(sentence.text, sentence.role, name, turn.message.said_at or operation.now, n)
            for n, turn in enumerate(new)
            for name in [turn.message.name if is_named(turn.message.name) else None]
            for sentence in turn.sentences
        )
        texts = [s.text for turn in new for s in turn.sentences if not s.filler]
        texts += [claim.text for claim in find(said).claims]
        operation.vectors.update(zip(texts, self.graph.embed(texts), strict=True))
        return partial(self._add, operation, turns, call)

    def _add(self, operation: Operation, turns: list[Turn], call: admit.Call) -> Added:
        added = self.graph.write(operation, lambda work: ingest.add_messages(work, turns, call))
        waiting = [m.id for m in added.messages if m.id and m.sources[0].unextracted]
        if not (call.deferred and waiting):
            return added
        later = self._extract(operation.space, waiting)
        messages = [
            message.model_copy(
                update={
                    "sources": [
                        source.model_copy(update={"unextracted": later.error})
                        for source in message.sources
                    ]
                }
            )
            for message in added.messages
        ]
        return added.model_copy(update=dict(_joined([added, later])) | {"messages": messages})

    def extract(self, space: str, ids: list[str]) -> Extracted:
        return _joined(list(self._each_batch(space, ids)))

    def _each_batch(self, space: str, ids: list[str]) -> Iterator[Extracted]:
        find, after = partial(extract.waiting, ids=ids, limit=_MESSAGES_A_CALL), ""
        while messages := self.graph.read(space, partial(find, after=after)):
            yield (done := self._extract(space, messages))
            if ids or done.error:
                return
            after = messages[-1]

    def _extract(self, space: str, messages: list[str]) -> Extracted:
        sentences = self.graph.read(space, lambda work: extract.sentences_of(work, messages))
        try:
            found = findings.claims(self.model or findings.builtin(), findings.as_said(sentences))
        except Unavailable as error:
            why = str(error)
            self.graph.write(self.graph.begin(space), lambda w: extract.note(w, messages, why))
            return Extracted(error=why)

        def commit(work: Work) -> tuple[list[Stored], list[Decision]]:
            if self.model:
                texts = [*(s.text or "" for s in sentences), *(c.text for c in found.claims)]
                work.run("upkeep/llm_used", characters=sum(map(len, texts)))
            return extract.commit(work, messages, sentences, found)

        memories, decisions = self.graph.write(self.graph.begin(space), commit)
        return Extracted(memories=[memory.public() for memory in memories], decisions=decisions)


def _joined(parts: list[Extracted]) -> Extracted:
    decisions = [decision for part in parts for decision in part.decisions]
    return Extracted(
        memories=[memory for part in parts for memory in part.memories],
        decisions=extract.merged(
            *(
                [one for one in decisions if (one.action == "delete") == held]
                for held in (False, True)
            )
        ),
        error=next((part.error for part in parts if part.error), None),
    )
