"""What is about to be stored: masked, split and checked, before any transaction begins."""

from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from rescind.language.filler import is_filler
from rescind.language.secrets import mask
from rescind.language.sentences import split
from rescind.schema import limits
from rescind.schema.errors import InvalidInput
from rescind.schema.inputs import Fields, Message
from rescind.schema.records import Origin


@dataclass(frozen=True)
class Sentence:
    text: str
    role: str
    filler: bool


@dataclass(frozen=True)
class Turn:
    """A message as its sentences. `index` is its number in the call."""

    index: int
    message: Message
    sentences: list[Sentence]
    metadata: JsonValue
    masked: list[str]
    other_parts: int

    @property
    def weighty(self) -> bool:
        return not all(sentence.filler for sentence in self.sentences)


@dataclass(frozen=True)
class Draft:
    """A memory's text and the fields given for it."""

    text: str
    origin: Origin
    fields: dict[str, Any]
    masked: list[str]


def _masked(value: Any, kinds: list[str]) -> Any:
    """A JSON value with its secrets masked. Their kinds are added to `kinds`."""
    if isinstance(value, dict):
        return {name: _masked(item, kinds) for name, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, kinds) for item in value]
    if not isinstance(value, str):
        return value
    text, found = mask(value)
    kinds += [kind for kind in found if kind not in kinds]
    return text if found else value


def turns(messages: list[Message], metadata: JsonValue) -> list[Turn]:
    """One turn for each message. A message's own metadata stands in for that of the call."""
    passages = [[] if m.role == "system" else m.passages() for m in messages]
    size = sum(len(text or "") for parts in passages for _, text in parts)
    limits.within(size, limits.CALL_CHARS, "Characters in one call")
    shared_kinds: list[str] = []
    shared = _masked(metadata, shared_kinds)
    made, count = [], 0
    for index, (message, parts) in enumerate(zip(messages, passages, strict=True)):
        kinds = [*shared_kinds] if message.metadata is None else []
        own = shared if message.metadata is None else _masked(message.metadata, kinds)
        texts = [(role, s) for role, text in parts if text for s in split(_masked(text, kinds))]
        limits.within(count := count + len(texts), limits.CALL_SENTENCES, "Sentences in one call")
        sentences = [Sentence(text, role, is_filler(text)) for role, text in texts]
        others = sum(text is None for _, text in parts)
        made.append(Turn(index, message, sentences, own, kinds, others))
    return made


def draft(text: str, origin: Origin, fields: Fields) -> Draft:
    if fields.get("is_instruction") and origin != Origin.STATED:
        raise InvalidInput(
            f"is_instruction: only what is stated can instruct, not what is {origin}"
        )
    kinds: list[str] = []
    given = {name: _masked(value, kinds) for name, value in fields.items() if value is not None}
    return Draft(_masked(text.strip(), kinds), origin, given, kinds)
