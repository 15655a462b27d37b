"""The named queries in cypher/steward: reading their headers, running them, writing them out."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache, partial
from importlib.resources import files
from itertools import takewhile
from typing import Any

from neo4j.time import DateTime
from pydantic import TypeAdapter

from rescind.cypher import query
from rescind.graph import read
from rescind.graph.connection import Row
from rescind.graph.gate import Graph
from rescind.graph.work import Work
from rescind.schema.errors import InvalidInput
from rescind.schema.stewardship import Answer, NamedQuery, Parameter, Parameters

_PARAMETER = re.compile(r"\$(?P<name>\w+)(?: = (?P<default>\S+))?: (?P<meaning>.+)")
_TYPES = TypeAdapter(Parameters)


def statement(name: str) -> str:
    return query(f"steward/{name}")


def _columns(name: str) -> list[str]:
    """The last RETURN names each column with AS, so that an answer without rows has them too."""
    return re.findall(r" AS (\w+)", statement(name).rpartition("\nRETURN ")[2])


def _described(name: str) -> NamedQuery:
    """A header has the question, then a description, then a line for each parameter."""
    _, *lines = statement(name).splitlines()
    question, *rest = (line[3:] for line in takewhile(lambda line: line.startswith("// "), lines))
    return NamedQuery(
        name=name,
        question=question,
        description=" ".join(line for line in rest if not line.startswith("$")),
        parameters=[Parameter(**m.groupdict()) for m in map(_PARAMETER.fullmatch, rest) if m],
        per_space="$space" in statement(name),
    )


@cache
def listed() -> dict[str, NamedQuery]:
    found = (file.name for file in files("rescind.cypher").joinpath("steward").iterdir())
    return {name: _described(name) for name in sorted(n.removesuffix(".cypher") for n in found)}


def named(name: str) -> NamedQuery:
    if name not in listed():
        raise InvalidInput(f"name: there is no such query. The queries are {', '.join(listed())}")
    return listed()[name]


def values(asked: NamedQuery, given: Mapping[str, Any]) -> Row:
    """The parameters that were given or have a default, as the statement takes them."""
    given = {name: value for name, value in given.items() if value is not None}
    takes = [parameter.name for parameter in asked.parameters]
    if unknown := sorted(given.keys() - set(takes)):
        raise InvalidInput(f"{unknown[0]}: {asked.name} takes {', '.join(takes) or 'no parameter'}")
    defaults = {p.name: p.default for p in asked.parameters if p.default is not None}
    typed = _TYPES.validate_python(defaults | given)
    return {n: v.isoformat() if isinstance(v, datetime) else v for n, v in typed.items()}


def run(
    graph: Graph, name: str, spaces: list[str], whole: bool, limit: int, given: Mapping[str, Any]
) -> Answer:
    """Answer for these spaces. If they are the `whole` store, erased ones count too."""
    asked = named(name)
    parameters = values(asked, given)
    for needed in asked.parameters:
        if needed.name not in parameters:
            raise InvalidInput(f"{needed.name}: {name} needs it ({needed.meaning})")
    rows: list[Row] = []
    if asked.per_space:
        found = False
        for space in spaces:
            if len(rows) > limit:
                break
            more = parameters | {"limit": limit + 1 - len(rows)}
            here = graph.read(space, partial(_in_space, name, more))
            found |= here is not None
            rows += [{"space": space} | row for row in here or ()]
        if "id" in parameters and not found:
            raise read.missing(parameters["id"])
    else:

        def everywhere(work: Work) -> list[Row]:
            prints = None if whole else [work.prints.name(space) for space in spaces]
            return work.run(f"steward/{name}", prints=prints, limit=limit + 1, **parameters)

        rows = graph.read("", everywhere)
    return Answer(
        columns=["space", *_columns(name)] if asked.per_space else _columns(name),
        rows=[{column: _plain(value) for column, value in row.items()} for row in rows[:limit]],
        truncated=len(rows) > limit,
    )


def _in_space(name: str, parameters: Row, work: Work) -> list[Row] | None:
    """None if the record that the query is about is not in this space."""
    if id := parameters.get("id"):
        if not read.members(work, [id]):
            return None
        parameters = parameters | {"id": read.one(work, id).id}
    return work.run(f"steward/{name}", **parameters)


def _plain(value: Any) -> Any:
    return value.to_native().isoformat() if isinstance(value, DateTime) else value


def _literal(value: Any) -> str:
    match value:
        case None:
            return "null"
        case list():
            return f"[{', '.join(map(_literal, value))}]"
        case str():
            # Cypher replaces \uXXXX before it reads a string, so that cannot stand for a quote.
            escaped = re.sub(r"['\\]", r"\\\g<0>", value)
            return "'" + "".join(map(_printable, escaped)) + "'"
    return str(value)


def _printable(letter: str) -> str:
    return letter if letter.isprintable() or letter > "\uffff" else f"\\u{ord(letter):04x}"


def pasteable(text: str, parameters: Row) -> str:
    """A statement with these values written in, for a person to run. Others stay parameters."""
    literals = {name: _literal(value) for name, value in parameters.items()}
    literals["now"] = "datetime()"
    return re.sub(r"//.*|\$(\w+)", lambda found: literals.get(found[1], found[0]), text)
