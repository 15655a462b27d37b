"""Finding the records that hold a phrase or mention a topic, through the indexes."""

from rescind.graph.work import Work
from rescind.language.terms import phrases, pieces, terms
from rescind.schema.fingerprints import normalise

_TERMS = 64


def containing(work: Work, value: str) -> dict[str, str]:
    """The texts, by id, that hold this value as whole words, in any case."""
    wanted, required = pieces(value), [f"+{term}" for term in terms(value)[:_TERMS]]
    words = f"+token:{work.uid} +terms:({' '.join(required)})"
    rows = work.stream("read/containing", words=words) if required else ()
    return {row["id"]: row["text"] for row in rows if wanted in phrases(row["text"], [len(wanted)])}


def about(work: Work, name: str) -> tuple[set[str], set[str]]:
    """The records that mention a topic, and those with its name in another case.

    The second may well mean something else, as "apple" does beside "Apple".
    """
    rows = work.run("read/topic", topic=normalise(name))
    sure = {id for row in rows for id in row["ids"]}
    spellings = {row["name"] for row in rows} or {name.strip()}
    texts = containing(work, name)
    sure.update(id for id, text in texts.items() if any(one in text for one in spellings))
    return sure, texts.keys() - sure
