"""Finding the records that repeat a claim: when they arrive, and again when it is retired."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.language.echoes import Likeness, Reading, gist, likeness, read, same_claim
from rescind.language.terms import keywords
from rescind.schema.records import Origin, is_named
from rescind.schema.stored import Edge, Stored

_FIRST_LOOK = 32
_TERMS = 64
_SENTENCES_A_SEARCH = 4
_VIEWED = ("id", "text", "origin", "kind", "subject", "subject_print", "scope", "message_id", "by")


@dataclass(frozen=True)
class Found:
    """A record that repeats or resembles `claim`."""

    claim: Stored
    id: str
    likeness: Likeness
    echo: bool  # an assistant's sentence

    active: bool
    retired: bool  # by a change of its own
    successor: bool  # of the claim
    own: bool  # a sentence that the claim was extracted from


def _view(record: Stored) -> Row:
    return {name: getattr(record, name) for name in _VIEWED}


def _is_echo(record: Row) -> bool:
    return bool(record["kind"] == "source" and record["origin"] == Origin.ASSISTANT)


def _is_claim(record: Row) -> bool:
    """As a candidate, an extracted memory is someone's words, and is judged like its sentence."""
    return record["kind"] == "memory" and not record.get("extracted")


class _Judge:
    """Compares records, reading each text once."""

    def __init__(self, space: str) -> None:
        self._owner = space.casefold()
        self._readings: dict[tuple[str, str | None], Reading] = {}

    def reading(self, record: Row) -> Reading:
        if _is_claim(record):
            subject = record["subject"]
            who = subject if subject and subject.casefold() != self._owner else None
        else:
            who = (
                record["by"]
                if record["origin"] == Origin.STATED and is_named(record["by"])
                else None
            )
        key = (record["text"], who)
        if key not in self._readings:
            self._readings[key] = read(*key)
        return self._readings[key]

    def __call__(self, claim: Row, other: Row, successor: str | None, prompted: bool) -> Likeness:
        if other.get("own") or other.get("sibling"):
            return Likeness.REPEATS if other["own"] else Likeness.UNRELATED
        one, two = self.reading(claim), self.reading(other)
        if successor and claim["message_id"] and claim["message_id"] == other["message_id"]:
            return Likeness.UNRELATED  # a message's new wording does not echo its old one
        if _is_claim(other):
            # A memory is a claim of its own, and carries no claim but the very same one.
            apart = claim["kind"] == "memory" and (
                claim["subject_print"] != other["subject_print"]
                or (claim["scope"] or "") != (other["scope"] or "")
            )
            return Likeness.REPEATS if not apart and same_claim(one, two) else Likeness.UNRELATED
        return likeness(
            one,
            two,
            by_assistant=_is_echo(other),
            cosine=other.get("cosine"),
            prompted=prompted,
            successor=read(successor) if successor else None,
        )


def _any_of(token: str, terms: Iterable[str]) -> str:
    return f"(+token:{token}^0 +terms:({' '.join(terms) or token}))"


def _search(work: Work, claim: Stored, reading: Reading) -> str:
    """A Lucene query for the records that could repeat a claim."""
    terms = sorted(gist(reading) or keywords(claim.text or ""))[:_TERMS]
    if claim.kind == "memory":
        return _any_of(work.uid, terms)
    # Only an assistant repeats a person in part. Anything else needs all the terms.
    whole = _any_of(work.uid, [f"+{term}" for term in terms])
    if claim.origin == Origin.ASSISTANT:
        return whole
    return f"{whole} {_any_of(work.assistant_token, terms)}"


def of(
    work: Work, claims: Sequence[Stored], *, retiring: bool, leave_out: Sequence[str] = ()
) -> list[Found]:
    """What repeats or resembles these records.

    When `retiring`, a sentence that has already moved on to a claim's successor is spared.
    """
    judge = _Judge(work.space)
    views = {claim.id: _view(claim) for claim in claims}
    waiting = {claim.id: claim for claim in claims if claim.text}
    found: dict[str, list[Found]] = {}
    limit = _FIRST_LOOK
    while waiting:
        searches = [
            {"id": id, "words": _search(work, claim, judge.reading(views[id]))}
            for id, claim in waiting.items()
        ]
        rows = work.run(
            "lifecycle/echo_candidates", claims=searches, limit=limit, leave_out=list(leave_out)
        )
        for row in rows:
            claim, successor = waiting[row["id"]], row["successor"] if retiring else None
            found[claim.id] = [
                Found(
                    claim,
                    other["id"],
                    verdict,
                    echo=_is_echo(other),
                    active=other["state"] == "active",
                    retired=other["retired"],
                    successor=other["successor"],
                    own=other["own"],
                )
                for other in row["candidates"]
                if (verdict := judge(views[claim.id], other, successor, other["prompted"]))
                is not Likeness.UNRELATED
            ]
        # Look further for as long as the list was cut off and still gave something.
        waiting = {
            row["id"]: waiting[row["id"]]
            for row in rows
            if len(row["worded"]) == limit
            and not {f.id for f in found[row["id"]]}.isdisjoint(row["worded"][limit // 8 :])
        }
        limit *= 8
    return [one for some in found.values() for one in some]


def on_arrival(
    work: Work, arriving: Sequence[Stored], recalled: Mapping[str, list[str]] | None = None
) -> tuple[list[Edge], bool]:
    """Edges from arriving records to the claims they repeat, and whether any claim is inactive.

    `recalled` gives, by message id, the records that a reply was written with. What a person
    says is new evidence whatever came before, so only what is dated before the space's latest
    claim or change needs a look.
    """
    judge = _Judge(work.space)
    looked_at = [
        record
        for record in arriving
        if record.text
        and (record.origin == Origin.ASSISTANT or (record.dated and record.place <= work.claimed))
    ]
    groups = list(_groups(looked_at))
    searches = [
        {
            "words": _any_of(
                work.claim_token, keywords(" ".join(r.text or "" for r in group))[: 4 * _TERMS]
            ),
            "recalled": (recalled or {}).get(group[0].message_id or "", []),
        }
        for group in groups
    ]
    rows = work.run("lifecycle/claim_candidates", searches=searches) if searches else []
    edges, inactive = [], False
    for group, search, row in zip(groups, searches, rows, strict=True):
        for record in map(_view, group):
            repeated = [
                claim
                for claim in row["claims"]
                if judge(claim, record, claim["successor"], claim["id"] in search["recalled"])
                is Likeness.REPEATS
            ]
            standing = {claim["text_print"] for claim in repeated if claim["state"] == "active"}
            for claim in repeated:
                if not (claim["stale"] and claim["text_print"] in standing):
                    edges.append(restates(record["id"], claim["id"], echo=_is_echo(record)))
                    inactive |= claim["state"] != "active"
    return edges, inactive


def restates(start: str, end: str, *, echo: bool = False) -> Edge:
    return Edge(start=start, type="RESTATES", end=end, echo=echo or None)


def _groups(records: Sequence[Stored]) -> Iterator[list[Stored]]:
    for _, same_message in groupby(records, key=lambda record: record.message_id or record.id):
        sentences = list(same_message)
        for start in range(0, len(sentences), _SENTENCES_A_SEARCH):
            yield sentences[start : start + _SENTENCES_A_SEARCH]
