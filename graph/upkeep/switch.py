"""The last step of a move to another model. It needs no model, so any process can finish it."""

import json
from functools import partial

import neo4j
from pydantic import SecretStr

from rescind.cypher import migrations
from rescind.graph.connection import Database, Row, Statements, transaction
from rescind.language.embed import Embedder, make_embedder
from rescind.schema.moments import new_id
from rescind.schema.settings import Settings

BATCH = 2_000


def model(
    database: Database, embedder: Embedder, offered: Embedder | None, settings: Settings
) -> Embedder:
    """Finish a switch that is under way. Returns the model that `embedder` has been replaced by.

    Where the store has not moved on from it, or does not say where the new one is, that is itself.
    """
    rows = database.run("reembed/state")
    if rows and rows[0]["switching"]:
        database.attempt(partial(_finish, database))
        rows = database.run("reembed/state")
    if not rows or rows[0]["embedder"] == embedder.name:
        return embedder
    if offered and offered.name == rows[0]["embedder"]:
        return offered
    if embedder.name not in rows[0]["former"] or not rows[0]["source"]:
        return embedder
    return load_model(settings, json.loads(rows[0]["source"]))


def load_model(settings: Settings, source: Row, key: str | None = None) -> Embedder:
    """The model that `source` names. The settings' key goes only to the endpoint that it is for."""
    own = settings.embedding_key if source["embedding_url"] == settings.embedding_url else None
    given = {"embedding_key": SecretStr(key) if key else own}
    return make_embedder(settings.model_copy(update=source | given))


def _finish(database: Database, session: neo4j.Session) -> None:
    # A transaction cannot both write and change the schema, so this one only holds the lock.
    with transaction(session) as lock:
        lock.run("reembed/lock")
        [state] = database.run("reembed/state")
        if not state["switching"]:
            return
        database.run("reembed/drop_index")
        for space in database.run("store/spaces"):
            after: str | None = ""
            while after is not None:
                after = database.attempt(partial(_swap, space, state["run"], after))
        database.attempt(partial(_index, state["dimensions"]))
        database.run("reembed/finish")


def _swap(space: Row, run: str, after: str, session: neo4j.Session) -> str | None:
    with transaction(session) as statements:
        statements.run("write/lock", print=space["print"], uid=new_id())
        given = {"space": space["id"], "run": run, "after": after, "limit": BATCH}
        last: str | None = statements.run("reembed/swap", **given)[0]["last"]
        return last


def _index(dimensions: int, session: neo4j.Session) -> None:
    """The migrations make only what is missing, and wait for it."""
    for statement in (statement for script in migrations() for statement in script):
        list(Statements(session).stream_text(statement, {"dimensions": dimensions}))
