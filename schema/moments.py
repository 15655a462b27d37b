"""Ids and places: where things stand in time, as strings that sort."""

import secrets
import threading
import time
from datetime import UTC, datetime

# The vector index never finds a node that lacks a filter property, so open ends have values.
BEGINNING = "0001-01-01T00:00:00.000000Z"
END = "9999-12-31T00:00:00.000000Z"

_lock = threading.Lock()
_last = 0


def new_id(after: str = "0") -> str:
    """A random id that sorts after all that this process has made, and after the id given."""
    global _last
    with _lock:
        _last = max(_last + 1, time.time_ns() // 1000)
        tick = max(_last, int(after[:13], 16) + 1)
    return f"{tick:013x}{secrets.randbits(44):011x}"


def stamp(time: datetime) -> str:
    """The time in UTC, at a fixed width."""
    return time.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"


def place(time: datetime, id: str) -> str:
    """A position on the timeline. The id orders things that happen at the same time."""
    return f"{stamp(time)}/{id}"


def time_of(place: str) -> str:
    return place.partition("/")[0]
