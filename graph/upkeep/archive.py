"""Moving records to the archive and back, and making forgetting reach them there.

Lineage, states and fingerprints stay in the graph, which alone says what is archived. Files are
changed only under the space's lock.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, partial
from typing import TYPE_CHECKING

from rescind.graph import carriers, read, settle, write
from rescind.graph.connection import Row
from rescind.graph.upkeep.prune import prune
from rescind.graph.upkeep.shelf import Shelf, Shelved, location
from rescind.graph.work import Work
from rescind.language.terms import keywords, strings
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.exchange import RecordLine
from rescind.schema.fate import fate
from rescind.schema.fingerprints import normalise
from rescind.schema.moments import stamp
from rescind.schema.policy import Action
from rescind.schema.records import Reason
from rescind.schema.stored import Stored
from rescind.schema.upkeep import Unarchived

if TYPE_CHECKING:
    from rescind.graph.gate import Graph

BATCH = 500


def root(graph: Graph) -> str:
    if not graph.settings.archive:
        raise InvalidInput("The policy archives records. Set RESCIND_ARCHIVE to say where.")
    return f"{location(graph.settings.archive)}/{graph.identity.uid}"


def prepare(graph: Graph, space: str, needed: bool) -> None:
    """Give a space its folder, before anything is put there. One that a restore forgot is found."""
    known, uid = graph.read(space, lambda work: (work.archive, work.uid))
    if known or not (needed or graph.settings.archive):
        return
    shelf = Shelf(url := f"{root(graph)}/{uid}")
    if (found := shelf.exists()) or needed:
        shelf.create()
        opening = {"url": url, "untidy": found or None}
        graph.write(graph.begin(space), lambda work: work.run("upkeep/open_archive", **opening))


def move_out(work: Work, ids: Sequence[str], action: Action) -> None:
    records = [record for record in read.records(work, ids) if not record.deleted]
    if records and action == "archive":
        if not work.archive:
            raise Unavailable("The space has no folder in the archive yet. Run upkeep again.")
        Shelf(work.archive).write(f"{work.id}.jsonl", [*map(Shelved.of, records)])
    prune(work, records, Reason.ARCHIVED if action == "archive" else Reason.PRUNED)


def _whole[S: Stored](record: S, content: Shelved) -> S:
    own = dict(content) | ({} if record.kind == "memory" else {"metadata": record.metadata})
    return record.model_copy(update=own | {"state": record.was, "was": None, "deleted_at": None})


def _refill(work: Work, contents: Iterable[Shelved]) -> int:
    by_id = {content.id: content for content in contents}
    back = [
        _whole(r, by_id[r.id]) for r in read.records(work, by_id) if r.reason == Reason.ARCHIVED
    ]
    if not back:
        return 0
    write.need_vectors(work, back)
    rows: list[Row] = []
    for record in back:
        content = by_id[record.id].model_dump(mode="json", exclude_defaults=True)
        content |= {"scope": record.scope or "", "text_print": work.prints.text(content["text"])}
        if record.kind == "memory":  # the secret may have changed meanwhile
            content |= work.prints.claim(content["text"], content)
            content["metadata"] = write.as_json(record.metadata)
        rows.append({"id": record.id, "content": content})
    work.run("upkeep/refill", rows=rows)
    # Like anything backdated, it may repeat a claim that was retired while it was away.
    away = [r.model_copy(update={"dated": True}) for r in back if not r.twin]
    write.edges(work, carriers.on_arrival(work, away)[0])
    write.index(work, back)
    settle.settle(work, keys=[row["content"].get("key_print") for row in rows])
    settle.arrived(work, [record.id for record in back])
    return len(back)


def bring_back(graph: Graph, space: str, ids: list[str]) -> Unarchived:
    """These records, or those of these messages and summaries. Without ids, all."""

    def archived(work: Work) -> tuple[str | None, set[str]]:
        if not ids:
            return work.archive, {row["id"] for row in work.run("upkeep/archived")}
        return work.archive, {r.id for r in read.resolve(work, ids) if r.reason == Reason.ARCHIVED}

    url, wanted = graph.read(space, archived)
    found = {one.id: one for one in Shelf(url) if one.id in wanted} if url and wanted else {}
    contents, count = [found[id] for id in sorted(found)], 0
    for start in range(0, len(contents), BATCH):
        batch = contents[start : start + BATCH]
        count += graph.write(graph.begin(space), partial(_refill, contents=batch))
    return Unarchived(records=count, missing=sorted(wanted - found.keys()))


def thaw(work: Work, named: Sequence[Stored], values: Sequence[str]) -> None:
    """Bring back all that a forgetting may concern, so that it is judged like any other record."""
    try:
        shelved = {one.id: one for one in Shelf(work.archive or "")}
    except Unavailable as error:
        if values:
            raise Unavailable(
                f"Nothing was forgotten: the archive must be searched. {error}"
            ) from None
        return  # Lineage is in the graph, and the receipt says that the archive is pending.
    ids = {record.id for record in named}
    texts = [
        record.text or shelved[record.id].text
        for record in named
        if record.text or record.id in shelved
    ]
    sizes, holders = [], defaultdict(list)
    for number, words in enumerate(map(keywords, dict.fromkeys(texts))):
        sizes.append(len(words))
        for word in words:
            holders[word].append(number)
    wanted = ["".join(normalise(value).split()) for value in values]

    def concerned(one: Shelved) -> bool:
        fields = strings([one.text, one.key, one.value, one.subject, one.scope, one.metadata])
        content = "".join(" ".join(map(normalise, fields)).split())
        words = keywords(one.text)
        shared = Counter(number for word in words for number in holders.get(word, ()))
        return any(value in content for value in wanted) or any(
            2 * count >= min(len(words), sizes[number]) for number, count in shared.items()
        )

    _refill(work, (one for one in shelved.values() if one.id in ids or concerned(one)))


def purge(graph: Graph, print_: str) -> None:
    """Rewrite the space's files without what has been removed, if anything has."""
    for due in graph.database.run("upkeep/unpurged", print=print_):
        shelf = Shelf(due["url"])
        for name in shelf.names():
            graph.lock(print_, partial(_purge, shelf, name))
        now = stamp(graph.clock())
        graph.database.run("upkeep/purged", print=print_, sequence=due["sequence"], now=now)


