"""Reading the files in tests/wordings."""

from pathlib import Path


def lines(name):
    text = Path(__file__).with_name("wordings").joinpath(f"{name}.txt").read_text("utf-8")
    return [line for line in text.splitlines() if line and line[0] != "#"]


def pair(line):
    """The two sides of a line, and whether "=>" and not "||" parts them."""
    holds = " => " in line
    return (*line.split(" => " if holds else " || "), holds)
