"""Retiring the earlier statements that a person says no longer hold."""

from collections.abc import Collection, Mapping, Sequence

from rescind.graph import write
from rescind.graph.work import Work
from rescind.language import changes
from rescind.language.cues.earlier import RECENT, Earlier
from rescind.language.terms import keywords
from rescind.schema.fate import Change
from rescind.schema.records import ROLE_OF_ORIGIN, Origin, Reason, State, is_named
from rescind.schema.stored import Edge, Stored

CANDIDATES = 50
_TERMS = 200


def earlier(
    work: Work, cues: Sequence[tuple[Stored, Sequence[str]]], states: Sequence[State]
) -> list[list[Earlier]]:
    """For each sentence, the records before it that share its terms, and the last few turns."""
    asked = [
        {
            "words": f"+token:{work.uid}^0 +terms:({' '.join(terms[:_TERMS]) or work.uid})",
            **sentence.model_dump(include={"place", "conversation_id", "turn"}),
        }
        for sentence, terms in cues
    ]
    rows = work.run("lifecycle/earlier", cues=asked, states=states, limit=CANDIDATES, turns=RECENT)
    return [
        [
            Earlier(
                id, text, kind, ROLE_OF_ORIGIN[Origin(origin)], by if is_named(by) else None, *rest
            )
            for id, text, kind, origin, by, *rest in row["earlier"]
        ]
        for row in rows
    ]


def _supersede(work: Work, found: list[tuple[Stored, Reason, list[str]]]) -> dict[str, list[str]]:
    """Join each successor to what it retires. A sentence's twin is retired in its place."""
    twins = {
        row["id"]: row["twin"]
        for row in work.run("lifecycle/twins", ids=[id for *_, ids in found for id in ids])
    }
    retired: dict[str, list[str]] = {}
    edges = []
    for successor, reason, ids in found:
        old = [twins.get(id, id) for id in ids]
        old = [id for id in old if id != successor.id and id not in successor.inputs]
        change = Change(reason, successor.origin, successor.place)
        retired.setdefault(successor.id, []).extend(old)
        edges += [
            Edge(start=successor.id, type="SUPERSEDES", end=id, explicit=change, guessed=True)
            for id in old
        ]
    write.edges(work, edges)
    return {id: old for id, old in retired.items() if old}


def by_cues(
    work: Work,
    sentences: Sequence[Stored],
    cues: Sequence[changes.Cue],
    memories: Mapping[str, list[Stored]],
    kept_out: Collection[str],
) -> dict[str, list[str]]:
    """What the cues retire, by the id of its successor: a sentence's memory, or else itself."""
    cues = [cue for cue in cues if sentences[cue.sentence].id not in kept_out]
    if not cues:
        return {}
    asked = [(sentences[cue.sentence], cue.terms) for cue in cues]
    found = []
    for cue, candidates in zip(cues, earlier(work, asked, [State.ACTIVE]), strict=True):
        if ids := changes.retired(cue, candidates):
            sentence = sentences[cue.sentence]
            successor = [sentence, *memories.get(sentence.id, ())][-1]
            reason = Reason.ENDED if cue.ends else Reason.UPDATED
            found.append((successor, Reason.CORRECTED if cue.corrects else reason, ids))
    return _supersede(work, found) if found else {}


def by_quotes(work: Work, quotes: Sequence[tuple[Stored, str]]) -> dict[str, list[str]]:
    """What memories retire by quoting it. Only a person's words can."""
    quotes = [(memory, words) for memory, words in quotes if memory.origin == Origin.STATED]
    if not quotes:
        return {}
    asked = [(memory, keywords(words)) for memory, words in quotes]
    speakers = {
        row["id"]: row["by"] for row in work.run("read/speakers", ids=[m.id for m, _ in quotes])
    }
    found = []
    for (memory, words), candidates in zip(
        quotes, earlier(work, asked, [State.ACTIVE]), strict=True
    ):
        speaker = speakers[memory.id] if is_named(speakers[memory.id]) else None
        found.append((memory, Reason.UPDATED, changes.replaced(words, speaker, candidates)))
    return _supersede(work, found)
