"""LangGraph's conditions on values and on namespaces."""

import operator
from typing import Any

from langgraph.store.base import MatchCondition

from rescind.schema.errors import InvalidInput

_ORDER = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


def passes(value: dict[str, Any], wanted: dict[str, Any]) -> bool:
    return all(_matches(value.get(name), condition) for name, condition in wanted.items())


def _matches(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        if any(str(name).startswith("$") for name in wanted):
            return all(_holds(value, *condition) for condition in wanted.items())
        return isinstance(value, dict) and passes(value, wanted)
    if isinstance(wanted, list | tuple):
        as_long = isinstance(value, list) and len(value) == len(wanted)
        return as_long and all(map(_matches, value, wanted, strict=True))
    return bool(value == wanted)


def _holds(value: Any, name: str, other: Any) -> bool:
    """What reads as a number is ordered as one, and other text as text. The rest has no order."""
    if name in ("$eq", "$ne"):
        return bool(value == other) == (name == "$eq")
    if name not in _ORDER:
        raise InvalidInput("filter: the operators are $eq, $ne, $gt, $gte, $lt and $lte")
    try:
        return bool(_ORDER[name](float(value), float(other)))
    except TypeError, ValueError, OverflowError:
        return isinstance(value, str) and isinstance(other, str) and _ORDER[name](value, other)


def fits(condition: MatchCondition, namespace: tuple[str, ...]) -> bool:
    step = 1 if condition.match_type == "prefix" else -1
    pairs = zip(condition.path[::step], namespace[::step], strict=False)
    return len(condition.path) <= len(namespace) and all(a in ("*", b) for a, b in pairs)
