"""The extractor that needs no LLM: rules find a person's own statements, a model judges them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rescind.language.english import is_english
from rescind.language.extract.attributes import attribute
from rescind.language.extract.classifier import Classifier
from rescind.language.extract.clauses import Clause, clauses, statements
from rescind.language.extract.forms import CLAIMS, compiled, form, straight
from rescind.language.extract.lifetimes import is_order, lifetime, time_limit
from rescind.language.extract.protocol import Claim, Said
from rescind.language.extract.subjects import Around, Subject, subject_of, with_subject
from rescind.language.extract.voice import own_words
from rescind.language.filler import is_filler
from rescind.language.linear import trained
from rescind.schema.records import Category

LONGEST = 1000  # characters; the store's sentences are shorter
KEEP = 0.5
HEDGED_CONFIDENCE, RULE_CONFIDENCE, TOP_CONFIDENCE = 0.6, 0.9, 0.99

_IMPORTANCE: dict[str, float] = CLAIMS["importance"]
_IDENTITY_KEYS = frozenset(CLAIMS["identity_keys"])
_REMARKS = ("fact", "event", "goal")


class Builtin:
    """Reads English only. It holds no state, so threads can share one."""

    name = "builtin@1"

    def __init__(self, classifier: Classifier | None = None) -> None:
        self._classifier = classifier

    def extract(self, sentences: Sequence[Said]) -> list[Claim]:
        return self.claims_in(sentences, own_words(sentences))

    def claims_in(self, sentences: Sequence[Said], own: Iterable[int]) -> list[Claim]:
        """The claims of these sentences, which are known to be a person's own words."""
        return [
            claim
            for index in own
            for claim in self._claims(index, sentences[index], _around(index, sentences))
        ]

    def _claims(self, index: int, said: Said, around: Around) -> list[Claim]:
        parts = readable_clauses(said.text)
        stated = statements(parts)
        kept = [
            (part, claim) for part in stated if (claim := self._claim(index, part, said, around))
        ]
        current = [claim for part, claim in kept if not part.is_former]
        if len(stated) < len(parts) or len(current) > 1:
            return current or [claim for _, claim in kept]
        if current and any(part.is_former for part in parts):
            return current
        # Alone, what used to be so is told in the whole sentence, which says that it has ended.
        return [replace(claim, text=said.text) for claim in current or [c for _, c in kept[:1]]]

    def _claim(self, index: int, clause: Clause, said: Said, around: Around) -> Claim | None:
        body = with_subject(clause.body, around)
        core = compiled(r"^<<when>>,? ").sub("", body)
        subject = subject_of(core)
        until = time_limit(body, said.said_at)
        stated = None if until else attribute(body, subject, said.said_at, around)
        key, value = stated or (None, None)
        confidence, labels = (self._classifier or Classifier(trained("claims"))).judge(body)
        if form("scolding").match(core):
            confidence, labels = max(confidence, RULE_CONFIDENCE), ["instruction", *labels]
        if key or until or _is_plain_taste(core):
            confidence = max(confidence, RULE_CONFIDENCE)
        if confidence < KEEP:
            return None
        label = _passing_label(core, labels) if until else _label(core, subject, key, labels)
        if not label:
            return None
        is_instruction = label == "instruction"
        category = Category.PREFERENCE if is_instruction else Category(label)
        expires_at, verify_after = (
            (until, None) if until else lifetime(body, category, key, said.said_at)
        )
        is_vital = category is not Category.EVENT and form("vital").search(body)
        ceiling = HEDGED_CONFIDENCE if form("hedge").search(body) else TOP_CONFIDENCE
        text = clause.text
        return Claim(
            sentences=(index,),
            text=text[0].upper() + text[1:] if text.split()[0].islower() else text,
            category=category,
            importance=_IMPORTANCE["vital" if is_vital else label],
            confidence=round(min(confidence, ceiling), 2),
            subject=subject.name,
            key=key,
            value=value,
            is_instruction=is_instruction,
            expires_at=expires_at,
            verify_after=verify_after,
        )


def _around(index: int, sentences: Sequence[Said]) -> Around:
    said = sentences[index]
    before, after = (
        "".join(one.text for one in near if one.message == said.message)
        for near in (sentences[max(index - 1, 0) : index], sentences[index + 1 : index + 2])
    )
    return Around(*map(straight, (before, said.text, after)))


def readable_clauses(sentence: str) -> list[Clause]:
    """None where the sentence is filler, is not English or asks for something to be forgotten."""
    if len(sentence) > LONGEST or is_filler(sentence) or not is_english(sentence):
        return []
    parts = clauses(sentence)
    return [] if any(form("forgetting").search(part.body) for part in parts) else parts


def _is_plain_taste(clause: str) -> bool:
    found = form("taste").match(clause) or form("limit").match(clause)
    return bool(found and clause[found.end() :].strip(".! ") and not form("offhand").search(clause))


def _label(clause: str, subject: Subject, key: str | None, labels: list[str]) -> str | None:
    """The model's first choice among the labels that the rules allow."""
    if key in ("reply language", "answer length") or (
        key == "preferred name" and not subject.words
    ):
        return "instruction"
    if key in _IDENTITY_KEYS:
        return "identity"
    if key:
        return "preference" if key.startswith("favourite") else "fact"
    if labels[0] == "instruction" and not subject.name:
        if form("instructing").search(clause) or form("scolding").match(clause):
            return "instruction"
        if not form("any_subject").match(clause):
            return None  # an order for this once
    if form("taste").match(clause) or form("limit").match(clause):
        return next(label for label in labels if label in ("preference", "constraint"))
    if labels[0] == "procedure":
        # The model falls back on this label for long remarks that it cannot place.
        return next(
            label for label in labels if label in _REMARKS or form("procedural").search(clause)
        )
    return next(label for label in labels if label not in ("instruction", "procedure"))


def _passing_label(clause: str, labels: list[str]) -> str:
    """What holds for a while is never who someone is."""
    if is_order(compiled(r"^[^,]{0,40}, ").sub("", clause)) or (
        labels[0] == "instruction" and not form("any_subject").match(clause)
    ):
        return "instruction"
    return next(label for label in labels if label in (*_REMARKS, "constraint", "preference"))
