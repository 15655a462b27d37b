"""Accepting a new secret. What only the old one could recognise is no longer recognised."""

from functools import partial

import neo4j

from rescind.graph import export, reprint
from rescind.graph.connection import Row, transaction
from rescind.graph.gate import Graph
from rescind.graph.work import Operation, Work
from rescind.schema.exchange import MessageLine, RecordLine
from rescind.schema.fingerprints import Fingerprints
from rescind.schema.results import Rekeyed

_UNFINISHED = "rekeying"


def rekey(graph: Graph) -> Rekeyed:
    """Fingerprint every space again under the graph's secret. If interrupted, run it again."""
    (identity, prints), database = graph.identify(), graph.database
    stale, lost = [], 0
    if identity.secret_check != prints.check:
        # No secret matches this, so nothing is written under either until all is done.
        database.run("store/set", properties={"secret_check": _UNFINISHED})
        stale = [s for s in database.run("store/spaces") if s["print"] != prints.name(s["id"])]
        lost = sum(database.attempt(partial(_space, graph, prints, space)) for space in stale)
        lost += database.run("store/drop_nameless_values")[0]["lost"]
        database.run("store/set", properties={"secret_check": prints.check})
    # Only now, because the ledger of a restored database may be under the new secret already.
    graph.open()
    return Rekeyed(spaces=len(stale), suppressed_values_lost=lost)


def _space(graph: Graph, prints: Fingerprints, space: Row, session: neo4j.Session) -> int:
    with transaction(session) as statements:
        operation = Operation(space["id"], graph.clock())
        work = Work(statements, operation, prints, prints.name(space["id"]), space)
        lost: int = work.run("transfer/rekey_space", uid=space["uid"])[0]["lost"]
        translation, last = reprint.Translation(prints), export.last_id(work)
        for line in export.lines(lambda job: job(work), last):
            translation.learn(line)
        records, messages = [], {}
        for line in export.lines(lambda job: job(work), last):
            if isinstance(line, RecordLine):
                records.append(
                    translation.record(line).model_dump(include={"id", *reprint.RECORD_PRINTS})
                )
            elif isinstance(line, MessageLine):
                messages[line.id] = translation.message(line).model_dump(
                    include={"id", "external_print"}
                )
        names = [list(pair) for pair in translation.names.items()]
        work.run("transfer/reprint", records=records, messages=[*messages.values()], names=names)
        reprint.wordings(work, messages)
    return lost
