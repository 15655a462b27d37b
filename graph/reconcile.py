"""Keeping the database and the ledger level: whichever is behind catches up."""

from collections.abc import Iterator
from functools import partial

import neo4j

from rescind.graph import audit, erase, forget, merge, requests, suppress
from rescind.graph.connection import Database, Statements, transaction
from rescind.graph.ledger import Ledger
from rescind.graph.read import messages
from rescind.graph.work import Operation, Work, space_node
from rescind.schema.exchange import Entry, RecordLine
from rescind.schema.fingerprints import Fingerprints


def level(database: Database, ledger: Ledger, store: str, prints: Fingerprints) -> None:
    """Apply what only the ledger has, then write to it what only the database has."""
    with ledger.locked():
        ledger.check_owner(store)
        tail = ledger.tail()
        newer = _ids_after(database, max(tail.sequence - 1, 0))
        if tail.id is None or newer[:1] == [tail.id]:
            missing = newer[1:] if tail.id else newer
        else:
            missing = _replay(database, ledger, prints)
        if missing or ledger.store() is None:
            ledger.append(store, _entries(database, missing, prints))


def _ids_after(database: Database, sequence: int) -> list[str]:
    return [row["id"] for row in database.run("audit/after", sequence=sequence)]


def _replay(database: Database, ledger: Ledger, prints: Fingerprints) -> list[str]:
    """Apply the entries that a restored database lacks. Returns those that the ledger lacks."""
    present, written = set(_ids_after(database, 0)), set()
    for entry in ledger.entries():
        written.add(entry.id)
        if entry.id not in present:
            apply(database, entry, prints)
    *earlier, last = _ids_after(database, 0)
    missing = [id for id in earlier if id not in written]
    # The ledger's last line must be the database's last entry, even if that repeats a line.
    ends_alike = not missing and (last_tail := ledger.tail()).id == last
    if ends_alike and _ids_after(database, last_tail.sequence - 1) == [last]:
        return []
    return [*missing, last]


def _entries(database: Database, ids: list[str], prints: Fingerprints) -> Iterator[Entry]:
    return (database.attempt(partial(_entry, id, prints)) for id in ids)


def _entry(id: str, prints: Fingerprints, session: neo4j.Session) -> Entry:
    statements = Statements(session)
    [row] = statements.run("audit/entry", id=id)
    entry = Entry.model_validate(row["entry"])
    if not row["deleted"]:
        return entry
    work = Work(statements, Operation(row["space"] or _unnamed(entry), entry.at), prints, "", None)
    tombstones = [
        *map(RecordLine.model_validate, work.run("audit/tombstones", id=id)[0]["records"])
    ]
    holders = messages(work, dict.fromkeys(r.message_id for r in tombstones if r.message_id))
    nameless = [merge.nameless(message) for message in holders]
    return entry.model_copy(update={"tombstones": tombstones, "messages": nameless})


def _unnamed(entry: Entry) -> str:
    return f"unnamed:{entry.space_uid}"


def apply(database: Database, entry: Entry, prints: Fingerprints) -> None:
    """Do again what an entry records, unless the database has it."""
    known = database.run("audit/space", uid=entry.space_uid)
    print_ = known[0]["print"] if known else entry.space_print
    if known and not known[0]["named"] and print_ != entry.space_print:
        # A new secret cannot find a space whose name is unknown, so it takes the ledger's word.
        print_ = database.run("audit/reprint", uid=entry.space_uid, print=entry.space_print)[0][
            "print"
        ]
    database.attempt(partial(_apply, entry, print_, prints))
    if entry.kind == "erase":
        erase.finish(database, print_)


def _apply(entry: Entry, print_: str, prints: Fingerprints, session: neo4j.Session) -> None:
    with transaction(session) as statements:
        if print_:
            statements.run("write/lock", print=print_, uid=entry.space_uid)
        if statements.run("write/committed", space="", id=entry.id)[0]["committed"]:
            return
        if not print_:
            return audit.record(statements, entry)
        node = space_node(statements, print_)
        name = node["id"] or node["unnamed"] or _unnamed(entry)
        work = Work(statements, Operation(name, entry.at, entry.id), prints, print_, node)
        entry = entry.model_copy(update={"space_uid": work.uid})
        if entry.kind == "erase":
            erase.mark(work, entry.model_copy(update={"count": 0}))
        elif entry.kind == "forget":
            if not node["id"]:
                work.run("audit/unnamed", unnamed=name)
            audit.begin(work, entry)
            merged = merge.merge(work, entry.messages, entry.tombstones, {})
            forget.carry_out(work, entry, merged.doomed, merged.buried)
        elif entry.kind == "export":
            audit.record(work, entry)
        elif entry.request:
            if not node["id"]:
                work.run("audit/unnamed", unnamed=name)
            requests.carry_out(work, entry)
        else:
            suppress.carry_out(work, entry)
