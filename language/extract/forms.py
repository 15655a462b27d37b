"""The built-in extractor's rules, compiled when first needed."""

import re
from functools import cache

from rescind.language.english import compile_form, rules

CLAIMS, ATTRIBUTES = rules("claims"), rules("attributes")
_PARTS = CLAIMS["forms"] | ATTRIBUTES["forms"]


@cache
def compiled(form: str) -> re.Pattern[str]:
    return compile_form(form, _PARTS, re.IGNORECASE)


@cache
def form(name: str) -> re.Pattern[str]:
    return compiled(_PARTS[name])


def straight(text: str) -> str:
    """With the quotation marks and spaces that the forms expect, each in its old place."""
    return text if text.isascii() and text.isprintable() else text.translate(_STRAIGHT)


_STRAIGHT = str.maketrans("’‘“”„«»\n\r\t\u00a0", '\'\'"""""    ')
