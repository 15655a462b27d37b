"""What callers may pass, checked once for every way in."""

import json
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta, timezone
from functools import cache, wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypedDict

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    model_validator,
    validate_call,
    with_config,
)

from rescind.schema import limits
from rescind.schema.errors import invalid
from rescind.schema.records import Category


def _storable(text: str, limit: int, what: str) -> str:
    limits.within(len(text), limit, f"Characters in {what}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("holds a lone surrogate, which is not valid Unicode") from None
    return text


def _sized(limit: int, what: str) -> AfterValidator:
    return AfterValidator(lambda text: _storable(text, limit, what))


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def _at_most(limit: int, what: str) -> BeforeValidator:
    def check(items: Any) -> Any:
        if isinstance(items, list | tuple | set):
            limits.within(len(items), limit, what)
        return items

    return BeforeValidator(check)


def _unambiguous(given: Any) -> Any:
    if isinstance(given, datetime) and given.utcoffset() is None:
        raise ValueError("needs a time zone, as in datetime.now(UTC)")
    whole = str(given).partition(".")[0] if type(given) in (str, int, float) else ""
    if len(whole) <= 8 and whole.isdecimal():
        raise ValueError("could be a date or a count of seconds; write it as 2025-03-12")
    return given


def _fixed_offset(time: datetime) -> datetime:
    """Text that names no zone is UTC. Of a zone, the offset at that moment is kept."""
    if not 1000 <= time.year < 9999:
        raise ValueError("the year must be from 1000 to 9998")
    offset = time.utcoffset()
    if offset is None:
        return time.replace(tzinfo=UTC)
    minutes = round(offset / timedelta(minutes=1))
    if abs(minutes) > 18 * 60:
        raise ValueError("the offset from UTC must be at most 18 hours")
    return time.astimezone(timezone(timedelta(minutes=minutes)))


def _small_json(value: Any) -> Any:
    # Level by level, so that neither deep nor circular data can exhaust the stack.
    level, depth, items = [value], 0, 0
    while containers := [item for item in level if isinstance(item, dict | list | tuple)]:
        depth, items = depth + 1, items + sum(map(len, containers))
        limits.within(depth, limits.METADATA_DEPTH, "Levels of nesting in metadata")
        limits.within(items, limits.METADATA_CHARS, "Items in metadata")
        level = [x for c in containers for x in (c.values() if isinstance(c, dict) else c)]
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except TypeError, ValueError:
        raise ValueError("must be JSON: objects, lists, text, finite numbers or null") from None
    _storable(text, limits.METADATA_CHARS, "metadata")
    return value


def _number_as_text(given: Any) -> Any:
    if type(given) is float and given.is_integer():
        given = int(given)
    return str(given) if type(given) in (int, float) else given


Name = Annotated[
    str, Field(min_length=1), _sized(limits.NAME_CHARS, "a name"), BeforeValidator(_number_as_text)
]
Value = Annotated[Name, AfterValidator(_not_blank)]
Text = Annotated[str, _sized(limits.MEMORY_CHARS, "a memory"), AfterValidator(_not_blank)]
Query = Annotated[str, _sized(limits.QUERY_CHARS, "a query")]
Time = Annotated[datetime, BeforeValidator(_unambiguous), AfterValidator(_fixed_offset)]
Metadata = Annotated[JsonValue, BeforeValidator(_small_json)]
Where = Annotated[dict[str, JsonValue], BeforeValidator(_small_json)]
Ids = Annotated[list[Name], _at_most(limits.CALL_IDS, "Ids in one call")]
Inputs = Annotated[Ids, Field(min_length=1)]
Values = Annotated[
    list[Value],
    Field(min_length=1),
    _at_most(limits.CALL_IDS, "Values in one call"),
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]
Budget = Annotated[int, Field(ge=0)]
Limit = Annotated[int, Field(ge=1, le=limits.RECALL_ITEMS)]
Claims = Annotated[list[tuple[Text, Inputs]], _at_most(limits.SUMMARY_CLAIMS, "Claims")]


@with_config(ConfigDict(extra="forbid"))
class Fields(TypedDict, total=False):
    """What a memory may carry besides its text and origin. None is the same as not given."""

    category: Category | None
    is_instruction: bool | None
    scope: Name | None
    subject: Value | None
    key: Value | None
    value: Value | None
    said_at: Time | None
    valid_to: Time | None
    expires_at: Time | None
    verify_after: Time | None
    confidence: Annotated[float, Field(ge=0, le=1)] | None
    importance: Annotated[float, Field(ge=0, le=10)] | None
    pinned: bool | None
    metadata: Metadata


Role = Literal["user", "assistant", "tool", "document", "system"]
_ROLE_ALIASES = {
    "human": "user",
    "ai": "assistant",
    "model": "assistant",
    "function": "tool",
    "developer": "system",
}


def _role(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    role = given.strip().lower()
    return _ROLE_ALIASES.get(role, role)


def _passages(content: Any, role: str, depth: int = 0) -> Iterator[tuple[str, str | None]]:
    limits.within(depth, limits.METADATA_DEPTH, "Levels of nesting in a message")
    if isinstance(content, BaseModel):
        content = content.model_dump()
    if isinstance(content, str):
        yield role, content
    elif isinstance(content, list | tuple):
        for part in content:
            yield from _passages(part, role, depth + 1)
    elif isinstance(content, dict):
        kind = str(content.get("type"))
        source = content.get("source")
        if kind.endswith("tool_result"):
            yield from _passages(content.get("content"), "tool", depth + 1)
        elif kind == "document" and isinstance(source, dict) and source.get("type") == "text":
            yield from _passages(source.get("data"), "document", depth + 1)
        elif isinstance(content.get("text"), str) and kind not in ("thinking", "reasoning"):
            yield role, content["text"]
        else:
            yield role, None
    elif content is not None:
        raise ValueError("content must be text, a list of parts, or null")


class Message(BaseModel):
    """One turn. Fields that mean nothing here, such as `tool_calls`, are passed over."""

    model_config = ConfigDict(frozen=True, from_attributes=True)

    role: Annotated[Role, BeforeValidator(_role)]
    content: str | list[Any] | None = None
    name: Annotated[Name | None, BeforeValidator(lambda given: given or None)] = None
    id: Name | None = None
    said_at: Time | None = None
    recalled: Ids | None = None
    metadata: Metadata = None

    @model_validator(mode="before")
    @classmethod
    def _without_role(cls, given: Any) -> Any:
        """Bare text is a user's. OpenAI's Responses give calls, results and reasoning no role."""
        if isinstance(given, str):
            return {"role": "user", "content": given}
        fields = dict(given) if isinstance(given, BaseModel) else given
        if isinstance(fields, dict) and "role" not in fields:
            kind = str(fields.get("type"))
            if kind.endswith("_call_output"):
                output = fields.get("output")
                return {"role": "tool", "content": [output] if output else None}
            if kind == "reasoning" or kind.endswith("_call"):
                return {"role": "assistant", "content": [{"type": kind}]}
        return given

    @model_validator(mode="after")
    def _fits(self) -> Message:
        text = "".join(text for _, text in self.passages() if text)
        _storable(text, limits.MESSAGE_CHARS, "a message")
        return self

    def passages(self) -> list[tuple[str, str | None]]:
        """Each part's role and text; None for an image or the like.

        A tool result or a document keeps its own role inside a user's message.
        """
        return list(_passages(self.content, self.role))


if TYPE_CHECKING:
    Messages = Any  # A caller gives text, dicts or an SDK's objects, alone or in a list.
else:
    Messages = Annotated[
        list[Message],
        _at_most(limits.CALL_MESSAGES, "Messages in one call"),
        BeforeValidator(lambda one: [one] if isinstance(one, str | dict | BaseModel) else one),
    ]


def checked[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Validate a function's arguments against its annotations, raising InvalidInput."""
    # Built at the first call, since a short command uses one verb of many.
    validated = cache(lambda: validate_call(function))

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return validated()(*args, **kwargs)
        except ValidationError as error:
            raise invalid(error) from None

    return call
