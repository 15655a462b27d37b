"""The library's parameters as arguments and options. Checking their values is left to it."""

import json
from collections.abc import Callable, Iterator
from enum import Enum
from inspect import Parameter, signature
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, Unpack, get_args, get_origin, get_type_hints

import typer
from typer.models import ParameterInfo

from rescind.schema.errors import InvalidInput

# A name means the same in every verb.
HELP = {
    "about": "A person, place, organisation or product that records mention.",
    "allow_forgotten": "Store it even if it was forgotten, or predates an erasure.",
    "as_of": "Answer as things stood at this time.",
    "at": "When it ended, if not now.",
    "by": "The agent: a person, a tool, or a model with its version.",
    "category": "The kind of claim.",
    "confidence": "From 0 to 1.",
    "contains": "Only records whose text holds this.",
    "conversation": "The conversation's name.",
    "cursor": "Go on from where the last page ended.",
    "dry_run": "Show what would happen, and change nothing.",
    "expires_at": "Stop serving it at this time.",
    "extract": "Extract memories from the turns.",
    "format": "The file's format. `import` goes by its start and its name if none is given.",
    "id": "A record's id; for `receipt`, a receipt's.",
    "ids": "Ids of records, messages or summaries.",
    "importance": "From 0 to 10.",
    "inputs": "The id of a record, message or summary that it rests on.",
    "is_instruction": "It tells the agent how to behave.",
    "key": "A single-valued attribute, such as home_city.",
    "kind": "Sentences as they were said, or claims.",
    "limit": "At most this many.",
    "max_tokens": "The budget of the block for the prompt.",
    "metadata": "Any JSON, kept with it.",
    "min_authority": "Only records of this origin or a stronger one.",
    "name": "The summary's name.",
    "origin": "Who vouches for it.",
    "path": "The file.",
    "pinned": "Serve it with every recall.",
    "query": "What the agent is asked.",
    "said_at": "When it was said, if not now.",
    "scope": "Where it applies, such as code.",
    "since": "Only records from this time on.",
    "speaker": "A speaker's name.",
    "state": "Only records in this state.",
    "subject": "Whom it is about, if not the space's owner.",
    "text": "The claim.",
    "user": "Whose facts to take, from a file that has several users'.",
    "valid_to": "When it stopped being true.",
    "value": "The key's value.",
    "values": "A word or phrase, matched whole and in any case.",
    "verify_after": "Flag it as 'verify first' from this time on.",
    "where": "A JSON object that the metadata must match.",
}


def parameters(function: Callable[..., Any]) -> dict[str, Parameter]:
    """A function's parameters by name, with `**fields` spelled out."""

    def each() -> Iterator[Parameter]:
        for parameter in signature(function).parameters.values():
            if parameter.kind is not Parameter.VAR_KEYWORD:
                yield parameter
            elif get_origin(parameter.annotation) is Unpack:
                for name, hint in get_type_hints(get_args(parameter.annotation)[0]).items():
                    yield Parameter(name, Parameter.KEYWORD_ONLY, annotation=hint, default=None)

    return {parameter.name: parameter for parameter in each()}


def _is_declared(parameter: Parameter) -> bool:
    extras = getattr(parameter.annotation, "__metadata__", ())
    return any(isinstance(extra, ParameterInfo) for extra in extras)


def _bare(hint: Any) -> Any:
    """A type without its checks, and without None."""
    if get_origin(hint) is Annotated:
        return _bare(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        others = [member for member in get_args(hint) if member is not NoneType]
        return _bare(others[0]) if len(others) == 1 else hint
    return hint


def _form(parameter: Parameter) -> tuple[Any, str | None]:
    """The type that Typer parses, and what the help calls it. What has no other form is JSON."""
    hint = _bare(parameter.annotation)
    is_texts = get_origin(hint) is list and _bare(get_args(hint)[0]) is str
    if is_texts or parameter.kind is Parameter.VAR_POSITIONAL:
        return list[str], None
    is_choice = get_origin(hint) is Literal or (isinstance(hint, type) and issubclass(hint, Enum))
    if is_choice or hint in (str, int, float, bool, Path):
        return hint, None
    return str, "TIME" if getattr(hint, "__name__", "") == "datetime" else "JSON"


def typed(parameter: Parameter) -> Parameter:
    """The parameter as Typer reads it. One that is declared for Typer stays as it is."""
    if _is_declared(parameter):
        return parameter.replace(kind=Parameter.KEYWORD_ONLY)
    hint, metavar = _form(parameter)
    name, help_ = parameter.name, HELP.get(parameter.name)
    default = None if parameter.kind is Parameter.VAR_POSITIONAL else parameter.default
    flags = ["--" + name.replace("_", "-")]
    if hint == list[str] and parameter.kind is Parameter.KEYWORD_ONLY:
        flags, help_ = [flags[0].removesuffix("s"), *flags], f"{help_} May be repeated."
    elif hint is bool and default is not False:
        flags = [f"{flags[0]}/--no-{flags[0][2:]}"]
    if parameter.kind is Parameter.KEYWORD_ONLY:
        info = typer.Option(*flags, help=help_, metavar=metavar)
    else:
        info = typer.Argument(help=help_)
    annotation = Annotated[hint | None if default is None else hint, info]  # type: ignore[valid-type]
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def arguments(wanted: dict[str, Parameter], typed_in: dict[str, Any]) -> dict[str, Any]:
    """What was typed, as the function takes it."""
    return {
        name: from_json(value, name) if _is_json(wanted[name]) else value
        for name, value in typed_in.items()
        if value is not None
    }


def _is_json(parameter: Parameter) -> bool:
    return not _is_declared(parameter) and _form(parameter)[1] == "JSON"


def from_json(text: str | bytes, what: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"{error.msg}, line {error.lineno}, column {error.colno}"
    except ValueError, RecursionError:
        cause = "it is not UTF-8, is nested too deeply, or holds a huge number"
    raise InvalidInput(f"{what}: not valid JSON ({cause})")
