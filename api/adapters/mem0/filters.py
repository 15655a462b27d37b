"""Mem0's filters, as its default vector store reads them."""

import operator
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from rescind.api.adapters.mem0.owners import IDS, Owner
from rescind.schema.errors import InvalidInput

Test = Callable[[Any], bool]


def _same(one: Any, other: Any) -> bool:
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _ordinal(value: Any) -> float:
    """A number, or a time written in ISO 8601. All else is neither above nor below anything."""
    if type(value) in (int, float):
        return value  # type: ignore[no-any-return]
    try:
        time = datetime.fromisoformat(value)
    except TypeError, ValueError:
        return float("nan")
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()


def _ordered(compare: Callable[[float, float], bool]) -> Callable[[Any, Any], bool]:
    return lambda value, bound: (
        isinstance(value, str) == isinstance(bound, str)
        and compare(_ordinal(value), _ordinal(bound))
    )


_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": _same,
    "ne": lambda value, other: not _same(value, other),
    "in": lambda value, others: any(_same(value, other) for other in others),
    "nin": lambda value, others: not any(_same(value, other) for other in others),
    "contains": lambda value, part: isinstance(value, str) and part in value,
    "icontains": lambda value, part: isinstance(value, str) and part.casefold() in value.casefold(),
    **{n: _ordered(getattr(operator, n.replace("te", "e"))) for n in ("gt", "gte", "lt", "lte")},
}
_OPERANDS = {"in": list, "nin": list, "contains": str, "icontains": str}
_LOGIC: dict[str, Callable[[Any], bool]] = {"AND": all, "OR": any, "NOT": lambda t: not any(t)}


def _values(held: Any, path: list[str]) -> list[Any]:
    """What lies at a dotted path. A list stands for each of its members."""
    for step in path:
        held = held.get(step) if isinstance(held, dict) else None
    return [v for v in (held if isinstance(held, list) else [held]) if v is not None]


def _field(name: str, wanted: Any) -> Test:
    if wanted == "*":
        return lambda payload: True
    if not isinstance(wanted, dict):
        wanted = {"in" if isinstance(wanted, list) else "eq": wanted}
    if not (wanted and wanted.keys() <= _OPERATORS.keys()):
        raise InvalidInput(f"filters: the operators are {', '.join(_OPERATORS)}")
    for how, operand in wanted.items():
        if not isinstance(operand, _OPERANDS.get(how, object)):
            raise InvalidInput(f"filters: {how} needs a {_OPERANDS[how].__name__}")
    return lambda payload: any(
        all(_OPERATORS[how](value, operand) for how, operand in wanted.items())
        for value in _values(payload, [name] if name in payload else name.split("."))
    )


def _group(name: str, members: Any) -> Test:
    if not (isinstance(members, list) and all(isinstance(member, dict) for member in members)):
        raise InvalidInput(f"filters: {name} needs a list of conditions")
    if not members and name != "AND":
        raise InvalidInput(f"filters: {name} needs at least one condition")
    tests = [compiled(member) for member in members]
    return lambda payload: _LOGIC[name](test(payload) for test in tests)


def compiled(filters: dict[str, Any]) -> Test:
    """A test of a memory's fields and metadata, side by side in one dict."""
    tests = [(_group if name in _LOGIC else _field)(name, it) for name, it in filters.items()]
    return lambda payload: all(test(payload) for test in tests)


def select(root: str, filters: dict[str, Any], *ids: object) -> tuple[Owner, Test]:
    """Whose memories a call asks for, by its arguments or in its filters, and which of them."""
    test = compiled({name: it for name, it in filters.items() if name not in IDS})
    named = dict(zip(IDS, ids, strict=True))
    for name in IDS:
        nested = (part[name] for part in filters.get("AND", ()) if isinstance(part.get(name), str))
        given = {str(id).strip(): id for id in (named[name], filters.get(name)) if id is not None}
        if len(given) > 1:
            raise InvalidInput(f"{name}: the argument and the filter differ")
        named[name] = next(iter(given.values()), next(nested, None))
    # Within one user, a star is any agent or run. It is never any user.
    if named["user_id"] is not None:
        named |= {name: None for name in IDS[1:] if named[name] == "*"}
    return Owner.named(root, *named.values()), test
