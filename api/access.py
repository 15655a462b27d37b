"""Which key may use which verb. A line in VERBS gives a verb its route and its remote form."""

from collections.abc import Mapping
from typing import Any

from rescind.schema.access import Forbidden, Key, Role
from rescind.schema.wire import Transport

# The least role for each method of Space, and after "store." for each method of Store.
VERBS = {
    "add_messages": Role.AGENT,
    "remember": Role.AGENT,
    "derive": Role.AGENT,
    "set_summary": Role.AGENT,
    "summary": Role.AGENT,
    "recall": Role.AGENT,
    "update": Role.AGENT,
    "correct": Role.AGENT,
    "end": Role.AGENT,
    "confirm": Role.AGENT,
    "hold": Role.AGENT,
    "pin": Role.AGENT,
    "unpin": Role.AGENT,
    "forget": Role.AGENT,
    "receipt": Role.AGENT,
    "get": Role.AGENT,
    "records": Role.AGENT,
    "explain": Role.AGENT,
    "history": Role.AGENT,
    "suppress": Role.AGENT,
    "extract": Role.AGENT,
    "requests": Role.AGENT,
    "undo": Role.OWNER,
    "unsuppress": Role.OWNER,
    "restore": Role.OWNER,
    "erase": Role.OWNER,
    "export": Role.OWNER,
    "load": Role.OWNER,
    "maintain": Role.OWNER,
    "policy": Role.OWNER,
    "preview_policy": Role.OWNER,
    "stats": Role.OWNER,
    "unarchive": Role.OWNER,
    "set_policy": Role.STEWARD,  # or an owner could lift their own quota
    "store.recall": Role.AGENT,
    "store.spaces": Role.OWNER,
    "store.scrub": Role.STEWARD,
    "store.maintain": Role.STEWARD,
    "store.policy": Role.STEWARD,
    "store.preview_policy": Role.STEWARD,
    "store.set_policy": Role.STEWARD,
    "store.stats": Role.STEWARD,
    "store.queries": Role.STEWARD,
    "store.query": Role.STEWARD,
    "store.check": Role.STEWARD,
    "store.revert": Role.STEWARD,
}

# Arguments that need more than their verb does, unless they are false or null.
ARGUMENTS = {"allow_forgotten": Role.OWNER}

# Verbs whose `path` is a body, so that no caller names a file on the server.
FILES: dict[str, Transport] = {"export": "download", "load": "upload"}

# Public methods without a route, and why.
NO_ROUTE = {
    "import_file": "is a client's loop over add_messages",
    "store.local": "opens a store",
    "store.connect": "opens a store",
    "store.open": "opens a store",
    "store.remote": "opens a store",
    "store.close": "the service's store outlasts its callers",
    "store.space": "a request names its space",
    "store.reembed": "names a folder or an endpoint for the server to use",
    "store.rekey": "is for a store that cannot be opened",
    "store.restore": "is for a store that need not open, and names a file on the server",
    "store.backup": "a backup holds the store's secret, which no caller may have",
}


def authorize(
    key: Key, verb: str, space: str | None = None, arguments: Mapping[str, Any] | None = None
) -> None:
    """Raise Forbidden unless `key` may call `verb` in `space`, with these arguments if given."""
    arguments = arguments or {}
    needs = {verb: VERBS[verb]} | {
        name: role for name, role in ARGUMENTS.items() if arguments.get(name) not in (None, False)
    }
    for what, role in needs.items():
        if not key.role.includes(role):
            raise Forbidden(f"{what} needs the role {role}, and this key has the role {key.role}.")
    if not all(map(key.reaches, _touched(verb, space, arguments))):
        raise Forbidden("This key is not for that space.")


def _touched(verb: str, space: str | None, arguments: Mapping[str, Any]) -> list[object]:
    """The spaces that a call reaches. None stands for all of them."""
    if verb == "store.spaces":
        return []  # `visible` narrows the answer
    if verb == "store.recall":
        named = arguments.get("spaces", [])
        return named if isinstance(named, list) else [named]
    return [None if verb.startswith("store.") else space]


def visible(key: Key, verb: str, result: Any) -> Any:
    """As much of a verb's result as the key may see."""
    return list(filter(key.reaches, result)) if verb == "store.spaces" else result
