"""Whom a clause is about."""

from dataclasses import dataclass
from typing import NamedTuple

from rescind.language.english import is_past
from rescind.language.extract.forms import compiled, form
from rescind.language.topics import topics

SAME_RELATION = {
    **dict.fromkeys(("mum", "mom", "mam"), "mother"),
    "dad": "father",
    "sis": "sister",
    "bro": "brother",
    "hubby": "husband",
    "gf": "girlfriend",
    "bf": "boyfriend",
}


@dataclass(frozen=True)
class Subject:
    """`words` are those that open the clause. Only a subject that `is_certain` can have keys."""

    name: str | None
    words: str
    is_certain: bool = True


class Around(NamedTuple):
    """A clause's sentence, between its neighbours in the message."""

    before: str
    sentence: str
    after: str


def with_subject(clause: str, around: Around) -> str:
    """With the "I" that chat leaves out, as in "just moved to Denver", if it can be nobody else."""
    if joint := form("me_and").match(clause):
        return f"We {clause[joint.end() :]}"
    dropped = form("dropped_subject").match(clause)
    if not dropped:
        return clause
    earlier = around.before + " " + around.sentence.partition(clause)[0]
    if form("another_subject").search(earlier):
        return clause
    return ("I'm " if dropped["state"] else "I ") + clause[0].lower() + clause[1:]


def subject_of(clause: str) -> Subject:
    if speaker := compiled(r"(?:i|we)\b|i(?=(?:m|ve)\b)|we(?=ve\b)").match(clause):
        return Subject(None, speaker[0])
    if relative := form("relative").match(clause):
        rest = clause[relative.end() :]
        if both := form("includes_speaker").match(rest):
            return Subject(None, relative[0] + both[0])
        if not relative["called"] and compiled(r" is (?:now )?<<name>>(?: now)?\W*$").match(rest):
            return Subject(None, "")  # "My dentist is Dr Okafor" tells of the speaker
        if _goes_on_as_subject(rest):
            return _relative(relative[0], relative.groupdict(""))
    if pronoun := compiled(r"(?:he|she|they|his|her|their)\b").match(clause):
        return Subject(pronoun[0].lower(), pronoun[0], is_certain=False)
    if named := form("name").match(clause):
        rest = clause[named.end() :]
        both = form("includes_speaker").match(rest)
        acts = form("personal_verb").match(rest) or (
            _goes_on_as_subject(rest) and not form("personal").search(rest)
        )
        if (both or acts) and topics(clause)[:1] == [named[0]]:
            return Subject(None, named[0] + both[0]) if both else Subject(named[0], named[0])
    return Subject(None, "")


def _goes_on_as_subject(rest: str) -> bool:
    """Not as in "my client list", where the person only describes another noun."""
    return is_past(rest.strip().partition(" ")[0]) or bool(form("predicate").match(rest))


def _relative(words: str, found: dict[str, str]) -> Subject:
    if found["called"]:
        return Subject(found["called"], words)
    relation, kind = found["relation"].lower(), found["kind"].lower()
    owner = found["owner"] and f"{found['owner']}'s "
    is_one = form("close_relation").fullmatch(relation) and "other" not in kind.split()
    return Subject(owner + kind + SAME_RELATION.get(relation, relation), words, bool(is_one))
