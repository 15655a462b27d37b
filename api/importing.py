"""Importing a file of chats or facts. While one batch is written, the next is embedded."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from rescind.api.formats.chats import Chat, Format, OnProgress, identified, read_chats
from rescind.api.formats.fields import Skip
from rescind.schema.errors import LimitExceeded
from rescind.schema.records import Frozen
from rescind.schema.results import Added

if TYPE_CHECKING:
    from rescind.api.space import Space

_Batch = tuple[Chat, Callable[[], Added]]

REASONS = {
    "system": "System prompts are not stored.",
    "hidden": "The user was not shown it: reasoning, a tool call or custom instructions.",
    "other_branch": "It is not on the branch that the user ended on.",
    "no_text": "It has no text.",
    "empty": "It has no sentence.",
    "not_text": "Images, tool calls and the like are not stored.",
    "too_large": "It is past the limits of one message.",
    "other_user": "It belongs to another user.",
    "expired": "It has expired.",
    "expiry": "Its expiry date is kept as metadata only: the fact will not expire.",
    "relation": "The relations of Mem0's graph are not read.",
    "forgotten": "It was forgotten. Pass allow_forgotten=True to store it again.",
    "used_forgotten": "It was written with a record that has been forgotten.",
    "erased": "It predates the space's erasure. Pass allow_forgotten=True to store it.",
    "suppressed": "This space suppresses it.",
}


class Imported(Frozen):
    """Counts of messages, each fact being one. Reasons are the keys of `REASONS`.

    Every message of the file is `stored`, a duplicate or `skipped`. Those in `partly_skipped`
    are among the first two. `masked` counts the stored ones that held a secret.
    """

    conversations: int
    stored: int
    duplicates: int
    memories: int
    masked: int
    skipped: dict[str, int]
    partly_skipped: dict[str, int]


def import_file(
    space: "Space",
    path: Path | str,
    on_progress: OnProgress | None = None,
    *,
    format: Format | None = None,
    user: str | None = None,
    conversation: str | None = None,
    extract: bool = True,
    allow_forgotten: bool = False,
) -> Imported:
    """Store a file's chats or facts. A damaged file stores nothing.

    It can be interrupted and run again: nothing is doubled, and what was forgotten stays out.
    """
    counts, skips, conversations = Counter[str](), Counter[Skip](), set[str]()

    def prepare(chat: Chat) -> list[_Batch]:
        messages = chat.messages
        # Alone, a message with neither an id nor a date would be stored every time.
        if len(messages) == 1 and not (messages[0].id or messages[0].said_at):
            messages = [identified(messages[0])]
        options = {"extract": extract, "allow_forgotten": allow_forgotten}
        try:
            return [(chat, space._prepare(messages, conversation=chat.conversation, **options))]
        except LimitExceeded:  # too many sentences, which only splitting them can tell
            return split(chat)

    def split(chat: Chat) -> list[_Batch]:
        if len(chat.messages) == 1:
            skips[Skip("too_large")] += 1
            return []
        return [one for alone in chat.messages for one in prepare(Chat(chat.conversation, [alone]))]

    def store(batches: list[_Batch]) -> None:
        for chat, add in batches:
            try:
                _count(add(), counts, skips)
            except LimitExceeded:  # a remote space tells only now
                store(split(chat))

    report = on_progress or (lambda *_: None)
    chats = read_chats(
        Path(path),
        report,
        lambda skip: skips.update([skip]),
        format=format,
        user=user,
        conversation=conversation,
    )
    with ThreadPoolExecutor(1) as ahead:
        for chat, batches in ahead.map(lambda chat: (chat, prepare(chat)), chats, buffersize=1):
            conversations.add(chat.conversation)
            store(batches)
            report("storing", *chat.done)
    return Imported(
        conversations=len(conversations),
        stored=counts["stored"],
        duplicates=counts["duplicate"],
        memories=counts["memories"],
        masked=counts["masked"],
        skipped={skip.reason: n for skip, n in skips.most_common() if not skip.partly},
        partly_skipped={skip.reason: n for skip, n in skips.most_common() if skip.partly},
    )


def _count(added: Added, counts: Counter[str], skips: Counter[Skip]) -> None:
    counts.update(message.outcome for message in added.messages)
    counts["memories"] += len(added.memories)
    counts["masked"] += sum(m.outcome == "stored" and bool(m.masked) for m in added.messages)
    # A skipped message counts once, under the reason that is not about its images.
    why: dict[int, str] = {}
    for skipped in added.skipped:
        if added.messages[skipped.index].outcome != "skipped":
            skips[Skip(skipped.reason.value, partly=True)] += 1
        elif why.get(skipped.index, "not_text") == "not_text":
            why[skipped.index] = skipped.reason.value
    skips.update(map(Skip, why.values()))
