"""Our terms, as someone who is not an engineer would say them."""

from datetime import datetime

from rescind.schema.records import APPLICATION, Category, Origin, Reason, Record, State, is_named
from rescind.schema.results import Removal, StoreStatus

AUTHOR = "inspector"  # the agent of what a person states on these pages

CATEGORIES = {
    Category.IDENTITY: "Who you are",
    Category.PREFERENCE: "Preferences",
    Category.CONSTRAINT: "Needs and limits",
    Category.GOAL: "Goals",
    Category.DECISION: "Decisions",
    Category.EVENT: "Events and plans",
    Category.PROCEDURE: "Ways of working",
    Category.FACT: "Other facts",
}
ORIGINS = {
    Origin.STATED: "Told directly",
    Origin.OBSERVED: "From a tool or document",
    Origin.INFERRED: "Worked out",
    Origin.ASSISTANT: "Said by the assistant",
}
STATES = {State.ACTIVE: "In use", State.NEEDS_REVIEW: "On hold", State.SUPERSEDED: "Replaced"}
REASONS = {
    Reason.UPDATED: "This was true once. Something newer took its place.",
    Reason.ENDED: "This was true once, and is not any more.",
    Reason.CORRECTED: "This was wrong, and has been corrected.",
    Reason.EDITED: "The message was edited afterwards.",
    Reason.UNDONE: "This was taken back.",
    Reason.REPLACED: "The summary that held this was written again.",
    Reason.HELD: "Someone put this on hold.",
    Reason.REQUESTED: "Someone asked in a conversation for this to be forgotten.",
    Reason.RESEMBLES_FORGOTTEN: "This looks like something that was forgotten.",
    Reason.SUCCESSOR_FORGOTTEN: "What replaced this is gone, so it may be out of date.",
    Reason.INPUT_CHANGED: "This rests on something that has changed or is on hold.",
    Reason.CARRIER: "This repeats something that was replaced or put on hold.",
    Reason.FORGOTTEN: "Its words are gone. Only the dates remain, so that it cannot slip back in.",
    Reason.SUPPRESSED: "It was never stored, because it is something that is kept out.",
    Reason.PRUNED: "Its words were cleared away with age. What was worked out from it may remain.",
    Reason.ARCHIVED: "It was moved to an archive, where the assistant does not look.",
}
DONE = {
    "correct": "Corrected. The assistant uses this from now on.",
    "update": "Updated. The earlier version is kept as history.",
    "end": "Marked as no longer true.",
    "confirm": "Confirmed as true today.",
    "hold": "Put on hold. The assistant does not see it until it is brought back.",
    "restore": "Brought back. Anything that had replaced it is set aside.",
    "undo": "No longer a memory. The sentence is still in its conversation.",
    "pin": "Pinned. The assistant sees this with every question.",
    "unpin": "Unpinned. The assistant sees this only when it is relevant.",
    "suppress": "Kept out from now on. What is already remembered stays until you forget it.",
    "unsuppress": "That can be remembered again.",
    "kept_out": "The old wording is no longer used. The new one is kept out, so it was not stored.",
    "not_kept_out": "Nothing changed: that was not being kept out. Check the spelling.",
}
# By the name of an error's class: a heading, and what to do. None leaves that to the error.
_PROBLEMS: dict[str, tuple[str, str | None]] = {
    "Foreign": (
        "That page was out of date",
        "Nothing was changed. Open it again and try once more.",
    ),
    "Forbidden": ("That is not open to you", "Your link or key does not allow it."),
    "NotFound": ("That is not here", "It may have been erased, or the address may be incomplete."),
    "StaleInput": (
        "That has changed in the meantime",
        "Nothing was done. Open it again to see how it stands now.",
    ),
    "InvalidInput": ("That did not work", None),
    "LimitExceeded": ("That is too long", None),
    "RateLimited": ("One moment", "There were too many requests just now. Try again shortly."),
}
_FAILURE = ("The memory cannot be reached just now", "Try again in a moment.")

# Without text, and yet not forgotten.
SET_ASIDE: dict[Reason | None, str] = {Reason.PRUNED: "Cleared away", Reason.ARCHIVED: "Archived"}
_SPEAKERS = {Origin.STATED: "You", Origin.OBSERVED: "A tool or document"}
_PLACES = {
    "graph": "The memory itself",
    "vector index": "Search by meaning",
    "text index": "Search by words",
    "database files": "Files on the server",
    "backups": "Backups made by this service",
    "earlier exports": "Copies downloaded earlier",
}


def speaker(said: Record) -> str:
    return said.by if said.by and is_named(said.by) else _SPEAKERS.get(said.origin, "The assistant")


def author(memory: Record) -> str:
    name = memory.by or APPLICATION
    if name.startswith("builtin@"):
        return "Automatic note-taking"
    return {AUTHOR: "These pages", APPLICATION: "The application"}.get(name, name)


def problem(error: Exception) -> tuple[str, str]:
    heading, advice = _PROBLEMS.get(type(error).__name__, _FAILURE)
    return heading, advice or str(error)


def standing(record: Record, now: datetime) -> str:
    if record.state == State.ACTIVE and record.expires_at and record.expires_at <= now:
        return "Expired"
    return STATES.get(record.state) or SET_ASIDE.get(record.reason, "Forgotten")


def sureness(strength: float) -> str:
    """One inference has at most 0.5, one statement 0.75, and two have 0.875."""
    return "Tentative" if strength <= 0.5 else "Fairly sure" if strength <= 0.75 else "Very sure"


def place(store: StoreStatus) -> tuple[str, str, str]:
    """Its name, its status and why. A store's own `detail` may name files on the server."""
    name = _PLACES.get(store.name, store.name.capitalize())
    if store.removal == Removal.DONE:
        return name, "Clear", ""
    if store.removal == Removal.OUTSIDE_REACH:
        return name, "Out of reach", "Only whoever holds such a copy can delete it."
    if store.stopped_serving_at is None:
        return name, "Not yet", "Some of it is still there. Tell whoever runs this service."
    if store.name == "archive":
        return name, "Not yet", "No longer used. It stays there until the archive is next tidied."
    if store.name == "backups":
        return (
            name,
            "Not yet",
            "Stays until the backup is deleted. A restore forgets it again.",
        )
    return name, "Not yet", "No longer used. Traces stay on disk until the files are next rebuilt."
