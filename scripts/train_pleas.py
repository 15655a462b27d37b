"""Rebuild language/data/pleas.npz, which finds requests to forget and what they name.

    python -m scripts.train_pleas [DATA]     (default: ../shared/data)

It learns from the model-labelled lines in scripts/pleas. There brackets mark what is to be
forgotten, `{a|b}` is a choice of words, and X is any private thing. The user turns of Memora (Uddin
et al. 2026, Apache-2.0) show it ordinary chat, with its orders to edit lists and drafts.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from rescind.language.cues.lexing import Phrase, lex
from rescind.language.requests.pleas import LONGEST, features, may_ask, of_words, thing
from rescind.language.sentences import split
from scripts.training import data_folder, drawn, fit, lines, matrix, memora, rounded, save

DRAWS = 20  # of each line of forms.txt
INSIDE = 0.4  # how much a word within a name counts, beside its first and last


def _marked(line: str) -> tuple[Phrase, slice]:
    start, end = line.index("["), line.index("]") - 1
    tokens = lex(re.sub(r"[\[\]]", "", line))
    inside = [at for at, token in enumerate(tokens) if start <= token.start < end]
    return tokens, slice(inside[0], inside[-1] + 1)


def _pairs() -> Iterator[list[str]]:
    chance, written = random.Random(0), lines("pleas/pairs.txt")
    things = re.findall(r"\[(my [^]]*)\]", " ".join(written))
    for line in written + lines("pleas/forms.txt") * DRAWS:
        yield re.sub(r"\bX\b", chance.choice(things), drawn(line, chance)).split(" | ")


def _naming(asked: list[tuple[Phrase, slice]]) -> list[np.ndarray]:
    rows = matrix([word for tokens, _ in asked for word in of_words(tokens)])
    places = [(at, named) for tokens, named in asked for at in range(len(tokens))]
    opens, inside, closes = zip(
        *((at == n.start, n.start <= at < n.stop, at == n.stop - 1) for at, n in places),
        strict=True,
    )
    shares = ((opens, 1), (inside, INSIDE), (closes, 1))
    return [share * fit(rows, labels, alpha=1).coef_ for labels, share in shares]


def main(data: Path) -> None:
    asks, others = zip(*_pairs(), strict=True)
    asked = [*map(_marked, [*asks, *lines("pleas/asks.txt")])]
    said = [turn.text for turn in memora(data)] + lines("chat.txt")
    chat = [sentence for text in said for sentence in split(text)]
    texts = dict.fromkeys([*others, *lines("pleas/others.txt"), *chat])
    yes = [tokens for tokens, _ in asked if may_ask(tokens)]
    no = [tokens for tokens in map(lex, texts) if len(tokens) <= LONGEST and may_ask(tokens)]
    naming = _naming(asked)
    # The judge learns from the names as they will be found, with their mistakes.
    weights = rounded([naming[0], *naming])
    rows = matrix([features(tokens, thing(tokens, weights)) for tokens in yes + no])
    judging = fit(rows, [True] * len(yes) + [False] * len(no), alpha=3)
    save("pleas", rounded([judging.coef_, *naming]))
    print(f"Trained on {len(yes)} of {len(asked)} requests, and {len(no)} other texts.")


if __name__ == "__main__":
    main(data_folder())
