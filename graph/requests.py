"""Requests to forget, made in chat. What they name is held, and never deleted, until decided."""

from collections.abc import Collection, Sequence

from rescind.graph import audit, mentions, read, retire, settle, suppress
from rescind.graph.work import Work
from rescind.language import requests as rules
from rescind.language.terms import pieces
from rescind.schema.exchange import Entry, OpenRequest
from rescind.schema.fate import Change
from rescind.schema.moments import new_id, place
from rescind.schema.records import Origin, Reason, State
from rescind.schema.results import Decision, Request
from rescind.schema.stored import Stored

_NAMEABLE = [State.ACTIVE, State.SUPERSEDED, State.NEEDS_REVIEW]


def pending(work: Work) -> list[OpenRequest]:
    return [OpenRequest.model_validate(row) for row in work.run("read/requests")]


def listed(work: Work) -> list[Request]:
    return [Request(id=one.id, at=one.at, held=one.held) for one in pending(work)]


def on_arrival(
    work: Work,
    sentences: Sequence[Stored],
    kept_out: Collection[str],
    asked: Sequence[rules.Request],
) -> tuple[list[Request], list[Decision]]:
    """Hold what these requests name, and the new sentences with a value that one named before."""
    stored = [sentence for sentence in sentences if sentence.id not in kept_out]
    made = []
    for waiting, ids in _repeating(work, stored):
        _hold(work, waiting, ids)
        made.append(_reported(waiting, "repeats_requested", ids, ids))
    cues = [(sentences[request.sentences[0]], request.terms) for request in asked]
    candidates = retire.earlier(work, cues, _NAMEABLE) if asked else []
    for request, earlier in zip(asked, candidates, strict=True):
        if named := rules.named(request, earlier):
            own = [sentences[n].id for n in request.sentences if sentences[n].id not in kept_out]
            first = sentences[request.sentences[0]]
            ids = sorted({*own, *named.ids, *_within_reach(work, first, named)})
            values = [work.prints.phrase(pieces(value)) for value in named.values]
            opened = OpenRequest(id=new_id(), at=work.now, values=values, held=ids)
            carry_out(work, entry(work, "request", opened))
            made.append(_reported(opened, "asked_to_forget", own, ids))
    return [request for request, _ in made], [decision for _, decision in made]


def _reported(
    request: OpenRequest, reason: str, sources: list[str], held: list[str]
) -> tuple[Request, Decision]:
    decision = Decision(
        action="delete", reason=reason, id=request.id, sources=sources, affected=held
    )
    return Request(id=request.id, at=request.at, held=held), decision


def _repeating(work: Work, sentences: list[Stored]) -> list[tuple[OpenRequest, list[str]]]:
    if not (work.has_requests and sentences):
        return []
    waiting = pending(work)
    wanted = {value for request in waiting for value in request.values}
    found = {s.id: suppress.found(work, wanted, s.text or "") for s in sentences}
    return [
        (request, ids)
        for request in waiting
        if (ids := [id for id, values in found.items() if not values.isdisjoint(request.values)])
    ]


def _within_reach(work: Work, sentence: Stored, named: rules.Named) -> list[str]:
    """The records with one of the values, and all of a conversation or a speaker, if asked."""
    ids = [id for value in named.values for id in mentions.containing(work, value)]
    if named.reach:
        whole = named.reach == "conversation"
        [row] = work.run(
            "lifecycle/of_conversation_and_speaker",
            conversation=work.prints.name(sentence.conversation or "") if whole else None,
            agent=sentence.agent_print,
        ) or [{"ids": []}]
        ids += [r.id for r in read.records(work, row["ids"]) if r.place < sentence.place]
    return ids


def entry(work: Work, kind: str, request: OpenRequest) -> Entry:
    fields = {"request": request.id, "held": request.held, "values": request.values}
    return audit.entry(work, kind, **fields).model_copy(update={"id": new_id(), "at": request.at})


def carry_out(work: Work, given: Entry) -> None:
    """Open or release a request, as its audit entry says."""
    if given.kind == "request":
        request = OpenRequest(id=given.request or "", at=given.at, values=given.values, held=[])
        work.run("lifecycle/open_request", **request.model_dump(mode="json", exclude={"held"}))
        work.has_requests = True
        _hold(work, request, given.held)
    else:
        settle.settle(work, work.ids("lifecycle/release_request", [given.request or ""]))
    audit.record(work, given)


def _hold(work: Work, request: OpenRequest, ids: list[str]) -> None:
    hold = Change(Reason.REQUESTED, Origin.STATED, max(work.place, place(request.at, request.id)))
    held = work.ids("lifecycle/hold_for_request", ids, request=request.id, hold=hold.stored())
    settle.settle(work, held)


def release(work: Work, id: str) -> bool:
    """Serve again what a request holds. False if there is no open request with this id."""
    for request in pending(work) if work.has_requests else ():
        if request.id == id:
            released = request.model_copy(update={"at": work.now, "held": [], "values": []})
            carry_out(work, entry(work, "release", released))
            return True
    return False
