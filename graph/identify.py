"""Which messages of a batch are resends, and which sentences were forgotten before."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from rescind.graph import read
from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.language.drafts import Sentence, Turn
from rescind.schema.alignment import align
from rescind.schema.stored import Stored, StoredMessage

_EPOCH = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Known:
    """What the graph holds of one batch. `prints` and `earlier` go by a turn's index."""

    conversation_id: str | None
    length: int
    prints: dict[int, str]
    earlier: dict[int, tuple[StoredMessage, list[Stored]]]
    tombstones: dict[str, list[Row]]


def _millis(time: datetime) -> int:
    return (time - _EPOCH) // timedelta(milliseconds=1)


def _may_be_replayed(turn: Turn, sentence: Sentence) -> bool:
    return turn.message.said_at is not None or (
        sentence.role == "assistant" and not sentence.filler
    )


def look_up(work: Work, conversation: str, turns: list[Turn]) -> Known:
    prints = [
        work.prints.message(t.message.role, t.message.name, [s.text for s in t.sentences])
        for t in turns
    ]
    ids = [turn.message.id and work.prints.name(turn.message.id) for turn in turns]
    texts = {s.text for turn in turns for s in turn.sentences if _may_be_replayed(turn, s)}
    comparable = len(turns) > 1 or turns[0].message.said_at
    [row] = work.run(
        "write/known",
        conversation=work.prints.name(conversation),
        prints=list(set(prints)) if comparable else [],
        external_prints=list(filter(None, ids)),
        text_prints=list(set(map(work.prints.text, texts))),
    )
    matched = _match(turns, prints, ids, row)
    messages = {message.id: message for message in read.messages(work, matched.values())}
    members = read.members(work, messages)
    sources = {r.id: r for r in read.records(work, (id for ids in members.values() for id in ids))}
    tombstones = defaultdict(list)
    for tombstone in row["tombstones"]:
        tombstones[tombstone["text_print"]].append(tombstone)
    return Known(
        row["id"],
        row["length"],
        {turn.index: print_ for turn, print_ in zip(turns, prints, strict=True)},
        {
            turns[number].index: (messages[id], [sources[member] for member in members[id]])
            for number, id in matched.items()
        },
        tombstones,
    )


def _match(turns: list[Turn], prints: list[str], ids: list[str | None], row: Row) -> dict[int, str]:
    """The stored message for each resend: by its id, else by lining up, else by text and date."""
    named = dict(row["named"])
    matched = {number: named[id] for number, id in enumerate(ids) if id in named}
    taken = set(matched.values())
    positions, dated, at = defaultdict(list), defaultdict(list), {}
    for print_, position, id, said in row["alike"]:
        positions[print_].append(position)
        dated[print_, said].append(id)
        at[position] = id

    def claim(number: int, id: str) -> None:
        if number not in matched and id not in taken:
            matched[number] = id
            taken.add(id)

    lined_up = align(prints, [turn.weighty for turn in turns], positions, row["length"])
    for number, position in lined_up.items():
        # One message that lines up is too little to overrule an id that is new.
        if len(lined_up) > 1 or not ids[number]:
            claim(number, at[position])
    for number, turn in enumerate(turns):
        if turn.message.said_at and not ids[number]:
            for id in dated[prints[number], _millis(turn.message.said_at)]:
                claim(number, id)
    return matched


def was_forgotten(work: Work, known: Known, turn: Turn, sentence: Sentence) -> bool:
    """Whether a sentence of a new message is a forgotten one, and not new evidence."""
    if not (known.tombstones and _may_be_replayed(turn, sentence)):
        return False
    said = turn.message.said_at and _millis(turn.message.said_at)
    for gone in known.tombstones.get(work.prints.text(sentence.text), ()):
        if sentence.role == "assistant" and not (sentence.filler or gone["restated"]):
            return True
        if said is not None and (said <= gone["said"] if gone["memory"] else said == gone["said"]):
            return True
    return False
