"""Rebuild language/data/shifts.npz, which judges whether a taste or a task has come to an end.

    python scripts/train_shifts.py [DATA]     (default: ../shared/data)

It learns from the model-labelled lines in scripts/shifts. There `{a|b}` is a choice of words, X the
thing, Y another, and V, Vd and Vg the forms of a task's verb. Ordinary chat teaches it how rarely
anything ends: LongMemEval's user turns (Wu et al. 2025, MIT), and those of Memora (Uddin et al.
2026, Apache-2.0) that hold nothing to remember.
"""

import random
import re
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from train_extractor import DEFAULT_DATA, longmemeval, memora

from rescind.language.changes.clauses import clauses
from rescind.language.changes.shifts import QUESTIONS, WEIGHTS, features
from rescind.language.changes.statements import statements
from rescind.language.cues.lexing import content, lex
from rescind.language.extract.classifier import BUCKETS, SCALE
from rescind.language.sentences import split

HERE = Path(__file__).parent
# The file of a question's name says yes to it, and these say no.
AGAINST = {"cooled": ["warmed", "tastes"], "warmed": ["cooled", "tastes"], "done": ["tasks"]}
DRAWS = 6  # sentences for each word that a line offers a choice of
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

Example = tuple[list[int], list[int]]  # its features with the thing masked, and as it stands


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8").splitlines()[1:]


def _example(line: str, things: str, remarks: list[str], chance: random.Random) -> Example:
    def one(choices: str) -> str:
        return chance.choice(choices.split("|"))

    thing, forms = one(things), one(VERBS).split()
    fillings = dict(zip(("V", "Vd", "Vg"), forms, strict=True)) | {"X": thing, "Y": one(OTHERS)}
    text = re.sub(r"\{(.*?)\}", lambda choice: one(choice[1]), line)
    text = re.sub(r"\b(V[dg]?|X|Y)\b", lambda slot: fillings[slot[0]], text)
    if chance.random() < 0.3:
        text = one(OPENINGS) + text
    if chance.random() < 0.2:
        text = text.rstrip(".") + one(CLOSINGS)
    elif chance.random() < 0.3:
        text = text.rstrip(".") + one("; |, and |, because |, so ") + chance.choice(remarks)
    read = list(clauses(lex(text)))
    verb = min(content(lex(forms[0]))) if things == TASKS else None
    return features(read, content(lex(thing)), verb), features(read)


def _examples(path: Path, remarks: list[str]) -> list[Example]:
    chance, things = random.Random(0), TASKS if path.stem in ("done", "tasks") else TASTES
    return [
        _example(line, things, remarks, chance)
        for line in _lines(path)
        for _ in range(DRAWS * (line.count("|") + 2))
    ]


def _chat(data: Path) -> list[str]:
    """Sentences in which the rules find no change."""
    texts = [turn.text for turn in longmemeval(data)]
    texts += [turn.text for turn in memora(data) if not turn.is_memory]
    texts += [line for path in sorted(HERE.glob("sentences/*.txt")) for line in _lines(path)]
    return [
        sentence
        for sentence in dict.fromkeys(sentence for text in texts for sentence in split(text))
        if not any(one.gone or one.new for one in statements(lex(sentence)))
    ]


def _ordinary(chat: list[str]) -> list[Example]:
    """Each sentence twice, with some of its words as the thing."""
    chance, found = random.Random(0), []
    for sentence in chat:
        read = list(clauses(lex(sentence)))
        runs = [
            list(run)
            for clause in read
            for telling, run in groupby(clause.tokens, lambda token: bool(content([token])))
            if telling
        ]
        for run in chance.sample(runs, min(2, len(runs))):
            thing = content(run[chance.randrange(len(run)) :])
            found.append((features(read, thing), features(read)))
    return found


def _fit(yes: list[list[int]], no: list[list[int]]) -> np.ndarray:
    rows = yes + no
    starts = np.cumsum([0, *map(len, rows)])
    matrix = csr_matrix((np.ones(starts[-1]), np.concatenate(rows), starts), (len(rows), BUCKETS))
    model = LogisticRegression(alpha=1, fit_intercept=False, solver="newton-cg")
    return model.fit(matrix, [True] * len(yes) + [False] * len(no)).coef_[0]


def main(data: Path) -> None:
    chat = _chat(data)
    remarks = [sentence for sentence in chat if len(sentence) < 60 and "?" not in sentence]
    examples = {path.stem: _examples(path, remarks) for path in HERE.glob("shifts/*.txt")}
    examples["chat"] = _ordinary(chat)

    def rows(names: Iterable[str], view: int) -> list[list[int]]:
        return [example[view] for name in names for example in examples[name]]

    columns = {
        question: _fit(rows([question], 0), rows([*against, "chat"], 0))
        for question, against in AGAINST.items()
    }
    columns["any"] = _fit(rows(AGAINST, 1), rows(["chat"], 1))
    weights = np.array([columns[question] for question in QUESTIONS]).T * SCALE
    np.savez_compressed(str(WEIGHTS), weights=weights.round().clip(-127, 127).astype(np.int8))
    print(f"Trained on {sum(map(len, examples.values()))} sentences.")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else DEFAULT_DATA))
