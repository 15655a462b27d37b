"""How well the built-in extractor tells the turns that should yield a memory.

    python -m benchmarks.extraction [DATA]     (default: ../shared/data)

The shipped weights have seen this data, so five models are trained here in the same way. Each is
scored turn by turn on what it left out: a Memora persona and a fifth of LongMemEval's questions.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from rescind.language.extract.builtin import Builtin
from rescind.language.extract.protocol import Said
from rescind.language.sentences import split
from scripts.train_extractor import train
from scripts.training import Turn, data_folder, longmemeval, memora

FOLDS = 5
SAID_AT = datetime(2025, 6, 1, 12, tzinfo=UTC)


def cross_validate(*sets: list[Turn]) -> Iterator[tuple[Turn, bool]]:
    """Each turn, and whether it yields a memory with a model that never saw its group."""
    fold_of = {
        group: number % FOLDS
        for turns in sets
        for number, group in enumerate(sorted({turn.group for turn in turns}))
    }
    every = [turn for turns in sets for turn in turns]
    for fold in range(FOLDS):
        extractor = Builtin(train([turn for turn in every if fold_of[turn.group] != fold]))
        for turn in every:
            if fold_of[turn.group] == fold:
                said = [Said(text, "user", None, SAID_AT, 0) for text in split(turn.text)]
                yield turn, bool(extractor.extract(said))


def main(data: Path) -> None:
    chats, evidence = memora(data), longmemeval(data)
    yields = dict(cross_validate(chats, evidence))
    right = sum(turn.is_memory and yields[turn] for turn in chats)
    found, wanted = sum(yields[turn] for turn in chats), sum(turn.is_memory for turn in chats)
    print(
        f"Memora, {len(chats)} user turns: F1 {2 * right / (found + wanted):.3f} (target 0.85), "
        f"precision {right / found:.3f}, recall {right / wanted:.3f}"
    )
    share = sum(yields[turn] for turn in evidence) / len(evidence)
    print(
        f"LongMemEval, {len(evidence)} user evidence turns: {share:.1%} yield a memory (target 85%)"
    )


if __name__ == "__main__":
    main(data_folder())
