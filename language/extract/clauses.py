"""Cutting a sentence where its parts have separate fates."""

import re
from dataclasses import dataclass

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
    found: list[str] = []
    start, borrowed = 0, ""
    joints = list(form("joint").finditer(masked))
    for joint, following in zip(joints, [*joints[1:], None], strict=False):
        left = _body(borrowed + masked[start : joint.start()])
        right = _body(masked[joint.end() :])
        reach = len(masked) - following.start() if following else 0
        conjunction = (joint["word"] or joint["after_mark"] or "").lower()
        is_comma = (joint["mark"] or ",").strip() == ","
        lends = _cut(left, right, right[: max(0, len(right) - reach)], conjunction, is_comma)
        if lends is not None:
            found.append(borrowed + sentence[start : joint.start()])
            start, borrowed = joint.end(), lends
    last = borrowed + sentence[start:]
    parts = [_clause(text, is_last=False) for text in found] + [_clause(last, is_last=True)]
    return [_as_premise(part) if parts[-1].is_question else part for part in parts]


def _body(text: str) -> str:
    while True:
        lead = form("lead").match(text)
        if not lead and (greeting := _GREETING.match(text)) and is_filler(greeting[0]):
            lead = greeting
        if not lead:
            return text
        text = text[lead.end() :]


def _cut(left: str, right: str, next_part: str, conjunction: str, is_comma: bool) -> str | None:
    """None to leave the two together, or else the words that the right borrows from the left."""
    if not left or not right or compiled(r"(?:speaking|talking) (?:of|about)\b").match(left):
        return None
    is_reason = bool(form("reason").fullmatch(conjunction))
    if form("question").match(left):
        is_aside = conjunction != "and" and not compiled(r"\b(?:if|whether)\b").search(left)
        return "" if is_aside and form("own_subject").match(right) else None
    if is_reason:
        return None
    if form("question").match(right):
        return ""
    if (
        form("suspended").search(left)
        and is_comma
        and (conjunction != "but" or left[:2].lower() == "if")
    ):
        return None
    subject = subject_of(left).words
    if not (subject or form("any_subject").match(left) or not is_comma or conjunction):
        return None
    if form("leaning").search(next_part):
        return None
    if form("own_subject").match(next_part) or subject_of(next_part).name:
        # "my wife and my son", "Tom and I": each side needs a verb of its own.
        return "" if len(left.split()) > 1 and left != subject and _has_verb(next_part) else None
    if not subject or conjunction not in ("", "and", "but"):
        return None
    return _shared_subject(subject, left, next_part, conjunction)


def _has_verb(part: str) -> bool:
    return bool(
        compiled(r"(?:<<when>>,? )?(?:i|we|im|ive)\b\W+\w").match(part)
        or compiled(r"\S+(?: \S+){0,4}?(?: <<auxiliary>>\b|<<personal_verb>>| \w+ed \w)").match(
            part
        )
    )


def _shared_subject(subject: str, left: str, right: str, conjunction: str) -> str | None:
    if form("governing").search(left) and conjunction != "but":
        return None
    if form("shared_verb").match(right):
        return f"{subject} "
    be = form("be").match(left, len(subject))
    if be and form("shared_complement").match(right):
        # "I'm allergic to nuts and a few fruits" goes on with the nuts.
        is_object = compiled(r"an? ").match(right) and (
            not conjunction or compiled(r" (?:to|of|with|for|about|at|in|\w+ing) ").search(left)
        )
        return None if is_object else f"{subject}{be[0]} "
    return None


def _clause(text: str, is_last: bool) -> Clause:
    text = text.strip()
    body = _body(straight(text))
    asks = form("question").match(body) or (is_last and body.rstrip("!) ").endswith("?"))
    return Clause(text, body, bool(asks) and not form("polite_order").match(body))


def _as_premise(clause: Clause) -> Clause:
    """What is told on the way to a question, as a statement: "As a nurse, …", "Since I …, …"."""
    if role := compiled(
        r"(?:as|being) ((?:an?|someone) (?!result|rule|matter|follow|side|test|joke).+)"
    ).match(clause.body):
        text = f"I'm {role[1]}"
    elif reason := compiled(r"<<reason>> (<<own_subject>>.+)").match(clause.body):
        text = reason[1]
    else:
        return clause
    return Clause(text, text, clause.is_question)
