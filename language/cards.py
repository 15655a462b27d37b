"""Finding payment card numbers. One long number in ten passes the checksum, so context decides."""

import re
from collections.abc import Iterator
from typing import Any

BEFORE, AFTER = 80, 40  # characters of context

_NUMBER = re.compile(
    r"""
    (?<!\w) (?<!\d[.-])
    (?=(  # only looks, so that a year before the number cannot swallow its first groups
        \d{13,19}
      | \d{4} ([^\w\n/,]{1,3}) (?: \d{4} \2 \d{4} \2 \d{4} (?:\2\d{3}(?!\d))? | \d{6} \2 \d{4,5} )
    ) (?!\w|-\w) )
    """,
    re.ASCII | re.VERBOSE,
)
_DETAILS = re.compile(
    r"\W{1,4}(?:(?:with|and) )?(?:cv[vc]|exp|valid thru|[01]\d/(?:20)?\d\d(?![\d/]))"
)
_IS_CALLED = re.compile(r"\W{1,2}(?:is|was) (?:the|my|our|your|an?) (?:\w+ )??$")


class Cards:
    def __init__(self, rules: dict[str, Any]) -> None:
        self._issuers = rules["issuers"]
        self._card_words = frozenset(rules["card_words"].split())
        words = sorted([*self._card_words, *rules["other_words"].split()], key=len, reverse=True)
        self._label = re.compile(f"(?<![a-z])({'|'.join(words)})s?(?![a-z])")

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """The spans with an issuer's prefix, the right checksum, and talk of a card nearby."""
        for found in _NUMBER.finditer(text):
            start, end = found.span(1)
            # A last group of three may be the security code and no part of the number.
            digits = re.sub(r"[^0-9]", "", found[1])
            readings = (digits, digits[:16]) if found[2] else (digits,)
            if any(map(self._could_be_issued, readings)) and self._is_called_a_card(
                text[max(0, start - BEFORE) : start].lower(), text[end : end + AFTER].lower()
            ):
                yield start, end

    def _could_be_issued(self, digits: str) -> bool:
        from stdnum import luhn

        return any(
            len(digits) in issuer["lengths"] and low <= int(digits[: len(str(low))]) <= high
            for issuer in self._issuers
            for low, high in issuer["ranges"]
        ) and luhn.is_valid(digits)

    def _is_called_a_card(self, before: str, after: str) -> bool:
        if _DETAILS.match(after):
            return True
        labels = self._label.findall(before)
        following = self._label.search(after)
        if following and (not labels or _IS_CALLED.match(after, 0, following.start())):
            labels.append(following[1])
        return bool(labels) and labels[-1] in self._card_words
