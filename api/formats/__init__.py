"""Reading chats and facts from files."""

from rescind.api.formats.chats import Chat, Format, OnProgress, read_chats
from rescind.api.formats.fields import Skip

__all__ = ["Chat", "Format", "OnProgress", "Skip", "read_chats"]
