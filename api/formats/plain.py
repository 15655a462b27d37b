"""CSV and plain text, as the same items that JSON gives."""

import csv
import re
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import islice
from typing import IO

from rescind.api.formats.fields import known_fields
from rescind.api.formats.stream import Item
from rescind.schema import limits
from rescind.schema.errors import InvalidInput

_TEXTS = {"fact", "memory", "content"}
_TITLE_LINES = 20
_BULLET = re.compile(r"(?:[-*+•–]|\d{1,3}[.)])\s+")
_RULE = re.compile(r"[-=*_ ]*|```\w*")  # nothing, a line across, or a code fence
_SERIAL = re.compile(r"\d{5}\.\d+")  # a spreadsheet's days, which would pass for seconds
_HEADING = re.compile(r"(#{1,6})\s+(.*)")


def _lines(file: IO[bytes], name: str) -> Iterator[str]:
    text = TextIOWrapper(file, encoding="utf-8-sig")
    try:
        for number, line in enumerate(iter(lambda: text.readline(limits.CALL_CHARS), ""), 1):
            if "\0" in line:
                raise UnicodeError
            if len(line) == limits.CALL_CHARS:
                raise InvalidInput(f"{name}, line {number}: over {len(line):,} characters long.")
            yield line
    except UnicodeError:
        raise InvalidInput(f"{name} is not UTF-8 text. Save it as UTF-8.") from None


def text_items(file: IO[bytes], name: str) -> Iterator[Item]:
    """A fact for each line, without its bullet. The Markdown headings above it are its subject."""
    headings: dict[int, str] = {}
    for number, line in enumerate(map(str.strip, _lines(file, name)), 1):
        if heading := _HEADING.fullmatch(line):
            level = len(heading[1])
            headings = {n: text for n, text in headings.items() if n < level} | {level: heading[2]}
        elif not _RULE.fullmatch(line):
            fact = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
            value = {"fact": fact, "subject": ", ".join(headings.values())}
            yield Item(value, f"{name}, line {number}")


def csv_items(file: IO[bytes], name: str) -> Iterator[Item]:
    """A message for each row if a column says who spoke, and otherwise a fact."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.CALL_CHARS))
    lines = _lines(file, name)
    above, delimiter, header = _header(lines, name)
    names = header  # as they stand in the file, where joining two files repeats them
    columns = known_fields({column: column for column in header})
    if "content" in columns and not columns.keys() & {"role", "speaker", "memory"}:
        # A column of notes beside the text is only metadata.
        renamed = {columns.get("fact"): f"{columns.get('fact')} column", columns["content"]: "fact"}
        header = [renamed.get(column, column) for column in header]
    if len(header) == 1:
        delimiter = "\x1f"  # a comma can only be part of the text
    rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    start = above + 1
    try:
        for row in rows:
            where, start = f"{name}, line {start}", above + rows.line_num + 1
            cells = [cell.strip() for cell in row]
            if any(cells[len(header) :]):
                raise InvalidInput(
                    f"{where}: more cells than the header has. Quote text that holds {delimiter!r}."
                )
            if cells == names or _RULE.fullmatch("".join(cells)):
                continue
            given = dict(zip(header, cells + [""] * len(header), strict=False))
            if _SERIAL.fullmatch(known_fields(given).get("said_at") or ""):
                raise InvalidInput(
                    f"{where}: the date is a spreadsheet's number. Write it as 2025-03-12T09:30."
                )
            yield Item(given, where, 1)
    except csv.Error as error:
        raise InvalidInput(f"{name}, line {start}: not valid CSV ({error}).") from None


def _header(lines: Iterator[str], name: str) -> tuple[int, str, list[str]]:
    """The header's line number, its delimiter and its columns. A title may stand above it."""
    for number, line in enumerate(islice(lines, _TITLE_LINES), 1):
        splits = [
            (d, next(csv.reader([line], delimiter=d, skipinitialspace=True))) for d in ",;\t|"
        ]
        delimiter, cells = max(splits, key=lambda split: len(split[1]))
        if known_fields(dict.fromkeys(cells)).keys() & _TEXTS:
            header = [cell.strip() or f"column {n}" for n, cell in enumerate(cells, 1)]
            if len({column.lower() for column in header}) < len(header):
                raise InvalidInput(f"{name}, line {number}: two columns have the same name.")
            return number, delimiter, header
    raise InvalidInput(
        f"{name} needs a header with a column named fact, memory, text or content. "
        "If it is just a fact on each line, give text as its format."
    )
