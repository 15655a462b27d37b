"""The colours of records in every picture: a pale fill for dark text, and a border."""

from typing import NamedTuple

INK = "#1c2126"
LINE = "#7f8894"  # seen on white and on black alike


class Colours(NamedTuple):
    fill: str
    border: str


# An active record has the colours of its kind, and any other those of its state.
COLOURS = {
    "source": Colours("#cfe3fa", "#3f7fc7"),
    "memory": Colours("#cdeed6", "#35935a"),
    "needs_review": Colours("#ffe9ad", "#c28a00"),
    "superseded": Colours("#e0e2e6", "#868d98"),
    "deleted": Colours("#f9d2cf", "#cc4b42"),
    "other": Colours("#f6f4ef", "#a39c8a"),
}
