"""Rebuild language/data/shifts.npz, which judges whether a sentence ends an earlier statement.

    python -m scripts.train_shifts [DATA]     (default: ../shared/data)

It learns from the model-labelled lines in scripts/shifts. There `{a|b}` is a choice of words, X the
thing, Y another, and V, Vd and Vg the forms of a task's verb. Ordinary chat teaches it how rarely
anything ends: scripts/chat.txt, LongMemEval's user turns (Wu et al. 2025, MIT), and those of
Memora (Uddin et al. 2026, Apache-2.0) that hold nothing to remember.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.sparse import diags_array, hstack

from rescind.language.changes import shifts
from rescind.language.changes.clauses import Clause, clauses
from rescind.language.changes.statements import standing, statements
from rescind.language.changes.wording import wording
from rescind.language.cues.lexing import content, lex
from rescind.language.linear import buckets
from rescind.language.sentences import split
from scripts.training import (
    data_folder,
    drawn,
    fit,
    lines,
    longmemeval,
    matrix,
    memora,
    rounded,
    save,
)

# The statements that each file's lines are said after, and whether they end them.
AFTER = {
    "cooled": {"like": True, "dislike": False},
    "warmed": {"like": False, "dislike": True},
    "tastes": {"like": False, "dislike": False},
    "done": {"plan": True},
    "tasks": {"plan": False},
}
STATED = {
    "like": "{I like|I love|I really enjoy|I'm a fan of|I prefer|My favourite is} X.",
    "dislike": "I {dislike|hate|don't like|can't stand} X.",
    "plan": "I {need to|have to|plan to|want to} V X.",
    "other": "{I have|I use|I work at|We run|I take|I go to|I am|I play} X.",
}
DRAWS = 3  # sentences for each word that a line offers a choice of
TASTES = (
    "jazz|Lisbon|Ursula Le Guin|horror films|the mountains|books about whaling|Kurosawa's films"
    "|humid climates|music from the 1940s|Bach|the Scottish Highlands|Frida Kahlo's work|spy novels"
)
TASKS = (
    "the budget|my passport|the client deck|some tax forms|the garden fence|our travel insurance"
    "|the hall|my eye test|the hiring plan|tickets|the monthly accounts|a workshop|my aunt"
)
OTHERS = "Oslo|folk|Toni Morrison|poetry|the newsletter|sailing"
VERBS = (
    "renew renewed renewing|prepare prepared preparing|paint painted painting|pay paid paying"
    "|call called calling|review reviewed reviewing|buy bought buying|visit visited visiting"
    "|send sent sending|book booked booking|attend attended attending|fix fixed fixing"
    "|schedule scheduled scheduling|plan planned planning|update updated updating"
)
OPENINGS = (
    "Honestly, |You know, |Actually, |Speaking of change, |By the way, |Oh, and |Yes, |To be fair, "
    "|That's interesting, because |Funny you should ask, |Well, |Speaking of things that matter, "
)
CLOSINGS = (
    ", to be honest.|, you know.|, which is funny.|, I guess.|!|, believe it or not."
    "| after that long week.|, oddly enough.|, what a relief.| for some reason."
)

Pair = tuple[str, str, bool]  # an earlier statement, a sentence, and whether it ends that
chance = random.Random(0)


_standing = cache(standing)


def _one(choices: str) -> str:
    return chance.choice(choices.split("|"))


def _filled(thing: str, *texts: str) -> list[str]:
    fillings = dict(zip(("V", "Vd", "Vg"), _one(VERBS).split(), strict=True))
    fillings |= {"X": thing, "Y": _one(OTHERS)}
    slot = re.compile(r"\b(V[dg]?|X|Y)\b")
    return [slot.sub(lambda found: fillings[found[0]], drawn(text, chance)) for text in texts]


def _from_forms(chat: list[str]) -> Iterator[Pair]:
    remarks = [sentence for sentence in chat if len(sentence) < 60 and "?" not in sentence]
    for name, after in AFTER.items():
        for line in lines(f"shifts/{name}.txt"):
            for stance, ends in [*after.items()] * DRAWS * (line.count("|") + 2):
                thing = _one(TASKS if stance == "plan" else TASTES)
                old, new = _filled(thing, STATED[stance], line)
                if chance.random() < 0.3:
                    new = _one(OPENINGS) + new
                if chance.random() < 0.2:
                    new = new.rstrip(".") + _one(CLOSINGS)
                elif chance.random() < 0.3:
                    joint = _one("; |, and |, because |, so ")
                    new = new.rstrip(".") + joint + chance.choice(remarks)
                yield old, new, ends


def _written() -> Iterator[Pair]:
    for line in lines("shifts/pairs.txt") + lines("shifts/forms.txt") * 8 * DRAWS:
        old, *later = _filled(_one(TASTES), line)[0].split(" | ")
        yield from ((old, new[1:], new[0] == "+") for new in later)


@cache
def _clauses(sentence: str) -> list[Clause]:
    return list(clauses(lex(sentence)))


def _chat(data: Path) -> list[str]:
    """Sentences in which the rules find no change."""
    texts = [turn.text for turn in longmemeval(data)]
    texts += [turn.text for turn in memora(data) if not turn.is_memory]
    texts += lines("sentences/*.txt") + lines("chat.txt")
    return [
        sentence
        for sentence in dict.fromkeys(sentence for text in texts for sentence in split(text))
        if not any(one.gone or one.new for one in statements(lex(sentence)))
    ]


def _ordinary(chat: list[str]) -> Iterator[Pair]:
    """Each sentence twice, after a statement about some of its words."""
    for sentence in chat:
        runs = [
            [token.text for token in run]
            for clause in _clauses(sentence)
            for telling, run in groupby(clause.tokens, lambda token: bool(content([token])))
            if telling
        ]
        for run in chance.sample(runs, min(2, len(runs))):
            thing = " ".join(run[chance.randrange(len(run)) :])
            yield _filled(thing, chance.choice([*STATED.values()]))[0], sentence, False


def _unrelated(olds: list[str], news: list[str]) -> Iterator[Pair]:
    """Each sentence after others that happen to share a word with it."""
    having = defaultdict(list)
    for old in olds:
        for term in content(lex(old)):
            having[term].append(old)
    for new in news:
        terms = sorted(content(lex(new)) & having.keys())
        for term in chance.sample(terms, min(2, len(terms))):
            yield chance.choice(having[term]), new, False


def main(data: Path) -> None:
    chat, written = _chat(data), [*_written()]
    changes = [new for _, new, ends in written if ends]
    pairs = [*written, *_from_forms(chat), *_ordinary(chat)]
    people = [*map(split, lines("chat.txt"))]
    pairs += _unrelated(chat, chat + changes)
    pairs += _unrelated([sentence for person in people for sentence in person], changes * 2)
    for person in people:
        pairs += _unrelated(person, person * 4)
    examples = [
        (shifts.features(_clauses(new), old), shifts.question(old), ends)
        for text, new, ends in pairs
        for old in _standing(text)[: 1 if ends else None]
        if shifts.is_at_stake(_clauses(new), old)
    ]
    found, sorts, labels = zip(*examples, strict=True)
    rows = matrix(found)
    own = [diags_array(np.equal(sorts, sort) * 1.0) @ rows for sort in shifts.QUESTIONS[2:]]
    judging = fit(hstack([rows, *own], format="csr"), labels, alpha=2).coef_
    yes = list(dict.fromkeys(new for _, new, ends in pairs if ends))
    rows = matrix([buckets(wording(_clauses(sentence))) for sentence in yes + chat])
    worth = fit(rows, [True] * len(yes) + [False] * len(chat), alpha=1).coef_
    save("shifts", rounded([worth, judging.reshape(len(own) + 1, -1)]))
    print(f"Trained on {len(labels)} of {len(pairs)} pairs, {sum(labels)} of them endings.")


if __name__ == "__main__":
    main(data_folder())
