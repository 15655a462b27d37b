"""A linear model over hashed features: whether a clause is worth keeping, and as what."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import exp

from rescind.language.english import is_past
from rescind.language.extract.forms import CLAIMS, form
from rescind.language.linear import SCALE, Weights, buckets
from rescind.language.terms import STOP, stem
from rescind.schema.records import Category

LABELS = (*(category.value for category in Category), "instruction")

_CLASSES = {word: name for name, listed in CLAIMS["classes"].items() for word in listed.split()}
_TOKEN = re.compile(r"[^\W\d_]+(?:'[a-z]+|-to)?|\d[\d,.:]*|[$€£%:,!\"]", re.IGNORECASE)
_SPELLED_OUT = {"im": "i'm", "ive": "i've", "dont": "don't", "cant": "can't"}
_CUES = ("taste", "limit", "vital", "former", "hedge", "personal", "instructing")


@lru_cache(maxsize=50_000)
def _read(token: str, is_first: bool) -> tuple[str, str]:
    """A token as itself, and as the kind of word that it is."""
    lower = token.lower()
    lower = _SPELLED_OUT.get(lower, lower)
    if lower[0].isdigit():
        return "0", "<number>"
    bare = lower.removesuffix("'s")
    if bare in _CLASSES:
        return lower, f"<{_CLASSES[bare]}>"
    if lower.partition("'")[0] in STOP or lower.endswith("n't") or not lower[0].isalpha():
        return lower, lower
    if token[0].isupper() and not is_first:
        return "<name>", "<name>"
    if is_past(lower):
        return lower, "<past>"
    suffix = next((end for end in ("ing", "ly", "ist", "er", "s") if lower.endswith(end)), "")
    return stem(lower), f"<-{suffix}>"


def features(clause: str) -> list[int]:
    read = [_read(token, not index) for index, token in enumerate(_TOKEN.findall(clause))]
    words, kinds = ["^", *(word for word, _ in read), "$"], ["^", *(kind for _, kind in read), "$"]
    found = {
        *words,
        *kinds,
        *[f"w {one} {other}" for one, other in pairwise(words)],
        *[f"k {one} {other}" for one, other in pairwise(kinds)],
        *map(" ".join, zip(kinds, kinds[1:], kinds[2:], strict=False)),
        *["opens " + " ".join(row[:end]) for row in (words, kinds) for end in (2, 3, 4, 5)],
        *map(f"{kinds[1]} then ".__add__, kinds[2:]),
        *[f"cue {cue}" for cue in _CUES if form(cue).search(clause)],
        f"length {len(read).bit_length()}",
    }
    return buckets(found)


@dataclass(frozen=True)
class Classifier:
    """A row of `weights` holds a feature's vote for keeping, then one for each of LABELS."""

    weights: Weights

    def judge(self, clause: str) -> tuple[float, list[str]]:
        """The probability that the clause is worth keeping, and the labels, likeliest first."""
        found = features(clause)
        keep, *votes = self.weights.take(found, axis=0).sum(axis=0).tolist()
        labels = sorted(LABELS, key=dict(zip(LABELS, votes, strict=True)).__getitem__, reverse=True)
        return 1 / (1 + exp(-keep / (SCALE * len(found) ** 0.25))), labels
