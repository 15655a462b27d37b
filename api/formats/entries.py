"""Telling what each item of a file is by its content, and reading it as messages or facts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from rescind.api.formats import chatgpt, claude, facts
from rescind.api.formats.fields import Entry, Skip, known_fields
from rescind.api.formats.stream import Item
from rescind.schema.errors import InvalidInput, LimitExceeded, invalid
from rescind.schema.inputs import Message, Name, Role

# A speaker who is none of these is a person, by name.
ROLE_OF_SPEAKER = {
    **{role: role for role in get_args(Role)},
    **dict.fromkeys(("ai", "bot", "chatbot", "model", "gpt", "chatgpt"), "assistant"),
    "human": "user",
    "function": "tool",
}

_NAME = TypeAdapter[str](Name)
_SPOKEN = {"role", "speaker", "content"}


def entries(items: Iterable[Item], stem: str) -> Iterator[Entry | Skip]:
    """Conversations without a name are called STEM, STEM-2 and so on."""
    numbers: dict[tuple[str, int], int] = {}
    unowned = False  # whether the listing being read has had a fact without a user

    def unnamed(group: tuple[str, int]) -> str:
        # The first keeps the bare stem, so that its name lasts when the file grows.
        number = numbers.setdefault(group, len(numbers) + 1)
        return stem if number == 1 else f"{stem}-{number}"

    for index, item in enumerate(items):
        with _blaming(item.where):
            found = _listing(item.value, unowned) if item.is_listing else _facts(item)
            chat = _chat(item.value) if found is None else None
        unowned = item.listing is not None and not known_fields(item.listing).get("user")
        if found is not None:
            yield from found
        elif chat is None:
            yield _said(item.value, item.where, partial(unnamed, ("array", item.array)))
        else:
            name, members = chat
            default = partial(unnamed, ("item", index))
            for position, given in enumerate(members, 1):
                where = f"{item.where}, message {position}"
                yield given if isinstance(given, Skip) else _said(given, where, default, name)


def _listing(rest: dict[str, Any], came_late: bool) -> list[Entry | Skip]:
    """What is left of a listing once its items have been read."""
    fields = known_fields(rest)
    if fields.keys() & {*_SPOKEN, "messages"}:
        raise InvalidInput("`results` or `memories` stands beside messages. Remove one of them")
    if came_late and fields.get("user"):
        raise InvalidInput("`user_id` follows the memories. Put it before them, or in each")
    relations = rest.get("relations")
    return [Skip("relation")] * len(relations) if isinstance(relations, list) else []


def _facts(item: Item) -> list[Entry | Skip] | None:
    given = {"fact": item.value} if isinstance(item.value, str) else item.value
    if not isinstance(given, dict) or given.keys() & {"mapping", "chat_messages", "messages"}:
        return None
    if facts.is_mcp(given):
        return list(facts.mcp(given))
    return list(facts.fact(given, item.listing)) if facts.is_fact(known_fields(given)) else None


def _chat(value: Any) -> tuple[str | None, list[Any]] | None:
    """The name and the messages of a conversation, and None for a single message."""
    if isinstance(value, list):
        return None, value
    if isinstance(value, dict):
        if "mapping" in value:
            tree = chatgpt.Exported.model_validate(value)
            return tree.conversation_id or tree.id, list(tree.messages())
        if "chat_messages" in value:
            turns = claude.Exported.model_validate(value)
            return turns.uuid, list(turns.messages())
        fields = known_fields(value)
        if "messages" in fields:
            if not isinstance(fields["messages"], list):
                raise InvalidInput("`messages` must be an array")
            name = _conversation(fields.get("conversation")) or _conversation(fields.get("id"))
            return name, fields["messages"]
        if fields.keys() & _SPOKEN:
            return None
    raise InvalidInput(
        "expected a message (an object with `role` and `content`), an object with `messages`, "
        "a conversation of a ChatGPT or Claude export, or a fact of Mem0 or the MCP memory server"
    )


def _said(
    given: Any, where: str, unnamed: Callable[[], str], name: str | None = None
) -> Entry | Skip:
    with _blaming(where):
        if not isinstance(given, dict | str):
            raise InvalidInput("a message must be an object with `role` and `content`")
        given = {"role": "user", "content": given} if isinstance(given, str) else given
        fields = known_fields(given)
        conversation = _conversation(fields.get("conversation")) or name or unnamed()
        try:
            message = _message(fields)
        except LimitExceeded:
            # One huge attachment must not keep a whole export out.
            return Skip("too_large")
    if message.role == "system":
        return Skip("system")
    if not any(text and text.strip() for _, text in message.passages()):
        return Skip("no_text")
    return Entry(conversation, message)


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
        is_date = any(problem["type"].startswith("datetime") for problem in error.errors())
        hint = ". Write dates as 2025-03-12 or 2025-03-12T09:30Z." if is_date else ""
        raise InvalidInput(f"{where}: {invalid(error)}{hint}") from None
    except (InvalidInput, LimitExceeded) as error:
        raise InvalidInput(f"{where}: {error}") from None
