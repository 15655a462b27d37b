"""Reading chats from files."""

from rescind.api.formats.chats import Chat, read_chats

__all__ = ["Chat", "read_chats"]
