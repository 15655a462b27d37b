"""Masking pasted secrets before text is stored, embedded or sent anywhere.

Kingfisher knows several hundred key formats. Only its scanner is used, which never touches the
network; its validator, which would try a key out, is not.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

from rescind.language.cards import Cards

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

# Every secret has one of these. Ordinary text has none, and so never loads a rule.
_KEY_LIKE = re.compile(r"(?<![\w+/=-])[\w+/=-]{20}", re.ASCII)
_CARD_LIKE = re.compile(r"[0-9]{4}[^0-9]{0,3}[0-9]{4}")
_MARKS = ("://", "PRIVATE KEY")

_MASKED = re.compile(r"\[masked: [A-Za-z0-9 ]{1,50}\]")
_BLANK = "\v"  # a space that no real secret holds
# Kingfisher expects a key to end as it does in code, not at a sentence's punctuation.
_PROSE_MARK = re.compile(r"[^\t-~]|[,!?()<>*\[\]]|\.(?![\w-])|\\(?=\")", re.ASCII)
_ID_LIKE = re.compile(r"[0-9a-fA-F-]+")
_CALLED_SECRET = re.compile(r"key|token|secret|passw|auth(?!or\b)|credential", re.IGNORECASE)


class _Span(NamedTuple):
    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class _Format:
    kind: str
    needs: list[str]
    pattern: re.Pattern[str]


def mask(text: str) -> tuple[str, tuple[str, ...]]:
    """`text` with each secret replaced by "[masked: KIND]", and the kinds found, each once.

    Masking the result again changes nothing.
    """
    kinds: dict[str, None] = {}
    # Taking a secret out can bring another within reach of the word that gives it away.
    while spans := sorted(_find(text), key=lambda span: span.start):
        parts, done = [], 0
        for start, end, kind in spans:
            if start >= done:
                parts += [text[done:start], f"[masked: {kind}]"]
                kinds[kind] = None
            done = max(done, end)
        text = "".join(parts) + text[done:]
    return text, tuple(kinds)


def _find(text: str) -> Iterator[_Span]:
    may_hold_key = any(mark in text for mark in _MARKS) or _KEY_LIKE.search(text)
    may_hold_card = _CARD_LIKE.search(text)
    if not (may_hold_key or may_hold_card):
        return
    # An earlier mask is neither a secret nor a hint of one.
    text = _MASKED.sub(lambda found: _BLANK * len(found[0]), text)
    if may_hold_key:
        yield from _listed_keys(text)
        yield from _scanned_keys(text)
    if may_hold_card:
        yield from (_Span(start, end, "card number") for start, end in _cards().find(text))


def _listed_keys(text: str) -> Iterator[_Span]:
    for format in _formats():
        if any(needed in text for needed in format.needs):
            for found in format.pattern.finditer(text):
                yield _Span(*found.span(format.pattern.groups), format.kind)


def _scanned_keys(text: str) -> Iterator[_Span]:
    # ASCII of the same length, so that the scanner's byte offsets are offsets in `text`.
    as_code = _PROSE_MARK.sub(" ", text).replace(" is ", " =  ")
    for finding in _scanner().scan(as_code):
        rule = finding.rule_id.split(".")[1].removeprefix("secrets/")
        # Those two rules would take prose about keys, and placeholders. The listed ones do not.
        if not finding.visible or rule in ("private-key", "generic-credential-uri"):
            continue
        start, end = finding.location["start_offset"], finding.location["end_offset"]
        secret = text[start:end]
        # Near a vendor's name, a UUID or a hash is far more often a release or a commit than a key.
        if _ID_LIKE.fullmatch(secret) and not _CALLED_SECRET.search(
            text, max(0, start - 40), start
        ):
            continue
        if _BLANK not in secret:
            yield _Span(start, end, re.sub(r"[^a-z0-9]", " ", rule)[:50])


@cache
def _scanner() -> Scanner:
    from kingfisher_sdk import Scanner

    return Scanner(base64=False)


@cache
def _rules() -> dict[str, Any]:
    return tomllib.loads(files("rescind.language").joinpath("data/secrets.toml").read_text("utf-8"))


@cache
def _cards() -> Cards:
    return Cards(_rules()["cards"])


@cache
def _formats() -> list[_Format]:
    flags = re.ASCII | re.VERBOSE
    return [
        _Format(rule["kind"], rule["prefixes"], re.compile(_prefixed(rule), flags))
        for rule in _rules()["prefixed"]
    ] + [
        _Format(rule["kind"], rule["needs"], re.compile(rule["pattern"], flags))
        for rule in _rules()["patterns"]
    ]


def _prefixed(rule: dict[str, Any]) -> str:
    return rf"""
        (?: (?<![A-Za-z0-9]) | (?<=\\[nrt]) ) (?:{"|".join(map(re.escape, rule["prefixes"]))})
        (?= [\w-]{{0,40}}? [A-Za-z0-9]{{16}} )  # "sk-learn-and-other-tools" has no such run
        [\w-]{{{rule["length"]},}}+
    """
