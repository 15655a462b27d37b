"""Carrying a change through the graph: a key's timeline, then carriers, then what derives."""

from collections.abc import Iterable
from itertools import groupby

from rescind.graph import carriers, read, write
from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.language.echoes import Likeness
from rescind.schema.fate import ACTIVE, Change, carried, decisive, fate
from rescind.schema.moments import BEGINNING
from rescind.schema.records import Origin, Reason, State
from rescind.schema.stored import Edge, Stored
from rescind.schema.timeline import Statement, resolve

_ORIGINS = {origin.authority: origin for origin in Origin}
# A sentence that is held or edited says nothing against the same words said elsewhere.
_ONLY_ECHOES = {Reason.HELD, Reason.REQUESTED, Reason.EDITED}
_NO_CARRIERS = {Reason.REPLACED, Reason.RESEMBLES_FORGOTTEN}


def settle(work: Work, ids: Iterable[str] = (), keys: Iterable[str | None] = ()) -> None:
    """Bring every state up to date after something was done to these records or keys."""
    touched = {*ids, *_retime(work, [key for key in set(keys) if key])}
    if not touched:
        return
    changed = {
        row["id"]: change
        for row in work.stream("lifecycle/changes", ids=list(touched))
        if (change := decisive(map(Change.read, row["changes"]))) != Change.read(row["change"])
    }
    if changed:
        touched.update(write.changes(work, changed))
        retired = read.records(work, [id for id, change in changed.items() if change])
        touched.update(link_carriers(work, retired))
    spread(work, touched)


def timelines(work: Work, keys: list[str]) -> list[list[Row]]:
    rows = work.run("lifecycle/timeline", keys=keys) if keys else []
    rows.sort(key=lambda row: row["key"])
    return [list(group) for _, group in groupby(rows, key=lambda row: row["key"])]


def _retime(work: Work, keys: list[str]) -> list[str]:
    """Make the edges of these keys say what their timelines do. Returns the records affected."""
    moved: list[str] = []
    supersessions: list[Edge] = []
    had: set[tuple[str, str]] = set()
    has: set[tuple[str, str]] = set()
    for rows in timelines(work, keys):
        displaced, conflicts = resolve([Statement(**row["statement"]) for row in rows])
        has.update(conflicts)
        for row in rows:
            id, edge = row["statement"]["id"], None
            had.update((id, other) for other in row["contradicts"])
            if now := displaced.get(id):
                reason = Reason.SUCCESSOR_FORGOTTEN if now.only_tombstones else Reason.UPDATED
                change = Change(reason, _ORIGINS[now.by.authority], now.by.place)
                edge = Edge(start=now.by.id, type="SUPERSEDES", end=id, keyed=change)
            if row["displaced"] != (edge and [edge.start, change.stored()]):
                moved.append(id)
                supersessions += [edge] if edge else []
    if moved or had - has:
        work.run("lifecycle/clear_timeline", displaced=moved, settled=list(had - has))
    write.edges(work, supersessions)
    if has - had:
        conflict = {"type": "CONTRADICTS", "properties": {"space_uid": work.uid}}
        new = [conflict | {"start": a, "end": b} for a, b in has - had]
        work.run("write/edges", edges=new)
    return moved


def link_carriers(work: Work, claims: list[Stored]) -> list[str]:
    """Join to these records all that repeats them, in place of what was joined before."""
    claims = [c for c in claims if c.text and not (c.change and c.change.reason in _NO_CARRIERS)]
    edges = [
        carriers.restates(found.id, found.claim.id, echo=found.echo)
        for found in carriers.of(work, claims, retiring=True)
        if found.likeness is Likeness.REPEATS and _shares_fate(found)
    ]
    if claims:
        work.run("lifecycle/unlink", ends=[claim.id for claim in claims], starts=[])
    write.edges(work, edges)
    return [edge.start for edge in edges]


def _shares_fate(found: carriers.Found) -> bool:
    claim = found.claim
    if found.own:
        return True
    if claim.kind == "source" and claim.change and claim.change.reason in _ONLY_ECHOES:
        return found.echo
    return not (found.retired or found.successor)


def spread(work: Work, ids: Iterable[str]) -> None:
    """Set these records' states, then hold back or release what depends on them."""
    blocking, returned = _restate(work, list(ids))
    # Release everything downstream, then hold again what another input still blocks. That way
    # a record and an echo that depend on each other cannot keep each other held.
    if released := work.ids("lifecycle/release_dependants", returned):
        blocking = [*set(blocking).difference(released), *_restate(work, released)[0]]
        blocking += work.ids("lifecycle/inactive_inputs", released)
    hold_dependants(work, blocking)


def hold_dependants(work: Work, ids: list[str]) -> None:
    if ids:
        work.run("lifecycle/hold_dependants", ids=ids, never=BEGINNING)


def _restate(work: Work, ids: list[str]) -> tuple[list[str], list[str]]:
    """Returns the records that are not active, and those that only staleness could keep so."""
    states, blocking, returned = [], [], []
    for row in work.stream("lifecycle/standing", ids=ids):
        restated = [(claim, Change.read(change)) for claim, change in row["restated"]]
        own, shared = (
            Change.read(row["change"]),
            carried(row["place"], Origin(row["origin"]), restated),
        )
        now = fate(row["place"], own, shared, row["stale"])
        states.append({"id": row["id"], **now._asdict()})
        if now != ACTIVE:
            blocking.append(row["id"])
        if row["state"] != State.ACTIVE and not (own or shared):
            returned.append(row["id"])
    unembedded = work.run("lifecycle/set_states", rows=states, never=BEGINNING)
    if work.embeds:  # or else upkeep gives them their vectors
        write.index(work, read.records(work, (row["id"] for row in unembedded)))
    return blocking, returned


def arrived(work: Work, ids: list[str]) -> None:
    """Settle new records, which may depend on or repeat one that is not active."""
    spread(work, ids)
    hold_dependants(work, work.ids("lifecycle/inactive_inputs", ids))
