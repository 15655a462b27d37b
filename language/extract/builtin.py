"""The extractor that needs no LLM: rules find a person's own statements, and a model judges them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rescind.language.english import is_english
from rescind.language.extract.attributes import attribute, is_current
from rescind.language.extract.classifier import Classifier, trained
from rescind.language.extract.clauses import Clause, clauses
from rescind.language.extract.forms import CLAIMS, compiled, form
from rescind.language.extract.lifetimes import lifetime
from rescind.language.extract.protocol import Claim, Said
from rescind.language.extract.subjects import Subject, subject_of
from rescind.language.extract.voice import own_words
from rescind.language.filler import is_filler
from rescind.schema.records import Category

LONGEST = 1000  # characters; the store's sentences are shorter
KEEP = 0.5
RULE_CONFIDENCE, HEDGED_CONFIDENCE = 0.9, 0.6

_IMPORTANCE: dict[str, float] = CLAIMS["importance"]
_IDENTITY_KEYS = frozenset(CLAIMS["identity_keys"])


class Builtin:
    """Reads English only. It holds no state, so threads can share one."""

    name = "builtin@1"

    def __init__(self, classifier: Classifier | None = None) -> None:
        self._classifier = classifier

    def extract(self, sentences: Sequence[Said]) -> list[Claim]:
        return [
            claim
            for index in own_words(sentences)
            for claim in self._claims(index, sentences[index])
        ]

    def _claims(self, index: int, said: Said) -> list[Claim]:
        parts = readable_clauses(said.text)
        judged = [(part, self._claim(index, part, said)) for part in statements(parts)]
        claims = [claim for part, claim in judged if claim and not part.is_former]
        if claims and (
            len(claims) > 1 or len(judged) < len(parts) or any(p.is_former for p in parts)
        ):
            return claims
        # What only used to be so is told in the whole sentence, which says that it has ended.
        claims = claims or [claim for _, claim in judged if claim][:1]
        return (
            [replace(claim, text=said.text) for claim in claims]
            if len(judged) == len(parts)
            else claims
        )

    def _claim(self, index: int, clause: Clause, said: Said) -> Claim | None:
        body = clause.body
        core = compiled(r"^<<when>>,? ").sub("", body)
        subject = subject_of(core)
        key, value = attribute(core, subject, said.said_at) or (None, None)
        if (
            key
            and not key.endswith(("deadline", "birthday"))
            and not is_current(body, said.said_at)
        ):
            key = value = None
        confidence, labels = (self._classifier or trained()).judge(body)
        if key:
            confidence = max(confidence, RULE_CONFIDENCE)
        if confidence < KEEP:
            return None
        label = _label(core, subject, key, labels)
        is_instruction = label == "instruction"
        category = Category.PREFERENCE if is_instruction else Category(label)
        expires_at, verify_after = lifetime(body, category, key, said.said_at)
        is_vital = category is not Category.EVENT and form("vital").search(body)
        text = clause.text
        return Claim(
            sentences=(index,),
            text=text[0].upper() + text[1:] if text.split()[0].islower() else text,
            category=category,
            importance=_IMPORTANCE["vital" if is_vital else label],
            confidence=round(
                min(confidence, HEDGED_CONFIDENCE if form("hedge").search(body) else 0.99), 2
            ),
            subject=subject.name,
            key=key,
            value=value,
            is_instruction=is_instruction,
            expires_at=expires_at,
            verify_after=verify_after,
        )


def readable_clauses(sentence: str) -> list[Clause]:
    """None where the sentence is filler, is not English or asks for something to be forgotten."""
    if len(sentence) > LONGEST or is_filler(sentence) or not is_english(sentence):
        return []
    parts = clauses(sentence)
    asks = compiled(r"(?:^|[,;:—] ?(?:so |and |but )?| (?:so|and|but) )<<forgetting>>")
    return [] if any(asks.search(part.body) for part in parts) else parts


def statements(parts: list[Clause]) -> Iterator[Clause]:
    """The clauses that assert something."""
    for part in parts:
        if part.body and not part.is_question and not form("unreal").search(part.body):
            yield part


def _label(clause: str, subject: Subject, key: str | None, labels: list[str]) -> str:
    """The model's first choice among the labels that the rules allow."""
    if key in ("reply language", "answer length") or (
        key == "preferred name" and not subject.words
    ):
        return "instruction"
    if key in _IDENTITY_KEYS:
        return "identity"
    if key:
        return "preference" if key.startswith("favourite") else "fact"
    may_instruct = (
        not subject.name
        and form("standing").search(clause)
        and (form("to_assistant").search(clause) or not form("own_subject").match(clause))
    )
    if labels[0] == "instruction" and may_instruct:
        return "instruction"
    if form("taste").match(clause) or form("limit").match(clause):
        return next(label for label in labels if label in ("preference", "constraint"))
    return next(label for label in labels if label != "instruction")
