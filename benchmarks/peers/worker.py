"""One adapter in a process of its own. Calls come on stdin, and are timed here.

python -m benchmarks.peers.worker MODULE:CLASS
"""

import os
import pickle
import pkgutil
import sys
import time
from contextlib import closing, suppress


def serve(adapter_name: str) -> None:
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a system prints goes to the log

    def answer(result: object, seconds: float = 0) -> None:
        pickle.dump((result, seconds), answers)
        answers.flush()

    adapter = pkgutil.resolve_name(adapter_name)(pickle.load(calls))
    with closing(adapter), suppress(EOFError):
        answer(None)
        while True:
            verb, arguments = pickle.load(calls)
            method = getattr(adapter, verb)
            start = time.perf_counter()
            result = method(*arguments)
            answer(result, time.perf_counter() - start)


if __name__ == "__main__":
    serve(sys.argv[1])
