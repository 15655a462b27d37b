"""The scrub of a server that stopped for idleness. Whoever wants the server simply kills it."""

import sys
from pathlib import Path

from rescind.graph.local.download import pinned
from rescind.graph.local.folder import Folder
from rescind.graph.local.java import Java
from rescind.graph.local.scrub import scrub
from rescind.graph.local.switch import alone
from rescind.graph.local.warmup import warmed
from rescind.schema.errors import Unavailable

if __name__ == "__main__":
    _, path, cache, heap, *options = sys.argv[1:]
    # Never downloaded here: nobody is watching, and the user's mirror is not known.
    java = warmed(Java([Path(cache, jar.name) for jar in pinned()], heap, options))
    try:
        with alone(Folder(Path(path))) as folder:
            print(f"Scrubbed: {scrub(folder, java)}")
    except (Unavailable, OSError) as error:
        sys.exit(f"Not scrubbed: {error}")
