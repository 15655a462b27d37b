"""The JSON values in a file or a zipped export, one at a time."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import ijson

from rescind.schema.errors import InvalidInput

MAX_DEPTH = 100
CHUNK = 1 << 20  # characters of one line that are parsed at once

# Large exports number their parts.
_EXPORTED = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json")
_UNZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


@dataclass(frozen=True)
class Item:
    """A value at the top level of a file or, where that is an array, one of its items."""

    value: Any
    where: str  # for error messages
    array: int  # which of the file's arrays holds it, or 0 for none


def read_items(path: Path, on_progress: Callable[[int], None]) -> Iterator[Item]:
    """The items of JSON or JSON Lines. Memory follows the largest item, not the file."""
    try:
        with path.open("rb") as file:
            is_zip = file.peek(2).startswith(b"PK")
            for item in _unzipped(file, str(path)) if is_zip else _items(file, str(path)):
                on_progress(file.tell())
                yield item
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None


def _unzipped(file: IO[bytes], name: str) -> Iterator[Item]:
    try:
        with zipfile.ZipFile(file) as archive:
            members = [member for member in archive.namelist() if _EXPORTED.fullmatch(member)]
            if not members:
                raise InvalidInput(
                    f"{name} holds no conversations.json, so it is not a ChatGPT export. "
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
    arrays = position = depth = 0
    is_in_array = False
    for line, event, value in _events(file, name):
        if depth == 0:
            if event == "start_array" and not is_in_array:
                is_in_array, arrays, position = True, arrays + 1, 0
                continue
            if event == "end_array":
                is_in_array = False
                continue
            position += 1
            where = f"{name}, line {line}" + (f", item {position}" if is_in_array else "")
            builder = ijson.ObjectBuilder()
        depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
        if depth > MAX_DEPTH:
            raise InvalidInput(f"{where}: nested more than {MAX_DEPTH} levels deep, as no chat is.")
        # ijson's own option for floats would refuse integers beyond 64 bits.
        builder.event(event, float(value) if isinstance(value, Decimal) else value)
        if depth == 0:
            yield Item(builder.value, where, arrays if is_in_array else 0)


def _events(file: IO[bytes], name: str) -> Iterator[tuple[int, str, Any]]:
    """The parser's events. It is fed by the line because it does not count lines itself."""
    text = io.TextIOWrapper(file, encoding="utf-8-sig")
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
    except (ArithmeticError, SystemError):  # how ijson's C code passes on Python's limits
        raise InvalidInput(f"{name}, line {line}: a number is too large. Quote it.") from None
    except ijson.JSONError as error:
        # Only the first line gives the cause. The others quote the file.
        report = error.args[0]
        report = report.decode(errors="replace") if isinstance(report, bytes) else report
        cause = report.partition("\n")[0].partition(": ")[2].rstrip(".")
        cause = "the file is cut short" if cause == "premature EOF" else cause
        raise InvalidInput(
            f"{name}, line {last_line}: not valid JSON ({cause}). "
            "Chats are read from JSON, JSON Lines or a ChatGPT export, in UTF-8."
        ) from None
