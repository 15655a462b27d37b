"""Whom a clause is about."""

from dataclasses import dataclass

from rescind.language.english import is_past
from rescind.language.extract.forms import compiled, form
from rescind.language.topics import topics

SAME_RELATION = {"mum": "mother", "mom": "mother", "dad": "father"}


@dataclass(frozen=True)
class Subject:
    """`words` are those that open the clause. Only a subject that `is_certain` can have keys."""

    name: str | None
    words: str
    is_certain: bool = True


def subject_of(clause: str) -> Subject:
    if speaker := compiled(r"(?:i|we)\b|i(?=(?:m|ve)\b)").match(clause):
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
    named = form("name").match(clause)
    if named and topics(clause)[:1] == [named[0]]:
        rest = clause[named.end() :]
        if both := form("includes_speaker").match(rest):
            return Subject(None, named[0] + both[0])
        is_own = form("personal").search(rest)
        if form("personal_verb").match(rest) or (not is_own and _goes_on_as_subject(rest)):
            return Subject(named[0], named[0])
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
