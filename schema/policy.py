"""What upkeep is to do. A section of a space's policy stands in for that section of the store's."""

import re
import tomllib
from datetime import UTC, datetime, time
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from rescind.schema.errors import InvalidInput, invalid
from rescind.schema.records import Category

Action = Literal["prune", "archive"]
Days = Annotated[float, Field(ge=0, le=36_500, strict=True)]
Importance = Annotated[float, Field(ge=0, le=10, strict=True)]
Categories = Annotated[
    list[Category],
    Field(min_length=1),
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Consolidation(Section):
    """A conversation is consolidated `after_days` of silence. If not `enabled`, that is all."""

    enabled: bool = True
    after_days: Days = 7
    min_memories: Annotated[int, Field(ge=1, strict=True)] = 10
    summariser: Literal["builtin", "llm"] = "builtin"


class Rule(Section):
    """Records that meet every condition given go after `days`, or stay if the action is `keep`."""

    kind: Literal["original", "memory", "summary"] | None = None
    state: Literal["active", "expired", "superseded", "needs_review"] | None = None
    category: Categories | None = None
    importance_from: Importance | None = None
    importance_below: Importance | None = None
    pinned: bool | None = None
    instruction: bool | None = None
    action: Literal[Action, "keep"] = "prune"
    days: Days | None = None

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if (self.action == "keep") == (self.days is not None):
            raise ValueError('a rule needs either `days` or action = "keep"')
        if self.importance_below is not None and self.importance_below <= (
            self.importance_from or 0
        ):
            raise ValueError("no importance lies from importance_from to below importance_below")
        graded = (self.category, self.importance_from, self.importance_below) != (None,) * 3
        if self.kind == "original" and graded:
            raise ValueError("an original has no category and no importance")
        return self


PRESET = [
    Rule(state="expired", days=7),
    Rule(kind="original", days=30),
    Rule(state="superseded", days=90),
    Rule(state="needs_review", days=180),
    Rule(kind="summary", days=365),
    Rule(importance_below=4, days=7),
    Rule(importance_below=6, days=30),
    Rule(importance_from=6, days=180),
]


class Retention(Section):
    """The first rule that fits a record decides. The `preset` comes after the `rules`."""

    preset: bool = False
    rules: Annotated[list[Rule], Field(max_length=100)] = []

    def in_order(self) -> list[Rule]:
        return [*self.rules, *(PRESET if self.preset else ())]


class Decay(Section):
    """Age takes at most `weight` off a score in recall, and half of that in a half-life."""

    half_life_days: Annotated[Days, Field(gt=0)] = 180
    weight: Annotated[float, Field(ge=0, le=1, strict=True)] = 0.03


class Requests(Section):
    """A request to forget that was made in chat is carried out, unless it is restored first."""

    forget_after_days: Days | None = None


class Quota(Section):
    """How many memories a space may hold. Superseded ones and summaries' claims do not count."""

    memories: Annotated[int, Field(ge=1, le=10**12, strict=True)] | None = None
    when_full: Literal["refuse", Action] = "refuse"


class Scrub(Section):
    """When, in UTC, the managed server may pause to be scrubbed, as in "02:00-04:00"."""

    window: str

    @model_validator(mode="after")
    def _readable(self) -> Self:
        if len(set(self._ends())) != 2:
            raise ValueError('window: give two different times of day in UTC, as "02:00-04:00"')
        return self

    def _ends(self) -> list[time]:
        clock = r"\s*([01]?\d|2[0-3]):([0-5]\d)\s*"
        found = re.fullmatch(f"{clock}[-–]{clock}", self.window)
        return [time(int(found[n]), int(found[n + 1])) for n in (1, 3)] if found else []

    def is_open(self, now: datetime) -> bool:
        (start, end), at = self._ends(), now.astimezone(UTC).time()
        return start <= at < end if start < end else not end <= at < start


class Policy(Section):
    """Where a section is left out, a space follows the store, and the store the defaults."""

    consolidation: Consolidation | None = None
    retention: Retention | None = None
    decay: Decay | None = None
    requests: Requests | None = None
    quota: Quota | None = None
    scrub: Scrub | None = None

    @classmethod
    def from_toml(cls, text: str) -> Self:
        try:
            return cls.model_validate(tomllib.loads(text))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InvalidInput(f"The policy is not valid TOML: {error}") from None
        except ValidationError as error:
            raise invalid(error, "policy") from None

    def over(self, other: Policy) -> Policy:
        return other.model_copy(update={name: section for name, section in self if section})

    @property
    def rules(self) -> list[Rule]:
        return self.retention.in_order() if self.retention else []

    @property
    def archives(self) -> bool:
        full = self.quota is not None and self.quota.when_full == "archive"
        return full or any(rule.action == "archive" for rule in self.rules)
