"""What every reader shares: the spellings of fields, and what a file is read as."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rescind.schema.inputs import Message

# Each field's spellings, best first, in lower case and without separators.
SPELLINGS = {
    "role": ("role",),
    "speaker": ("speaker", "sender", "author", "from"),
    "content": ("content", "text", "message", "body", "parts"),
    "name": ("name",),
    "id": ("id", "messageid"),
    "said_at": ("saidat", "timestamp", "createdat", "createtime", "sentat", "time", "date"),
    "recalled": ("recalled",),
    "metadata": ("metadata",),
    "conversation": ("conversation", "conversationid", "sessionid", "threadid", "chatid"),
    "messages": ("messages",),
    "calls": ("toolcalls", "functioncall"),
    "fact": ("fact", "facts", "note", "notes"),
    "memory": ("memory",),
    "subject": ("subject", "entity", "about", "person", "name"),
    "user": ("userid", "user"),
    "updated_at": ("updatedat",),
    "expires": ("expirationdate", "expiresat"),
}  # fmt: skip

_NO_SEPARATORS = str.maketrans("", "", "_- \xa0\t")


@dataclass(frozen=True)
class Skip:
    """Something in the file that is passed over: all of an item or, if `partly`, a part of it."""

    reason: str
    partly: bool = False


@dataclass(frozen=True)
class Entry:
    """A message or a fact. Only a fact can have a `user`."""

    conversation: str
    message: Message
    is_fact: bool = False
    user: str | None = None


def spelling(key: str) -> str:
    return key.lower().translate(_NO_SEPARATORS)


def known_fields(given: Mapping[str, Any]) -> dict[str, Any]:
    """The known fields under our names. An empty spelling gives way to a filled one."""
    plain = {spelling(key): value for key, value in given.items()}
    return {
        field: next((value for value in values if value not in (None, "")), None)
        for field, spellings in SPELLINGS.items()
        if (values := [plain[spelled] for spelled in spellings if spelled in plain])
    }


def branch(parents: Mapping[str, str | None], leaf: str | None) -> Iterator[str]:
    """The keys from the root of a tree of turns down to `leaf`, even if the tree has a cycle."""
    path: dict[str, None] = {}
    while leaf is not None and leaf in parents and leaf not in path:
        path[leaf] = None
        leaf = parents[leaf]
    return reversed(path)


def newest_leaf(parents: Mapping[str, str | None], written: Mapping[str, float]) -> str | None:
    inner = set(parents.values())
    return max(reversed(list(parents)), key=lambda k: (k not in inner, written[k]), default=None)
