"""Deciding what in a chat is worth remembering."""
