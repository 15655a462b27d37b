"""Backing up, restoring and scrubbing the store on the managed server."""

from contextlib import closing, suppress
from inspect import signature
from pathlib import Path
from typing import Any

from rescind.api.files import file_errors, replacing
from rescind.api.parts import Parts, assemble
from rescind.graph import reconcile
from rescind.graph.connection import Database, Row
from rescind.graph.ledger import Ledger
from rescind.graph.local import backup as archive
from rescind.graph.local.instance import stop
from rescind.graph.local.private import write_token
from rescind.graph.local.server import ManagedServer
from rescind.graph.local.switch import need_space, size, switch
from rescind.graph.migrate import check_embedder, describe
from rescind.graph.rekey import rekey
from rescind.language.embed import make_embedder
from rescind.schema.disk import Backup, Restored, Scrubbed
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.fingerprints import Fingerprints
from rescind.schema.settings import Settings


def _managed(server: ManagedServer | None, verb: str) -> ManagedServer:
    if server is None:
        raise InvalidInput(
            f"rescind can {verb} only the managed server, and this store is on a Neo4j of your "
            "own (an address or RESCIND_URI was given). docs/backups.md has the steps for that."
        )
    return server


def scrub(parts: Parts) -> Scrubbed:
    server = _managed(parts.server, "scrub")
    parts.graph.open()  # What the ledger or an interrupted erasure still owes must not be copied.
    done = server.scrub()
    server.attach()
    return done


def backup(parts: Parts, path: Path) -> Backup:
    server, graph = _managed(parts.server, "back up"), parts.graph
    path = path.expanduser().resolve()
    graph.open()
    if any(map(path.is_relative_to, (server.folder.path, server.secret_file, graph.ledger.path))):
        raise InvalidInput(f"Cannot write {path}: the store keeps its own files there.")
    [store] = graph.database.run("store/describe")
    with replacing(path) as file:
        with server.alone() as folder:
            need_space(path.parent, size(folder.data))
            stop(folder)
            at = graph.clock()
            with file_errors("write", path):
                archive.write(
                    file,
                    folder,
                    graph.ledger.path,
                    store=store["uid"],
                    migrations=store["version"],
                    embedder=store["embedder"],
                    sequence=store["sequence"],
                    scrubbed=store["scrubbed"],
                    secret=graph.secret(),
                    at=at,
                )
        # Before the file has its name, so that there is no backup which receipts do not know.
        graph.note_backup(str(path), store["scrubbed"], at)
    return Backup(path=path, at=at, size=path.stat().st_size)


def restore(path: Path, options: dict[str, Any]) -> Restored:
    wiring = signature(assemble).parameters
    settings = Settings.load(**{key: value for key, value in options.items() if key not in wiring})
    server = _managed(None if settings.uri else ManagedServer(settings), "restore")
    path = path.expanduser().resolve()
    with file_errors("read", path):
        manifest = archive.check(path)
    check_embedder(manifest.embedder, options.get("embedder") or make_embedder(settings))
    ledger = Ledger.of(settings, manifest.store)
    ledger.check_owner(manifest.store)
    secret = _secret(settings, server, manifest, _present(settings, server, manifest, ledger))
    # Read to its end now: while the old database is there, a damaged ledger can be made again.
    later = {
        entry.id
        for entry in ledger.entries()
        if entry.sequence > manifest.sequence and entry.kind not in ("export", "backup")
    }
    with ledger.locked():
        if ledger.store() is None:
            archive.unpack_ledger(path, ledger.path)
    with server.alone() as folder:
        data = archive.unpack(path, manifest, folder)
        stop(folder)
        if not settings.secret:
            write_token(server.secret_file, secret)
        switch(folder, data)
    with closing(assemble(managed=True, **options)) as parts:
        rekey(parts.graph)
        parts.graph.note_backup(str(path), manifest.scrubbed, manifest.at)
        return Restored(
            path=path,
            backed_up_at=manifest.at,
            spaces=len(parts.graph.database.run("store/spaces")),
            reapplied=len(later),
            rekeyed=secret != manifest.secret,
        )


def _present(
    settings: Settings, server: ManagedServer, manifest: archive.Manifest, ledger: Ledger
) -> Row | None:
    """The store that is about to be replaced, if it opens, after its last word to the ledger.

    Another store is refused, unless it is empty.
    """
    if not server.has_data():
        return None
    store, foreign = None, ledger.store() is None and any(Ledger.kept_in(settings))
    try:
        with suppress(Unavailable), closing(Database(server.attach)) as database:
            store = describe(database)
            ours = store is not None and store["uid"] == manifest.store
            foreign = not ours and database.run("store/occupied")[0]["occupied"]
            if ours:
                reconcile.level(database, ledger, manifest.store, Fingerprints(manifest.secret))
    finally:
        server.detach()
    if foreign:
        raise InvalidInput(
            f"The backup is of another store than the one in {settings.home}, which would be "
            "lost. Restore it into an empty RESCIND_HOME. Nothing was changed."
        )
    return store


def _secret(
    settings: Settings, server: ManagedServer, manifest: archive.Manifest, store: Row | None
) -> str:
    """The backup's secret, unless the store has moved on to another, which the ledger uses too."""
    present = settings.secret.get_secret_value() if settings.secret else None
    if not present and server.secret_file.exists():
        with suppress(Unavailable):
            present = server.secret()
    if present and store:
        kept = (store["uid"], store["secret_check"]) == (
            manifest.store,
            Fingerprints(present).check,
        )
    else:
        kept = Ledger.of(settings, manifest.store).store() is not None
    if present and kept:
        return present
    if settings.secret and present != manifest.secret:
        raise InvalidInput(
            "The backup was made with another secret, which it holds. Restore it without "
            "RESCIND_SECRET. Nothing was changed."
        )
    return manifest.secret
