"""The story of one person's memory, told with real results and checked as it goes."""

import uuid
from typing import Any

from rescind.api.cli.previews import Preview
from rescind.api.cli.tables import cell, table
from rescind.api.cli.terminal import console
from rescind.api.cli.views import view
from rescind.api.space import Space
from rescind.api.store import Store
from rescind.schema.errors import RescindError
from rescind.schema.inputs import Message
from rescind.schema.records import State
from rescind.schema.results import Added

_CHAT = [
    Message(role="user", content="I am vegetarian."),
    Message(role="user", content="I see Dr Ferreira for migraines. I also row on Sundays."),
    Message(role="assistant", content="Thanks, I will keep that in mind."),
]
_FOOD = "Should I order the vegetarian or the vegan menu?"
_HEALTH = "Which doctor treats my migraines?"
_SPORT = "What do I do on Sundays?"


def demo(store: Store) -> None:
    """See it remember, correct and forget, in a space of its own that is erased afterwards."""
    space = store.space(f"rescind-demo-{uuid.uuid4().hex}")
    try:
        diet, doctor = _remember(space)
        _correct(space, diet)
        _forget(space, doctor)
    finally:
        space.erase()
    _tell("That was the demo, and its space is erased. Now try your own:")
    _show(
        ['rescind remember "I prefer tea" --space me', 'rescind recall "tea or coffee?" --space me']
    )


def _tell(line: str) -> None:
    console().print("", cell(line, "bold cyan"), "", sep="\n")


def _show(result: Any) -> None:
    console().print(view(result))


def _check(holds: bool, claim: str) -> None:
    if not holds:
        raise RescindError(f"The demo went wrong: it is not true that {claim}.")


def _recall(space: Space, query: str) -> str:
    found = space.recall(query)
    console().print(cell(f'recall "{query}"', "bold"))
    _show(found)
    return found.text.lower()


def _send_chat(space: Space) -> Added:
    return space.add_messages(_CHAT, conversation="first chat")


def _remember(ana: Space) -> tuple[str, str]:
    """Returns the ids of her sentences about her diet and her doctor."""
    _tell("1. Ana, who is made up, talks to her assistant. Each sentence becomes a record.")
    added = _send_chat(ana)
    sources = [source for message in added.messages for source in message.sources]
    console().print(table(("id", "by", "text"), ((s.id, s.by, s.text) for s in sources)))
    food, doctor, rowing = (source.id for source in sources[:3])

    _tell("2. Her agent writes a summary, a profile and a plan. Each claim names its inputs.")
    claims = [
        ("Ana said that she is vegetarian.", [food]),
        ("Ana is treated for migraines by Dr Ferreira.", [doctor]),
        ("Ana goes rowing on Sundays.", [rowing]),
    ]
    eats, health, sport = ana.set_summary("first chat", claims, by="summariser@1").claims
    traits = [
        ("Diet: vegetarian.", [eats.id]),
        ("Health: gets migraines.", [health.id]),
        ("Sport: rowing.", [sport.id]),
    ]
    profile = ana.set_summary("profile", traits, by="profiler@1")
    ana.derive("Avoid venues with strobe lights.", inputs=[profile.claims[1].id], by="planner@1")
    _show(profile)
    _show("")
    _show(ana.explain(doctor))

    _tell("3. Before it answers, the agent recalls.")
    _check("ferreira" in _recall(ana, _HEALTH), "her doctor is recalled")
    return food, doctor


def _correct(ana: Space, diet: str) -> None:
    _tell("4. A correction: Ana is vegan. What was built on the mistake is held back too.")
    ana.correct(diet, "Ana is vegan.")
    explained = ana.explain(diet)
    _show(explained)
    _show("")
    _check(all(r.state != State.ACTIVE for r in explained.dependants), "its dependants are held")
    served = _recall(ana, _FOOD)
    _check("vegan" in served and "vegetarian" not in served, "only the correction is recalled")


def _forget(ana: Space, doctor: str) -> None:
    _tell("5. Ana takes back the sentence about her doctor. First, a preview.")
    preview = ana.forget(doctor, dry_run=True)
    _show(Preview.of(ana, preview))
    _check(ana.get(doctor).state == State.ACTIVE, "a preview changes nothing")

    _tell("6. She agrees. The receipt says where the data is gone, and where bytes remain.")
    receipt = ana.forget(doctor)
    _show(receipt)
    _check(set(receipt.deleted) == set(preview.deleted), "the preview showed what would go")

    _tell("7. Her app sends the whole chat again. It stays forgotten, and the rest still answers.")
    _send_chat(ana)
    served = _recall(ana, _HEALTH)
    _show("")
    _check("row" in _recall(ana, _SPORT), "her rowing is still recalled")
    _show("")
    _show(ana.summary("profile"))
    kept = " ".join([served, *(record.text or "" for record in ana.records().items)]).lower()
    gone = ("ferreira", "migraine", "strobe")
    _check(not any(word in kept for word in gone), "nothing is left of her doctor")
