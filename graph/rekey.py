"""Accepting a new secret. What only the old one could recognise is no longer recognised."""

from functools import partial

import neo4j

from rescind.graph import export, reprint
from rescind.graph.connection import Row, transaction
from rescind.graph.gate import Graph
from rescind.graph.work import Operation, Work
from rescind.schema.exchange import MessageLine, RecordLine
from rescind.schema.results import Rekeyed

_UNFINISHED = "rekeying"


def rekey(graph: Graph) -> Rekeyed:
    """Fingerprint every space again under the graph's secret. If interrupted, run it again."""
    graph.open(any_secret=True)
    spaces = graph.database.run("store/spaces")
    if graph.identity.secret_check == graph.prints.check:
        return Rekeyed(spaces=0, suppressed_values_lost=0)
    # No secret matches this, so nothing is written under either until all is done.
    graph.database.run("store/set", properties={"secret_check": _UNFINISHED})
    stale = [space for space in spaces if space["print"] != graph.prints.name(space["id"])]
    lost = sum(graph.database.attempt(partial(_space, graph, space)) for space in stale)
    graph.database.run("store/set", properties={"secret_check": graph.prints.check})
    graph.open()
    return Rekeyed(spaces=len(stale), suppressed_values_lost=lost)


def _space(graph: Graph, space: Row, session: neo4j.Session) -> int:
    with transaction(session) as statements:
        operation = Operation(space["id"], graph.clock())
        work = Work(statements, operation, graph.prints, graph.prints.name(space["id"]), space)
        lost: int = work.run("transfer/rekey_space", uid=space["uid"])[0]["lost"]
        translation, last = reprint.Translation(graph.prints), export.last_id(work)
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
