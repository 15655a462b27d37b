"""A file's messages and facts, in batches that the store will recognise if they come again."""

import hashlib
from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from io import BufferedReader
from pathlib import Path
from typing import Literal

from rescind.api.files import file_errors
from rescind.api.formats.entries import entries
from rescind.api.formats.fields import Entry, Skip
from rescind.api.formats.plain import csv_items, text_items
from rescind.api.formats.stream import ZIP, json_items
from rescind.language.secrets import mask
from rescind.schema.errors import InvalidInput
from rescind.schema.fingerprints import normalise
from rescind.schema.inputs import Message

Format = Literal["json", "csv", "text"]
# The stage, and how much is done of how much: bytes while checking, messages while storing.
OnProgress = Callable[[Literal["checking", "storing"], int, int], None]

_READERS = {"json": json_items, "csv": csv_items, "text": text_items}
_SUFFIXES: dict[str, Format] = {".csv": "csv", ".tsv": "csv", ".txt": "text", ".md": "text"}

# Sizes are in characters. Even with three of the longest messages, a batch fits in a call.
_MESSAGE_SIZE = 1_000  # what a message counts for, besides its text
_BATCH_SIZE = 200_000
_HELD_SIZE = 20_000_000  # of all the unfinished batches of interleaved conversations


@dataclass
class Chat:
    """Consecutive messages of one conversation. With them, so many of the file's are `done`."""

    conversation: str
    messages: list[Message] = field(default_factory=list)
    done: tuple[int, int] = field(default=(0, 0), compare=False)


def read_chats(
    path: Path,
    on_progress: OnProgress = lambda *_: None,
    on_skip: Callable[[Skip], None] = lambda _: None,
    *,
    format: Format | None = None,
    user: str | None = None,
    conversation: str | None = None,
) -> Iterator[Chat]:
    """A file's conversations, in order, a long one in several pieces. Facts are messages too.

    The whole file is checked before the first is given, so a damaged file raises InvalidInput and
    gives none. So does one with the facts of several users, unless `user` picks one.
    `conversation` names the facts, and the chats that have no name.
    """
    if not path.is_file():
        raise InvalidInput(f"{path} is not a file. Name a JSON, CSV or text file, or a zip.")
    if format not in (None, *_READERS):
        raise InvalidInput(f"format: must be one of {', '.join(_READERS)}")
    users: set[str | None] = set()

    def read(report: Callable[[int], None], skip: Callable[[Skip], None]) -> Iterator[Entry]:
        with file_errors("read", path), path.open("rb") as file:
            items = _READERS[format or _format(path, file)](file, str(path))
            for entry in entries(items, conversation or path.stem):
                if not file.closed:
                    report(file.tell())
                if isinstance(entry, Skip):
                    skip(entry)
                elif not entry.is_fact:
                    yield entry
                else:
                    users.add(entry.user)
                    if user in (None, entry.user):
                        yield replace(entry, conversation=conversation or entry.conversation)
                    else:
                        skip(Skip("other_user"))

    size, skips = path.stat().st_size, set[Skip]()
    checked = read(lambda done: on_progress("checking", done, size), skips.add)
    left = Counter(entry.conversation for entry in checked)
    _check_users(path, users, user)
    if not (left or skips):
        raise InvalidInput(f"{path} holds no messages or facts.")
    done, total = 0, left.total()
    on_progress("storing", done, total)
    for chat in _batches(read(lambda _: None, on_skip), left):
        yield replace(chat, done=(done := done + len(chat.messages), total))
    if any(left.values()):
        raise InvalidInput(f"{path} changed while it was being read. Import it again.")


def _format(path: Path, file: BufferedReader) -> Format:
    start = file.peek(1).removeprefix(BOM_UTF8).lstrip()
    is_json = start.startswith((b"{", b"[", *ZIP))
    return "json" if is_json else _SUFFIXES.get(path.suffix.lower(), "json")


def _check_users(path: Path, users: set[str | None], wanted: str | None) -> None:
    if wanted in users - {None} or (wanted is None and len(users) < 2):
        return
    names = sorted("no user" if user is None else repr(user) for user in users or [None])
    listed = ", ".join(names[:10]) + (f" and {len(names) - 10:,} more" if names[10:] else "")
    if wanted is not None:
        raise InvalidInput(f"{path} holds no facts of the user {wanted!r}, but of: {listed}.")
    raise InvalidInput(
        f"{path} holds the facts of several users: {listed}. Import each into a space of their "
        "own, by naming them as `user` (--user)."
    )


def _batches(found: Iterable[Entry], left: Counter[str]) -> Iterator[Chat]:
    """Cut only between two messages and two more, as it takes two to line up with the store."""
    unfinished: dict[str, Chat] = {}
    sizes: defaultdict[str, int] = defaultdict(int)
    held = 0

    def can_cut(name: str) -> bool:
        return len(unfinished[name].messages) > 1 and left[name] > 1

    for entry in found:
        name, message = entry.conversation, entry.message
        message = identified(message) if entry.is_fact and not message.id else message
        unfinished.setdefault(name, Chat(name)).messages.append(message)
        size = _MESSAGE_SIZE + len(str(message.content)) + len(str(message.metadata))
        left[name] -= 1
        sizes[name] += size
        held += size
        if not left[name] or (sizes[name] >= _BATCH_SIZE and can_cut(name)):
            held = max(0, held - sizes.pop(name))
            yield unfinished.pop(name)
        elif held >= _HELD_SIZE:
            held = 0
            for other in list(filter(can_cut, unfinished)):
                del sizes[other]
                yield unfinished.pop(other)


def identified(message: Message) -> Message:
    """The message under an id made of its text and date, for one that has none of its own."""
    # Masked first, or a card number could be guessed back from the digest.
    text = normalise(mask("\n".join(text or "" for _, text in message.passages()))[0])
    said = message.said_at.timestamp() if message.said_at else ""
    digest = hashlib.sha256(f"{message.role}\n{said}\n{text}".encode()).hexdigest()
    return message.model_copy(update={"id": digest[:32]})
