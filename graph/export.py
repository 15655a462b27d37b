"""Reading a whole space as the lines of an export, a page at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rescind.graph import audit, read, requests
from rescind.graph.gate import Graph
from rescind.graph.upkeep import archive
from rescind.graph.work import Work
from rescind.schema.exchange import Footer, Header, Line, RecordLine, SummaryLine
from rescind.schema.records import Category

PAGE = 500

Reader = Callable[[Callable[[Work], Sequence[Line]]], Sequence[Line]]


def export(graph: Graph, space: str) -> Iterator[Line]:
    """The lines of an export. It is noted first, so that a later receipt owns up to it."""

    def begin(work: Work) -> tuple[Header, str]:
        header = Header(
            content="export",
            store=graph.identity.uid,
            secret_check=work.prints.check,
            at=work.now,
            suppressed_categories=[Category(name) for name in work.suppressed_categories],
            suppressed_values=work.suppressed_values,
            requests=requests.pending(work),
        )
        last = last_id(work)
        audit.record(work, audit.entry(work, "export"))
        return header, last

    header, last = graph.write(graph.begin(space), begin)
    yield header
    count = 0
    whole = archive.completer(lambda: graph.read(space, lambda work: work.archive))
    for line in lines(partial(graph.read, space), last):
        count += isinstance(line, RecordLine)
        yield whole(line) if isinstance(line, RecordLine) else line
    yield Footer(records=count)


def last_id(work: Work) -> str:
    return next((row["id"] for row in work.run("transfer/last")), "")


def lines(run: Reader, last: str) -> Iterator[Line]:
    """Records in the order of their ids, which puts inputs first; each page after its messages."""
    yield from run(_empty_messages)
    after = ""
    while page := run(partial(_page, after, last)):
        yield from page
        after = max(line.id for line in page if isinstance(line, RecordLine))
    yield from run(_summaries)


def _empty_messages(work: Work) -> Sequence[Line]:
    return read.messages(work, [row["id"] for row in work.run("transfer/empty_messages")])


def _page(after: str, last: str, work: Work) -> Sequence[Line]:
    ids = [row["id"] for row in work.run("transfer/records", after=after, last=last, limit=PAGE)]
    records = read.record_lines(work, ids)
    messages = read.messages(work, dict.fromkeys(r.message_id for r in records if r.message_id))
    # A sentence's metadata and conversation are its message's.
    once = {"metadata": None, "conversation": None, "unextracted": None}
    return [*messages, *(r.model_copy(update=once) if r.message_id else r for r in records)]


def _summaries(work: Work) -> Sequence[Line]:
    return [SummaryLine(**row["summary"]) for row in work.run("transfer/summaries")]
