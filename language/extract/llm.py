"""An extractor that asks a chat model behind an OpenAI-compatible endpoint."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from rescind.language.endpoint import Server
from rescind.language.extract.forms import CLAIMS
from rescind.language.extract.lifetimes import lifetime
from rescind.language.extract.protocol import Claim, Said
from rescind.language.extract.voice import own_words
from rescind.language.terms import terms
from rescind.schema.records import Category

CALL_BYTES = 12_000  # of sentences in one call, which leaves room to answer in 8,192 tokens
CLAIMS_A_SENTENCE = 4  # at most, on average
TIMEOUT = 120  # seconds

_PROMPT = files("rescind.language").joinpath("data/extraction_prompt.txt").read_text("utf-8")
_KEYS = CLAIMS["identity_keys"]


class _Proposal(BaseModel):
    sentences: list[int]
    text: str
    category: Category
    importance: float = Field(allow_inf_nan=False)
    confidence: float = Field(allow_inf_nan=False)
    subject: str | None = None
    key: str | None = None
    value: str | None = None
    is_instruction: bool = False
    last_day: str | None = None
    replaces: str | None = None


class _Answer(BaseModel):
    claims: list[_Proposal]


def _strict(**properties: Any) -> dict[str, Any]:
    """OpenAI's strict mode wants every property required, and no other allowed."""
    required = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **required}


_OPTIONAL = {"type": ["string", "null"]}
_CLAIM: dict[str, Any] = dict(  # noqa: C408
    sentences={"type": "array", "items": {"type": "integer"}, "minItems": 1, "maxItems": 4},
    text={"type": "string"},
    category={"type": "string", "enum": list(Category)},
    importance={"type": "number"},
    confidence={"type": "number"},
    subject=_OPTIONAL,
    key={**_OPTIONAL, "enum": [*_KEYS, None]},
    value=_OPTIONAL,
    is_instruction={"type": "boolean"},
    last_day=_OPTIONAL,
    replaces=_OPTIONAL,
)


def ask[A: BaseModel](
    server: Server, prompt: str, rows: list[str], claim: dict[str, Any], most: int, answer: type[A]
) -> A:
    """Ask for claims with the properties in `claim`, about `rows` of JSON.

    The bound stops a small model from repeating a claim until its context is full.
    """
    messages = [
        {"role": "system", "content": prompt},
        {"role": "user", "content": f"[{','.join(rows)}]"},
    ]
    schema = _strict(claims={"type": "array", "items": _strict(**claim), "maxItems": most})
    wanted = {
        "type": "json_schema",
        "json_schema": {"name": "claims", "strict": True, "schema": schema},
    }
    response = server.post({"messages": messages, "response_format": wanted})
    try:
        choice = response.json()["choices"][0]
        message, ending = choice["message"], choice.get("finish_reason")
        refusal, content = message.get("refusal"), message.get("content")
    except ValueError, LookupError, TypeError, AttributeError:
        raise server.failure("did not answer with a chat completion") from None
    if refusal or ending == "content_filter":
        raise server.failure("refused to read the messages", "Try another model.")
    if ending == "length":
        raise server.failure("cut its answer short", "Give the model a longer context.")
    try:
        return answer.model_validate_json(content)
    except ValidationError:
        advice = "Check that {0}_MODEL supports structured output."
        raise server.failure("did not answer with the JSON asked for", advice) from None


class ChatExtractor:
    """The model only proposes: `support.rejection` tells which of its claims to turn down."""

    def __init__(self, url: str, model: str, key: str | None = None) -> None:
        self.name = f"llm:{model}@1"
        self._server = Server("LLM", url, "/chat/completions", model, key, TIMEOUT)

    def extract(self, sentences: Sequence[Said]) -> list[Claim]:
        own = set(own_words(sentences))
        quoted = {at for at, said in enumerate(sentences) if said.role == "user"} - own
        return [
            _claim(proposal, sentences)
            for batch in _batches(sentences, quoted)
            if not own.isdisjoint(batch)
            for proposal in self._ask(list(batch.values()))
            if quoted.isdisjoint(proposal.sentences)
        ]

    def _ask(self, rows: list[str]) -> list[_Proposal]:
        most = CLAIMS_A_SENTENCE * len(rows)
        return ask(self._server, _PROMPT, rows, _CLAIM, most, _Answer).claims


def _batches(sentences: Sequence[Said], quoted: set[int]) -> Iterator[dict[int, str]]:
    """Sentences as JSON by their indexes, as many at a time as one call takes."""
    batch: dict[int, str] = {}
    size = 0
    for index, said in enumerate(sentences):
        fields = {
            "index": index,
            "role": "quoted" if index in quoted else said.role,
            "speaker": said.speaker,
            "said_at": f"{said.said_at:%A %Y-%m-%d %H:%M}",
            "text": said.text,
        }
        row = json.dumps({k: v for k, v in fields.items() if v is not None}, ensure_ascii=False)
        row = row.replace("<", "\\u003c")  # or a server may take it for a model's control token
        if batch and size + len(row.encode()) > CALL_BYTES:
            yield batch
            batch, size = {}, 0
        batch[index] = row
        size += len(row.encode())
    yield batch


def _claim(proposal: _Proposal, sentences: Sequence[Said]) -> Claim:
    cited = tuple(sorted(set(proposal.sentences)))
    value = terms(proposal.value or "")
    is_keyed = proposal.key in _KEYS and value and set(value) <= set(terms(proposal.text))
    key = proposal.key if is_keyed else None
    expires_at = verify_after = None
    if cited and 0 <= cited[-1] < len(sentences):
        said_at = sentences[cited[-1]].said_at
        _, verify_after = lifetime(proposal.text, proposal.category, key, said_at)
        expires_at = _end_of(proposal.last_day, said_at)
    return Claim(
        sentences=cited,
        text=proposal.text.strip(),
        category=proposal.category,
        importance=min(max(proposal.importance, 0), 10),
        confidence=min(max(proposal.confidence, 0), 1),
        subject=(proposal.subject or "").strip() or None,
        key=key,
        value=proposal.value if key else None,
        is_instruction=proposal.is_instruction,
        expires_at=expires_at,
        verify_after=verify_after,
        replaces=(proposal.replaces or "").strip() or None,
    )


def _end_of(day: str | None, said_at: datetime) -> datetime | None:
    """When the day ends for the speaker. One that is past, or is no day, ends nothing."""
    with suppress(ValueError, OverflowError):
        after = date.fromisoformat(day or "") + timedelta(days=1)
        if after > said_at.date():
            return datetime.combine(after, time(), said_at.tzinfo)
    return None
