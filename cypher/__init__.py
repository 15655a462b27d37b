"""One query per .cypher file, and their loader."""

from functools import cache
from importlib.resources import files

# Other people's servers may default to Cypher 5.
_VERSION = "CYPHER 25\n"


@cache
def query(name: str) -> str:
    """The statement in `name`.cypher, such as `read/records`."""
    return _VERSION + files(__name__).joinpath(f"{name}.cypher").read_text("utf-8")


def migrations() -> list[list[str]]:
    """The statements of each migration, oldest first. The schema version is their count."""
    scripts = sorted(files(__name__).joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [
        [_VERSION + part for part in script.read_text("utf-8").split(";\n") if part.strip()]
        for script in scripts
    ]
