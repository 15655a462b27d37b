"""The JSON values in a file or a zipped export, one at a time."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from io import BufferedReader, TextIOWrapper
from itertools import chain
from typing import IO, Any

import ijson

from rescind.api.formats.fields import known_fields
from rescind.schema.errors import InvalidInput

MAX_DEPTH = 100
CHUNK = 1 << 18  # characters of one line that are parsed at once
ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # with files, and empty

_Event = tuple[int, str, Any]  # the line, and ijson's event and value

# Large exports number their parts.
_EXPORTED = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json")
_UNZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


@dataclass(frozen=True)
class Item:
    """A value at the top level of a file or, where that is an array, one of its items.

    A listing, as in {"results": [...]}, gives its items first, with its fields so far as their
    `listing`, and then itself without them, with `is_listing`.
    """

    value: Any
    where: str  # for error messages
    array: int = 0  # which of the file's arrays holds it, or 0 for none
    listing: dict[str, Any] | None = None
    is_listing: bool = False


def json_items(file: BufferedReader, name: str) -> Iterator[Item]:
    """The items of JSON, JSON Lines or a zip. Memory follows the largest item, not the file."""
    return _unzipped(file, name) if file.peek(4).startswith(ZIP) else _items(file, name)


def _unzipped(file: IO[bytes], name: str) -> Iterator[Item]:
    try:
        with zipfile.ZipFile(file) as archive:
            members = [member for member in archive.namelist() if _EXPORTED.fullmatch(member)]
            if not members:
                raise InvalidInput(
                    f"{name} holds no conversations.json, so it is not a ChatGPT or Claude export. "
                    "Unzip it and import the file with the messages."
                )
            for member in members:
                with archive.open(member) as unzipped:
                    yield from _items(unzipped, f"{name} ({member})")
    except _UNZIP_ERRORS:
        raise InvalidInput(
            f"{name} is a zip file that is damaged, cut short or encrypted. "
            "Download it again, or unzip it yourself and import conversations.json."
        ) from None


def _items(file: IO[bytes], name: str) -> Iterator[Item]:
    events, arrays = _events(file, name), 0
    for first in events:
        if first[1] == "start_array":
            arrays += 1
            for member, where in _members(events, name):
                yield from _value(member, events, name, Item(None, where, arrays))
        else:
            yield from _value(first, events, name, Item(None, f"{name}, line {first[0]}"))


def _members(events: Iterator[_Event], name: str) -> Iterator[tuple[_Event, str]]:
    """The first event of each item of the array just opened. The caller takes the others."""
    for position, first in enumerate(events, 1):
        if first[1] == "end_array":
            return
        yield first, f"{name}, line {first[0]}, item {position}"


def _value(first: _Event, events: Iterator[_Event], name: str, item: Item) -> Iterator[Item]:
    """Fill in `item` with the value that begins with `first`."""
    builder, depth, key = ijson.ObjectBuilder(), 0, None
    for _, event, value in chain([first], events):
        if depth == 1 and event == "start_array" and _is_listing(key, builder.value, item):
            for member, where in _members(events, name):
                yield from _value(member, events, name, Item(None, where, listing=builder.value))
            item = replace(item, is_listing=True)
            continue
        key = value if event == "map_key" else None
        depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
        if depth > MAX_DEPTH:
            raise InvalidInput(f"{item.where}: nested more than {MAX_DEPTH} levels deep.")
        # ijson's own option for floats would refuse integers beyond 64 bits.
        builder.event(event, float(value) if isinstance(value, Decimal) else value)
        if depth == 0:
            yield replace(item, value=builder.value)
            return


def _is_listing(key: str | None, so_far: Any, item: Item) -> bool:
    return (
        key in ("results", "memories")
        and item.listing is None
        and not known_fields(so_far).keys() & {"role", "speaker", "content", "messages", "memory"}
    )


def _events(file: IO[bytes], name: str) -> Iterator[_Event]:
    """The parser's events. It is fed by the line because it does not count lines itself."""
    text = TextIOWrapper(file, encoding="utf-8-sig")
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    line = last_line = 1
    is_empty = True
    try:
        while chunk := text.readline(CHUNK):
            if not chunk.isspace():
                is_empty, last_line = False, line
            parser.send(chunk.encode())
            yield from ((line, event, value) for event, value in events)
            events.clear()
            line += chunk.endswith("\n")
        if is_empty:
            parser.send(b"[]")  # closing a parser that has seen nothing is an error
        parser.close()
        yield from ((line, event, value) for event, value in events)
    except UnicodeDecodeError:
        raise InvalidInput(
            f"{name} is not UTF-8 text, or escapes half a character. Save it as UTF-8 JSON."
        ) from None
    except ArithmeticError, SystemError:  # how ijson's C code passes on Python's limits
        raise InvalidInput(f"{name}, line {line}: a number is too large. Quote it.") from None
    except ijson.JSONError as error:
        # Only the first line gives the cause. The others quote the file.
        report = error.args[0]
        report = report.decode(errors="replace") if isinstance(report, bytes) else report
        cause = report.partition("\n")[0].partition(": ")[2].rstrip(".")
        cause = "the file is cut short" if cause == "premature EOF" else cause
        raise InvalidInput(
            f"{name}, line {last_line}: not valid JSON ({cause}). "
            "Save it as UTF-8 JSON or, if it is CSV or plain text, give that as its format."
        ) from None
