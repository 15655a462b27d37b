"""Which messages of a batch a conversation already holds, going by their fingerprints."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

_VOTES = 16  # a message that recurs proposes only its first and last few occurrences
_TRIED = 8


def align(
    batch: Sequence[str], weighty: Sequence[bool], stored: Mapping[str, Sequence[int]], length: int
) -> dict[int, int]:
    """Map the index of each resent message to its stored position.

    `stored` gives the ascending positions of each fingerprint among the `length` messages of
    the conversation. A message is `weighty` unless it is all filler, which recurs by chance.
    """
    at = {position: print_ for print_, positions in stored.items() for position in positions}
    matched: dict[int, int] = {}

    def line_up(shift: int) -> list[int]:
        """The unmatched messages that agree at this shift, if they are too many for chance."""
        overlap = [
            i for i in range(max(0, -shift), min(len(batch), length - shift)) if i not in matched
        ]
        run = [i for i in overlap if at.get(i + shift) == batch[i]]
        if len(run) == 1:
            # A window that shares just one message with the conversation's end.
            touches = run == [0] and shift == length - 1 and len(batch) > 1
            return run if touches and (weighty[0] or length == 1) else []
        adjacent = [(i, j) for i, j in pairwise(run) if j == i + 1]
        most = 2 * len(run) > len(overlap) and (adjacent or any(weighty[i] for i in run))
        return run if most or any(weighty[i] and weighty[j] for i, j in adjacent) else []

    while True:
        votes = Counter(
            position - index
            for index, print_ in enumerate(batch)
            if index not in matched and (positions := stored.get(print_))
            for position in {*positions[:_VOTES], *positions[-_VOTES:]}
            if position in at
        )
        shifts = [0, length - 1, *(shift for shift, _ in votes.most_common(_TRIED))]
        run, shift = max(((line_up(s), s) for s in shifts), key=lambda x: (len(x[0]), x[1]))
        if not run:
            break
        for index in run:
            matched[index] = index + shift
            del at[index + shift]

    # Between and before the messages that lined up, one that is stored out of order is no
    # new turn either.
    for index in range(max(matched, default=0)):
        spare = (position for position in stored.get(batch[index], ()) if position in at)
        if index not in matched and (position := next(spare, None)) is not None:
            matched[index] = position
            del at[position]
    return matched
