"""Bringing a database to this release's schema, and refusing one that is not this store's."""

from collections.abc import Callable
from dataclasses import dataclass

import neo4j

from rescind.cypher import migrations
from rescind.graph.connection import Database, Row, Statements, transaction
from rescind.language.embed import Embedder, vectors
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.moments import new_id


@dataclass(frozen=True)
class Identity:
    """Which store a database holds, and under which secret."""

    uid: str
    secret_check: str
    dimensions: int


def migrate(
    database: Database, secret_check: str, embedder: Embedder, adopt: Callable[[], str | None]
) -> Identity:
    """Run the migrations that are due. A new store takes the uid that `adopt` gives, if any."""
    store = describe(database) or _create(database, secret_check, embedder, adopt() or new_id())
    scripts = migrations()
    if store["version"] > len(scripts):
        raise InvalidInput(
            f"The database has schema version {store['version']}, and this release of rescind "
            f"knows only version {len(scripts)}. Upgrade rescind."
        )
    check_embedder(store["embedder"], embedder)
    if store["version"] < len(scripts):
        database.attempt(lambda session: _upgrade(database, session, scripts, store["dimensions"]))
    return Identity(store["uid"], store["secret_check"], store["dimensions"])


def check_embedder(stored: str, embedder: Embedder) -> None:
    if stored != embedder.name:
        raise InvalidInput(
            f"The store was filled with the embedding model {stored!r}, and vectors of "
            f"{embedder.name!r} cannot be compared with those. Open it with the same model, or "
            "move it to this one with `rescind reembed`."
        )


def describe(database: Database) -> Row | None:
    return next(iter(database.run("store/describe")), None)


def _create(database: Database, secret_check: str, embedder: Embedder, uid: str) -> Row:
    # Labels first: nodes that another starting process has made come after its store node.
    taken = database.run("store/labels_in_use")[0]["labels"]
    if store := describe(database):
        return store
    if taken:
        raise InvalidInput(
            f"The database already has nodes labelled {', '.join(taken)}, which rescind would "
            "take for its own. Give it a database where nothing else uses these labels."
        )
    dimensions = vectors(embedder, ["dimensions"]).shape[1]
    if dimensions > 4096:
        raise InvalidInput(f"Neo4j indexes up to 4096 dimensions; the embedder gives {dimensions}.")
    try:
        database.run("store/constrain")
    except Unavailable:
        # Two such statements at once can both find the constraint missing; one then fails.
        database.run("store/constrain")
    return database.run(
        "store/create",
        uid=uid,
        secret_check=secret_check,
        embedder=embedder.name,
        dimensions=dimensions,
    )[0]


def _upgrade(
    database: Database, session: neo4j.Session, scripts: list[list[str]], dimensions: int
) -> None:
    # A transaction cannot both write and change the schema, so this one only holds the lock.
    with transaction(session) as lock:
        lock.run("store/lock")
        done = lock.run("store/describe")[0]["version"]

        def apply(other: neo4j.Session) -> None:
            for script in scripts[done:]:
                for statement in script:
                    list(Statements(other).stream_text(statement, {"dimensions": dimensions}))

        database.attempt(apply)
        lock.run("store/set", properties={"version": max(done, len(scripts))})
