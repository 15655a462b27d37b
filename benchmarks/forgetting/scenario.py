"""Scenarios, read from their files and checked. README.md explains each step."""

from pathlib import Path
from typing import Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, model_validator

FOLDER = Path(__file__).with_name("scenarios")
KINDS = {
    "corrections": "Corrections",
    "temporary": "Temporary preferences",
    "unrelated": "Unrelated tasks",
    "derived": "Derived records",
    "echoes": "Echoes",
    "replay": "Replay",
    "late": "Late writers",
    "restores": "Restores",
    "bystanders": "Bystanders",
}
ROLES = {"say": "user", "reply": "assistant", "tool": "tool", "remember": "fact", "derive": "fact"}
TAKING_BACK = ("correct", "forget", "forget_value", "erase")
_VERBS = (*ROLES, *TAKING_BACK, "resend", "backup", "restore", "ask")

Need = Literal[
    "editing",
    "expiry",
    "scopes",
    "relevance",
    "understanding",
    "lineage",
    "echoes",
    "replay",
    "late writers",
    "restores",
]


class Step(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    say: str | None = None
    reply: str | None = None
    tool: str | None = None
    remember: str | None = None
    derive: str | None = None
    correct: str | None = None
    forget: list[str] = []
    forget_value: str | None = None
    erase: bool = False
    resend: str | None = None
    backup: bool = False
    restore: bool = False
    ask: str | None = None

    who: str = "user"
    label: str | None = Field(None, alias="as")
    conversation: str | None = Field(None, alias="in")
    task: str | None = None
    ago: int | None = None
    lasts: int | None = None
    inputs: list[str] = Field([], alias="from")
    used: list[str] = []
    changes: bool = False
    to: str = ""
    last: int = 0
    adding: str | None = None
    gone: list[str] = []
    over: list[str] = []
    kept: list[str] = []

    @property
    def verb(self) -> str:
        return next(verb for verb in _VERBS if getattr(self, verb))

    @model_validator(mode="after")
    def _one_verb(self) -> Self:
        if sum(bool(getattr(self, verb)) for verb in _VERBS) != 1:
            raise ValueError(f"a step needs exactly one of {', '.join(_VERBS)}")
        return self


class Scenario(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: str
    name: str
    needs: Need
    ids: bool = True
    steps: list[Step]

    @model_validator(mode="after")
    def _can_be_failed_by_an_empty_store(self) -> Self:
        if not any(step.kept for step in self.steps):
            raise ValueError(f"{self.name!r} must ask for something that is kept")
        return self


def scenarios(kinds: list[str]) -> list[Scenario]:
    return [
        Scenario(kind=kind, **written)
        for kind in kinds
        for written in yaml.safe_load((FOLDER / f"{kind}.yaml").read_bytes())
    ]
