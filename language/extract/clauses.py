"""Cutting a sentence where its parts have separate fates."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest

from rescind.language.extract.forms import compiled, form, straight
from rescind.language.extract.subjects import subject_of
from rescind.language.filler import is_filler

_ENCLOSED = re.compile(r'"[^"]*"?|\([^()]*\)|(?<!\w)\'[^\']{1,80}\'(?!\w)')
_GREETING = re.compile(r"[^,;:!—]{1,40}[,;:!—]\s*")


@dataclass(frozen=True)
class Clause:
    """`text` can stand alone. `body` is what the rules read: the same without its lead-in."""

    text: str
    body: str
    is_question: bool

    @property
    def is_former(self) -> bool:
        return bool(form("former").match(self.body))


def clauses(sentence: str) -> list[Clause]:
    plain = straight(sentence)
    masked = _ENCLOSED.sub(lambda found: "X" * len(found[0]), plain)
    texts: list[str] = []
    start, borrowed = 0, ""
    joints = list(form("joint").finditer(masked))
    for joint, following in zip_longest(joints, joints[1:]):
        left = _body(borrowed + masked[start : joint.start()])
        right = _body(masked[joint.end() :])
        beyond = len(masked) - following.start() if following else 0
        lent = _cut(left, joint, right, right[: max(0, len(right) - beyond)])
        if lent is not None:
            texts.append(borrowed + sentence[start : joint.start()])
            start, borrowed = joint.end(), lent
    parts = [_clause(text) for text in [*texts, borrowed + sentence[start:]]]
    if not any(part.is_question for part in parts) and plain.rstrip("!) ").endswith("?"):
        parts[-1] = replace(parts[-1], is_question=not form("polite_order").match(parts[-1].body))
    return list(map(_as_premise, parts)) if any(part.is_question for part in parts) else parts


def statements(parts: list[Clause]) -> list[Clause]:
    """The clauses that assert something."""
    asserted = (part for part in parts if part.body and not part.is_question)
    return [part for part in asserted if not form("unreal").search(part.body)]


def _body(text: str) -> str:
    while True:
        lead = form("lead").match(text)
        if not lead and (greeting := _GREETING.match(text)) and is_filler(greeting[0]):
            lead = greeting
        if not lead:
            return text
        text = text[lead.end() :]


def _cut(left: str, joint: re.Match[str], right: str, next_part: str) -> str | None:
    """None to leave the two sides together, or else the words that the right borrows from the left.

    `next_part` is the right side as far as its own first joint.
    """
    if not left or not right or compiled(r"(?:speaking|talking) (?:of|about)\b").match(left):
        return None
    conjunction = (joint["word"] or joint["after_mark"] or "").lower()
    if form("question").match(left):
        is_aside = conjunction != "and" and not compiled(r"\b(?:if|whether)\b").search(left)
        return "" if is_aside and form("own_subject").match(right) else None
    if form("reason").fullmatch(conjunction):
        return None
    if form("question").match(right):
        return ""
    if conjunction == "so" and (form("limit_set").search(left) or form("under_way").match(left)):
        return None  # what follows from a passing state ends with it
    is_weak = (joint["mark"] or ",").strip() == ","
    is_contrast = conjunction == "but" and not left.lower().startswith("if")
    if form("leaning").search(next_part) or (
        is_weak and not is_contrast and form("suspended").search(left)
    ):
        return None
    if compiled(r"now (?:at|with) ").match(next_part) and form("new_job").search(left):
        return "I'm "
    subject = subject_of(left).words
    if form("own_subject").match(next_part) or subject_of(next_part).name:
        return (
            ""
            if _is_clause(left, subject, not is_weak) and form("has_verb").match(next_part)
            else None
        )
    if subject and conjunction in ("", "and", "but"):
        return _shared_subject(subject, left, next_part, conjunction)
    return None


def _is_clause(left: str, subject: str, is_set_apart: bool) -> bool:
    """Not "Last week" or the "My wife" of "My wife and I"."""
    if is_set_apart or (subject and left != subject) or form("fragment").match(left):
        return True
    opening = form("any_subject").match(left)
    return bool(opening and (form("has_verb").match(left) or "'s " in left))


def _shared_subject(subject: str, left: str, right: str, conjunction: str) -> str | None:
    if form("governing").search(left) and conjunction != "but":
        return None
    if verb := form("shared_verb").match(right):
        # In "I love it - it's a challenge and keeps me fit", the verb is not the speaker's.
        is_anothers = subject.lower() in ("i", "we") and compiled(r"\b\w+s\b").search(verb["verb"])
        return None if is_anothers else f"{subject} "
    be = form("be").match(left, len(subject))
    if be and form("shared_complement").match(right):
        # "I'm allergic to nuts and a few fruits" goes on with the nuts.
        is_object = compiled(r"an? ").match(right) and (
            not conjunction or compiled(r" (?:to|of|with|for|about|at|in|\w+ing) ").search(left)
        )
        return None if is_object else f"{subject}{be[0]} "
    return None


def _clause(text: str) -> Clause:
    body = _body(straight(text.strip()))
    asks = form("question").match(body) and not form("polite_order").match(body)
    return Clause(text.strip(), body, bool(asks))


def _as_premise(clause: Clause) -> Clause:
    """What is told on the way to a question, as a statement: "As a nurse, …", "Since I …, …"."""
    if clause.is_question:
        return clause
    text, body = clause.text.rstrip("?"), clause.body.rstrip("?")
    if role := form("role").match(body):
        text = body = f"I'm {role['role']}"
    elif reason := compiled(r"<<reason>> (<<own_subject>>.+)").match(body):
        text = body = reason[1]
    return Clause(text, body, is_question=False)
