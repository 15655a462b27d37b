"""Conversations to grow old, for the tests of upkeep."""

from chat import assistant, listed, user

FACTS = [
    "I'm allergic to peanuts.",
    "I live in Ghent.",
    "I love figs.",
    "My favourite colour is teal.",
    "I work as a nurse.",
    "I have a dog named Pixel.",
    "I prefer window seats.",
    "I own a red kayak.",
    "I hate cilantro.",
    "I want to learn Portuguese.",
    "We deploy on Heroku.",
    "I drive a Skoda.",
]
PRESET = {"retention": {"preset": True}}


def chat(space, facts=FACTS, conversation="c1"):
    turns = [turn for fact in facts for turn in (user(fact), assistant("Noted, thank you."))]
    return space.add_messages(turns, conversation=conversation)


def rules(*given, **sections):
    return {"retention": {"rules": list(given)}, **sections}


def later(space, clock, *days):
    """Move on by each number of days, with upkeep each time. Returns the last report."""
    for step in days:
        clock.move(days=step)
        report = space.maintain()
        assert report.problems == []
    return report


def memory(space, word):
    """The first extracted memory with this word."""
    return next(r for r in listed(space, kind="memory", contains=word) if r.origin == "stated")


def fate(space, record):
    now = space.get(record.id)
    return now.reason if now.state == "deleted" else now.state
