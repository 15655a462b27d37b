"""A conversation of a ChatGPT export: a tree of nodes, of which the user saw one branch."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from rescind.api.formats.fields import Skip, branch, newest_leaf
from rescind.schema.inputs import Name, Time

# Custom instructions, ChatGPT's own memory, and reasoning.
_UNSPOKEN = {"user_editable_context", "model_editable_context", "thoughts", "reasoning_recap"}

# Markup is U+E200, a kind, fields that each follow U+E202, and U+E201. Most of it cites a source,
# but an entity stands for its name: ["city", "Porto", ...].
_ENTITY = re.compile(
    r'\ue200\w*entity\ue202\["[^"\ue200]*", ?"([^"\ue200]*)"[^\ue200\ue201]*\ue201'
)
_CITATION = re.compile(r" ?(?:\ue200[^\ue200\ue201]*\ue201|【[\d:]+†[^【】]*】)|[\ue200-\ue206]")


class _Author(BaseModel):
    role: str
    name: str | None = None


class _Content(BaseModel):
    content_type: str = "text"
    parts: list[Any] | None = None
    text: str | None = None  # code, its output, and quoted pages
    result: str | None = None  # browsing

    def texts(self) -> Iterator[str]:
        for part in (*(self.parts or ()), self.text, self.result):
            # Of the parts that are objects, transcriptions have a text and images have none.
            text = part.get("text") if isinstance(part, dict) else part
            if isinstance(text, str) and text.strip():
                yield text

    def has_media(self) -> bool:
        return any(isinstance(part, dict) and not part.get("text") for part in self.parts or ())


class _Turn(BaseModel):
    id: Name | None = None
    author: _Author
    create_time: Time | None = None
    content: _Content | None = None
    metadata: dict[str, Any] | None = None
    recipient: str | None = None
    channel: str | None = None

    def is_hidden(self) -> bool:
        metadata = self.metadata or {}
        is_tool_call = self.author.role == "assistant" and self.recipient not in (None, "all")
        return bool(
            (self.content and self.content.content_type in _UNSPOKEN)
            or self.channel == "analysis"
            or is_tool_call
            or metadata.get("is_visually_hidden_from_conversation")
            or metadata.get("is_user_system_message")
        )

    def text(self) -> str:
        text = "\n\n".join(self.content.texts()) if self.content else ""
        return text if self.author.role == "user" else _CITATION.sub("", _ENTITY.sub(r"\1", text))


class _Node(BaseModel):
    parent: Name | None = None
    message: _Turn | None = None

    def written(self) -> float:
        time = self.message.create_time if self.message else None
        return time.timestamp() if time else 0


class Exported(BaseModel):
    conversation_id: Name | None = None
    id: Name | None = None
    create_time: Time | None = None
    current_node: Name | None = None
    mapping: dict[str, _Node]

    def messages(self) -> Iterator[dict[str, Any] | Skip]:
        """What was said and shown on the branch that the user ended on, in order."""
        keys = self._branch()
        others = (self.mapping[key] for key in self.mapping.keys() - keys)
        yield from (Skip("other_branch") for node in others if node.message)
        said_at = self.create_time
        for key in keys:
            if not (turn := self.mapping[key].message):
                continue
            if turn.is_hidden():
                yield Skip("hidden")
                continue
            # An undated turn is better placed by the one before it than by the day of import.
            if turn.create_time and turn.create_time.timestamp():
                said_at = turn.create_time
            if turn.content and turn.content.has_media() and turn.text().strip():
                yield Skip("not_text", partly=True)
            yield {
                "role": turn.author.role,
                "content": turn.text(),
                "name": turn.author.name,
                "id": turn.id or key,
                "said_at": said_at,
            }

    def _branch(self) -> list[str]:
        parents = {key: node.parent for key, node in self.mapping.items()}
        leaf = self.current_node
        if leaf not in parents:
            leaf = newest_leaf(parents, {key: node.written() for key, node in self.mapping.items()})
        return list(branch(parents, leaf))
