"""Receipts: where forgotten data was, checked against the database each time one is read."""

from os.path import exists

from rescind.graph.connection import Row
from rescind.graph.work import Work
from rescind.schema.errors import NotFound
from rescind.schema.exchange import Entry
from rescind.schema.results import Receipt, Removal, StoreStatus

_UNSCRUBBED = "Neo4j keeps deleted bytes in its files until the database is scrubbed."


def receipt(work: Work, id: str, dimensions: int) -> Receipt:
    rows = work.run("audit/entry", id=id)
    entry = Entry.model_validate(rows[0]["entry"]) if rows else None
    if not entry or entry.space_uid != work.uid or entry.kind not in ("forget", "erase"):
        raise NotFound("This space has no receipt with that id.")
    [seen] = work.run("audit/verify", id=id, probe=[1.0] * dimensions)
    return Receipt(
        id=id,
        kind="erase" if entry.kind == "erase" else "forget",
        at=entry.at,
        count=entry.count,
        deleted=rows[0]["deleted"],
        held=entry.held,
        still_stated=entry.still_stated,
        stores=_stores(entry, seen),
    )


def _stores(entry: Entry, seen: Row) -> list[StoreStatus]:
    def status(name: str, removal: Removal, detail: str, serving: bool = False) -> StoreStatus:
        stopped = None if serving else entry.at
        return StoreStatus(name=name, stopped_serving_at=stopped, removal=removal, detail=detail)

    def on_disk(name: str, left: int = 0) -> StoreStatus:
        if left:
            return status(name, Removal.PENDING, f"It still holds {left} of them.", serving=True)
        if seen["scrubbed"]:
            return status(name, Removal.DONE, "Rebuilt without the data.")
        return status(name, Removal.PENDING, _UNSCRUBBED)

    if seen["graph"]:
        graph = on_disk("graph", seen["graph"])
    elif seen["erasing"]:
        graph = status("graph", Removal.PENDING, "Nothing is served; deletion is under way.")
    else:
        graph = status("graph", Removal.DONE, "No content is left on any node.")

    # Unlike Path.exists, this does not raise for a folder that we may not look into.
    if files := [path for path, last in seen["backups"] if last and exists(path)]:  # noqa: PTH110
        detail = f"Delete {', '.join(files)}. Restoring a backup forgets the data again."
        backups = status("backups", Removal.PENDING, detail)
    elif seen["backups"]:
        detail = "The backups that held it were deleted, moved or replaced."
        backups = status("backups", Removal.OUTSIDE_REACH, detail)
    else:
        backups = status(
            "backups", Removal.DONE, "None made by rescind holds it. Others are unknown."
        )

    if seen["unpurged"]:
        detail = "Its files could not be rewritten yet. Upkeep tries again; nothing can come back."
        archive = status("archive", Removal.PENDING, detail)
    else:
        at = seen["purged_at"]
        detail = f"Its files were rid of the data at {at}." if at else "Nothing is archived."
        archive = status("archive", Removal.DONE, detail)

    if seen["exports"]:
        detail = f"{seen['exports']} made while it was stored. Loading one does not bring it back."
        exports = status("earlier exports", Removal.OUTSIDE_REACH, detail, serving=True)
    else:
        exports = status("earlier exports", Removal.DONE, "None was made while it was stored.")

    return [
        graph,
        on_disk("vector index", seen["vectors"]),
        on_disk("text index", seen["texts"]),
        on_disk("database files", seen["graph"]),
        archive,
        backups,
        exports,
    ]
