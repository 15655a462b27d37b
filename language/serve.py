"""Turning the winners of a ranking into items, so that nothing is said twice."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from rescind.language.echoes import read, same_claim
from rescind.language.facts import Facts
from rescind.language.filler import is_filler
from rescind.language.rank import Slot
from rescind.language.terms import keywords
from rescind.language.winners import Winner, excerpt
from rescind.schema.records import is_named
from rescind.schema.results import Conflict, Item

# What is left of a slot's score for a sentence whose claim has expired, and for the rest of a
# message whose best sentence is served as a fact.
_LAPSED, _REST = 0.7, 0.6
_WORDS_LOST = 2  # by which a sentence's memories may fall short of it, and still stand for it


class _Quotes:
    """Knows what has been said already: by a memory of the caller's, or in another message."""

    def __init__(self, remembered: Sequence[Item]) -> None:
        self._quoted: set[tuple[str, str | None]] = set()
        self._claims = [read(item.text, item.subject) for item in remembered]
        # Stems begin as their words do, so most sentences are cleared without being read.
        self._marks = [[term[:3] for term in claim.core][:4] for claim in self._claims]

    def note(self, sentences: Sequence[Winner]) -> None:
        self._quoted.update((sentence.text.casefold(), sentence.by) for sentence in sentences)

    def is_new(self, sentence: Winner) -> bool:
        folded = sentence.text.casefold()
        if (folded, sentence.by) in self._quoted:
            return False
        near = [
            claim
            for claim, marks in zip(self._claims, self._marks, strict=True)
            if sum(mark not in folded for mark in marks) < min(len(marks), 2)
        ]
        if sentence.pinned or not near:
            return True
        said = read(sentence.text, sentence.by if is_named(sentence.by) else None)
        return not any(same_claim(claim, said) for claim in near)


def _stand_for(memories: Sequence[Winner], sentence: Winner) -> bool:
    if sentence.pinned:
        return False
    if memories[0].text == sentence.text:
        return True
    kept = keywords(" ".join(memory.text for memory in memories))
    return len(set(keywords(sentence.text)).difference(kept)) <= _WORDS_LOST


def _message(
    space: str, slot: Slot, records: Sequence[Winner], facts: Facts, quotes: _Quotes
) -> list[Item]:
    """Serve a message's facts. Returns the forms of what is left to quote, fullest first."""
    sentences = {record.position: record for record in records if not record.claim}
    yielded = defaultdict(list)
    for record in records:
        if record.claim:
            yielded[record.position].append(record)
    hits = list(dict.fromkeys(hit.position for hit in slot.hits))
    found = {hit.id: number for number, hit in enumerate(slot.hits)}
    matching = [
        hit
        for hit in slot.hits
        if hit is slot.hits[0]
        or hit.pinned
        or hit.words
        or hit.meaning >= 0.8 * slot.hits[0].meaning
    ]
    # Where several sentences match, they are quoted together and take one place.
    alone = not any(hit.position != hits[0] for hit in matching if hit.position in sentences)
    score = slot.score
    for position, memories in yielded.items():
        sentence, best = sentences.get(position), position in hits[:1]
        labelled = any(map(facts.needs_label, memories))
        if labelled and hits and not any(hit.position == position for hit in matching):
            sentences.pop(position, None)  # Only context, and not worth a line of its own.
            continue
        wanted = labelled or (best and (alone or not sentence))
        whole = wanted and (not sentence or _stand_for(memories, sentence))
        memories.sort(key=lambda memory: found.get(memory.id, len(found)))
        for memory in memories:
            # A sentence that carries a retired claim is gone, but its other memories stand.
            orphan = not sentence and any(hit.id == memory.id for hit in matching)
            due = whole or orphan or facts.needs_label(memory)
            if due and (labelled or quotes.is_new(memory)):
                facts.serve(memory, slot.score * (1 if best and memory is memories[0] else _REST))
        if whole and sentence:
            quotes.note([sentences.pop(position)])
        score *= _REST if best and whole else 1
    left = [sentence for _, sentence in sorted(sentences.items()) if quotes.is_new(sentence)]
    ranked = [sentence for position in hits for sentence in left if sentence.position == position]
    # Filler is worth quoting only as an answer, which has no hits: "Yes."
    is_idle = all(is_filler(sentence.text) and not sentence.pinned for sentence in left)
    if not left or (hits and (is_idle or (not ranked and score == slot.score))):
        return []
    lead = max(ranked, key=lambda r: r.pinned) if ranked else max(left, key=lambda r: len(r.text))
    # One label must hold for the whole line.
    mark = (lead.origin, lead.pinned, lead.valid_to, lead.lapsed)
    alike = [r for r in left if (r.origin, r.pinned, r.valid_to, r.lapsed) == mark]
    quotes.note(alike)
    score *= _LAPSED if lead.lapsed else 1
    forms = [alike, [lead]] if len(alike) > 1 else [alike]
    return [excerpt(space, lead, form, score) for form in forms]


def items(
    space: str,
    slots: Sequence[Slot],
    winners: Sequence[Winner],
    passes: Callable[[Winner], bool],
    profile: Sequence[str],
) -> tuple[list[list[Item]], list[Conflict]]:
    """Each item in its forms, fullest first, and the conflicts among them."""
    facts, by_id = Facts(space, winners, passes), {record.id: record for record in winners}
    for claim in filter(None, map(by_id.get, profile)):
        facts.serve(claim, 0, profile=True)
    for slot in slots:
        if not slot.message and (memory := by_id.get(slot.hits[0].id)):
            facts.serve(memory, slot.score)
    quotes, messages = _Quotes(facts.items), defaultdict(list)
    for record in filter(passes, winners):
        messages[record.conversation, record.turn].append(record)
    quoted = [
        _message(space, slot, messages[slot.message], facts, quotes)
        for slot in slots
        if slot.message
    ]
    return [[item] for item in facts.items] + [*filter(None, quoted)], [*facts.conflicts.values()]
