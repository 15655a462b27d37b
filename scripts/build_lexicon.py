"""Rebuild language/data/lexicon.npy, the hashes of English words, from SCOWL's word lists.

Debian's wamerican and wbritish packages install the lists (version 2020.12.07 was used):

    python scripts/build_lexicon.py /usr/share/dict/{american,british}-english
"""

import sys
from pathlib import Path

import numpy as np

from rescind.language.english import word_hash

TARGET = Path(__file__).parent.parent / "language/data/lexicon.npy"


def main(paths: list[str]) -> None:
    words = {word for path in paths for word in Path(path).read_text("utf-8").split()}
    hashes = {word_hash(word) for word in words if word.isalpha() and word.isascii()}
    np.save(TARGET, np.array(sorted(hashes), dtype=np.uint32))
    print(f"{len(hashes)} words")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
