"""What retention does with a record, and when: a pure function of the record and the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from rescind.schema.policy import Action, Rule
from rescind.schema.records import Category

LASTING = (Category.IDENTITY, Category.CONSTRAINT)


@dataclass(frozen=True)
class Aging:
    """A record as retention sees it. It has been in its state, or consolidated, `since` then."""

    kind: str
    state: str
    since: datetime
    expires_at: datetime | None = None
    category: str | None = None
    importance: float | None = None
    pinned: bool = False
    instruction: bool = False


class Verdict(NamedTuple):
    """What to do now, or else when to look again. With neither, only a change matters."""

    action: Action | None = None
    again: datetime | None = None


def _fits(rule: Rule, record: Aging, state: str) -> bool:
    low, high, importance = rule.importance_from, rule.importance_below, record.importance
    # A summary's claim need not last: the memory that it repeats does.
    lasting = record.category in LASTING and record.kind != "summary"
    return (
        rule.kind in (None, record.kind)
        and (rule.state == state or (not rule.state and state != "needs_review"))
        and (record.category in rule.category if rule.category else not lasting)
        and bool(rule.pinned) == record.pinned
        and bool(rule.instruction) == record.instruction
        and (low is None or (importance is not None and importance >= low))
        and (high is None or (importance is not None and importance < high))
    )


def verdict(record: Aging, rules: Sequence[Rule], now: datetime) -> Verdict:
    """A record that says when it expires is kept until then, and ages from then."""
    state, since = record.state, record.since
    if rules and state == "active" and record.expires_at:
        if record.expires_at > now:
            return Verdict(again=record.expires_at)
        state, since = "expired", max(since, record.expires_at)
    rule = next((rule for rule in rules if _fits(rule, record, state)), None)
    if rule is None or rule.action == "keep":
        return Verdict()
    end = since + timedelta(days=rule.days or 0)
    return Verdict(action=rule.action) if end <= now else Verdict(again=end)
