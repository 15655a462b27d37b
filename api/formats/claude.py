"""A conversation of a Claude export: a list of turns, which may name their parents."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from rescind.api.formats.fields import Skip, branch, newest_leaf
from rescind.schema.inputs import Name, Time

_UNSPOKEN = ("thinking", "redacted_thinking", "token_budget")


class _Attachment(BaseModel):
    extracted_content: str | None = None


class _Turn(BaseModel):
    uuid: Name | None = None
    parent_message_uuid: Name | None = None
    sender: str
    created_at: Time | None = None
    text: str | None = None
    content: list[dict[str, Any]] | str | None = None
    attachments: list[_Attachment] | None = None

    def parts(self) -> Iterator[Any]:
        """As Anthropic's API has them, so that tool results and files are not taken as said."""
        # Where there is `content`, `text` repeats it with the reasoning and placeholders mixed in.
        if self.content and isinstance(self.content, list):
            yield from (part for part in self.content if part.get("type") not in _UNSPOKEN)
        else:
            yield self.content or self.text
        for attachment in self.attachments or ():
            if text := attachment.extracted_content:
                yield {"type": "document", "source": {"type": "text", "data": text}}


class Exported(BaseModel):
    uuid: Name | None = None
    created_at: Time | None = None
    current_leaf_message_uuid: Name | None = None
    chat_messages: list[_Turn]

    def messages(self) -> Iterator[dict[str, Any] | Skip]:
        """What was said on the branch that the user ended on, in order."""
        turns = self._branch()
        yield from [Skip("other_branch")] * (len(self.chat_messages) - len(turns))
        said_at = self.created_at
        for turn in turns:
            said_at = turn.created_at or said_at
            parts = list(turn.parts())
            yield {"role": turn.sender, "content": parts, "id": turn.uuid, "said_at": said_at}

    def _branch(self) -> list[_Turn]:
        turns = {turn.uuid: turn for turn in self.chat_messages if turn.uuid}
        parents = {id: turn.parent_message_uuid for id, turn in turns.items()}
        # Older exports name no parents, and so cannot tell a retry from the next turn.
        if len(turns) < len(self.chat_messages) or not turns.keys() & parents.values():
            return self.chat_messages
        leaf = self.current_leaf_message_uuid
        if leaf not in turns:
            written = {
                id: t.created_at.timestamp() if t.created_at else 0 for id, t in turns.items()
            }
            leaf = newest_leaf(parents, written)
        return [turns[id] for id in branch(parents, leaf)]