def purge_if_reachable(graph: Graph, print_: str) -> None:
    """If it is not, the receipt says so, and upkeep tries again."""
    with suppress(Unavailable):
        purge(graph, print_)


def _purge(shelf: Shelf, name: str, work: Work) -> None:
    if not (work.space and name.endswith(".jsonl")):
        return shelf.write(name, [])
    contents = shelf.read(name)
    records = {record.id: record for record in read.records(work, (one.id for one in contents))}
    # The copy of a record that was brought back stays, as an older backup may need it.
    kept = [
        one if record.deleted else Shelved.of(record)
        for one in contents
        if (record := records.get(one.id)) and (record.text or record.reason == Reason.ARCHIVED)
    ]
    if kept != contents:
        shelf.write(name, kept)


def completer(url: Callable[[], str | None]) -> Callable[[RecordLine], RecordLine]:
    """A function that gives an archived record its content, for an export."""
    contents = cache(lambda: {one.id: one for one in Shelf(url() or "")})

    def complete(line: RecordLine) -> RecordLine:
        if line.reason != Reason.ARCHIVED:
            return line
        if line.id not in contents():
            return line.model_copy(update={"reason": Reason.PRUNED})
        # Loading works out again what it shares as a carrier.
        state, reason, _, until = fate(line.place, line.change, None, line.stale)
        own = {"state": state, "reason": reason, "until": datetime.fromisoformat(until)}
        return _whole(line, contents()[line.id]).model_copy(update=own)

    return complete
