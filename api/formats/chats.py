"""Chats in a file: telling its kind by its content, and grouping its messages."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from rescind.api.formats.chatgpt import Exported
from rescind.api.formats.stream import Item, read_items
from rescind.schema.errors import InvalidInput, LimitExceeded, invalid
from rescind.schema.inputs import Message, Name, Role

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
}  # fmt: skip

# A speaker who is none of these is a person, by name.
ROLE_OF_SPEAKER = {
    **{role: role for role in get_args(Role)},
    **dict.fromkeys(("ai", "bot", "chatbot", "model", "gpt", "chatgpt"), "assistant"),
    "human": "user",
    "function": "tool",
}

_NO_SEPARATORS = str.maketrans("", "", "_- ")
_NAME = TypeAdapter[str](Name)


@dataclass(frozen=True)
class Chat:
    conversation: str
    messages: list[Message]


def read_chats(path: Path, on_progress: Callable[[int], None] | None = None) -> Iterator[Chat]:
    """Each conversation in a file of messages or a ChatGPT export, once, with all its messages.

    The whole file is checked before the first one is given, so a damaged file raises InvalidInput
    and gives none. Only unfinished conversations are held in memory. `on_progress` gets the number
    of bytes read so far. Conversations without a name are called STEM, STEM-2 and so on.
    """
    if not path.is_file():
        raise InvalidInput(f"{path} is not a file. Name a JSON or JSON Lines file, or a zip.")
    left = Counter(conversation for conversation, _ in _messages(path, lambda _: None))
    if not left:
        raise InvalidInput(f"{path} holds no messages.")
    report = on_progress or (lambda _: None)
    unfinished: defaultdict[str, list[Message]] = defaultdict(list)
    for conversation, message in _messages(path, report):
        unfinished[conversation].append(message)
        left[conversation] -= 1
        if not left[conversation]:
            yield Chat(conversation, unfinished.pop(conversation))
    if any(left.values()):
        raise InvalidInput(f"{path} changed while it was being read. Import it again.")
    report(path.stat().st_size)


def _messages(path: Path, report: Callable[[int], None]) -> Iterator[tuple[str, Message]]:
    unnamed: dict[tuple[str, int], int] = {}
    for index, item in enumerate(read_items(path, report)):
        with _blaming(item.where):
            named, members = _unpack(item)
        group = ("array", item.array) if members is None else ("item", index)
        for position, given in enumerate([item.value] if members is None else members, 1):
            with _blaming(item.where + ("" if members is None else f", message {position}")):
                fields = _fields(given if isinstance(given, dict) else _bare(given))
                conversation = _conversation(fields.get("conversation")) or named
                message = _message(fields)
            if conversation is None:
                # The first keeps the bare stem, so that its name lasts when the file grows.
                number = unnamed.setdefault(group, len(unnamed) + 1)
                conversation = path.stem if number == 1 else f"{path.stem}-{number}"
            yield conversation, message


def _unpack(item: Item) -> tuple[str | None, list[Any] | None]:
    """The name and the messages of an item that is a conversation, and neither for a message."""
    if isinstance(item.value, list):
        return None, item.value
    if isinstance(item.value, dict):
        if "mapping" in item.value:
            exported = Exported.model_validate(item.value)
            return exported.conversation_id or exported.id, list(exported.messages())
        fields = _fields(item.value)
        if "messages" in fields:
            if not isinstance(fields["messages"], list):
                raise InvalidInput("`messages` must be an array")
            name = _conversation(fields.get("conversation")) or _conversation(fields.get("id"))
            return name, fields["messages"]
        if fields.keys() & {"role", "speaker", "content"}:
            return None, None
    raise InvalidInput(
        "expected a message (an object with `role` and `content`), "
        "an object with `messages`, or a conversation of a ChatGPT export"
    )


def _fields(given: dict[str, Any]) -> dict[str, Any]:
    """The known fields under our names. An empty spelling gives way to a filled one."""
    plain = {key.lower().translate(_NO_SEPARATORS): value for key, value in given.items()}
    return {
        field: next((value for value in values if value not in (None, "")), None)
        for field, spellings in SPELLINGS.items()
        if (values := [plain[spelling] for spelling in spellings if spelling in plain])
    }


def _bare(given: Any) -> dict[str, Any]:
    if not isinstance(given, str):
        raise InvalidInput("a message must be an object with `role` and `content`")
    return {"role": "user", "content": given}


def _conversation(given: Any) -> str | None:
    try:
        return None if given is None else _NAME.validate_python(given)
    except ValidationError as error:
        raise invalid(error, "conversation") from None


def _message(fields: dict[str, Any]) -> Message:
    # Were it let through, text under a spelling that we do not know would be lost in silence.
    if not fields.keys() & {"content", "calls"}:
        raise InvalidInput("the message has no `content`")
    if isinstance(speaker := fields.get("speaker"), str):
        role = ROLE_OF_SPEAKER.get(speaker.strip().lower())
        fields["role"] = fields.get("role") or role or "user"
        fields["name"] = fields.get("name") or (None if role else speaker)
    return Message.model_validate(fields)


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise InvalidInput(f"{where}: {invalid(error)}") from None
    except (InvalidInput, LimitExceeded) as error:
        raise InvalidInput(f"{where}: {error}") from None
