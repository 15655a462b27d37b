"""Loading an export into a space, a batch to a transaction. Loading again changes nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rescind.graph import audit, forget, merge, read, reprint, requests, suppress
from rescind.graph.export import PAGE
from rescind.graph.gate import Graph
from rescind.graph.work import Work
from rescind.schema.exchange import Header, Line, MessageLine, RecordLine, SummaryLine
from rescind.schema.results import Transfer

Batch = tuple[list[MessageLine], list[RecordLine]]


def load(
    graph: Graph, space: str, lines: Callable[[], Iterable[Line]], allow_forgotten: bool
) -> Transfer:
    """`lines` is read to its end first, so that a damaged file stops before anything is stored."""
    translation, summaries, header = reprint.Translation(graph.prints), [], None
    buried, spared = set(), set()
    for line in lines():
        if isinstance(line, RecordLine) and line.gone:
            buried.add(line.id)
        elif isinstance(line, RecordLine) and line.extracted and buried.intersection(line.inputs):
            spared.add(line.id)
        header = line if isinstance(line, Header) else header
        summaries += [line] if isinstance(line, SummaryLine) else []
        translation.learn(line)
    assert header
    foreign = header.secret_check != graph.prints.check
    aliases: dict[str, str] = {}

    def merge_batch(batch: Batch, work: Work) -> Counter[str]:
        messages, records = batch
        if foreign:
            messages, records = (
                [*map(translation.message, messages)],
                [*map(translation.record, records)],
            )
        not_before = None if allow_forgotten else work.erased
        merged = merge.merge(work, messages, records, aliases, not_before, spared)
        if foreign:
            reprint.wordings(work, (aliases.get(message.id, message.id) for message in messages))
        deleted = 0
        if merged.buried or merged.doomed:
            outlasting = [*spared.intersection(work.ids("lifecycle/extracted_from", merged.doomed))]
            entry = audit.entry(work, "forget", count=len(merged.buried), spared=outlasting)
            audit.begin(work, entry)
            deleted = len(forget.carry_out(work, entry, merged.doomed, merged.buried).deleted)
        return Counter(
            records=merged.stored,
            duplicates=merged.duplicates,
            skipped=merged.skipped,
            deleted=deleted,
        )

    counts = Counter(records=0)
    for batch in _batches(lines()):
        counts.update(graph.write(graph.begin(space), partial(merge_batch, batch)))

    def finish(work: Work) -> None:
        for summary in summaries:
            merge.summary(work, translation.summary(summary))
        for request in header.requests:
            if not work.run("write/committed", id=request.id)[0]["committed"]:
                held = [r.id for r in read.records(work, (aliases.get(i, i) for i in request.held))]
                here = {"held": held, "values": [] if foreign else request.values}
                if held:
                    opened = requests.entry(work, "request", request.model_copy(update=here))
                    requests.carry_out(work, opened)
        categories = [
            c for c in header.suppressed_categories if c not in work.suppressed_categories
        ]
        values = (
            []
            if foreign
            else [v for v in header.suppressed_values if v not in work.suppressed_values]
        )
        if categories or values:
            suppress.carry_out(
                work, audit.entry(work, "suppress", categories=categories, values=values)
            )

    graph.write(graph.begin(space), finish)
    return Transfer(**counts, other_secret=foreign)


def _batches(lines: Iterable[Line]) -> Iterator[Batch]:
    """Records with the messages that they belong to, which stand just before them."""
    messages: dict[str, MessageLine] = {}
    records: list[RecordLine] = []
    after_record = False
    for line in lines:
        if isinstance(line, MessageLine):
            if after_record:
                yield [*messages.values()], records
                messages, records = {}, []
            messages[line.id] = line
        elif isinstance(line, RecordLine):
            if len(records) == PAGE:
                yield [*messages.values()], records
                records = []
            records.append(line)
        after_record = isinstance(line, RecordLine)
    yield [*messages.values()], records
