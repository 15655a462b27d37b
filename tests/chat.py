"""Shorthand for the tests' conversations."""

from datetime import UTC, datetime


def user(content, **more):
    return {"role": "user", "content": content, **more}


def assistant(content, **more):
    return {"role": "assistant", "content": content, **more}


def tool(content, **more):
    return {"role": "tool", "content": content, **more}


def on(month, day=1, year=2025):
    return datetime(year, month, day, 9, tzinfo=UTC)


def listed(space, **filters):
    """Every record that passes the filters, over all pages."""
    page = space.records(limit=1000, **filters)
    found = list(page.items)
    while page.cursor:
        page = space.records(limit=1000, cursor=page.cursor, **filters)
        found += page.items
    return found


def active(space, **filters):
    return {record.text for record in listed(space, state="active", **filters)}


def say(space, text, **more):
    """One sentence from a person, as its record."""
    conversation = more.pop("conversation", None)
    added = space.add_messages([user(text, **more)], conversation=conversation)
    [source] = added.messages[0].sources
    return source
