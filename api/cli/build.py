"""Making a command of a function, so that the library's parameters are written only once.

A parameter named `space` gets the Space that `--space` names, and one named `store` the open
Store. What the function returns is printed, as JSON under `--json`; one that is annotated to
return None prints for itself. A verb of Space or Store is such a function as it stands.
"""

import json
from collections.abc import Callable
from contextlib import ExitStack
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer
from pydantic_core import to_jsonable_python

import rescind
from rescind.api.cli.parameters import arguments, parameters, typed
from rescind.api.cli.terminal import console, inert

_SPACE = Annotated[str, typer.Option("--space", "-s", metavar="ID", help="The space.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
_verbs: dict[Callable[..., Any], tuple[Callable[..., Any], tuple[str, ...]]] = {}


def like[F: Callable[..., Any]](
    verb: Callable[..., Any], *, without: tuple[str, ...] = ()
) -> Callable[[F], F]:
    """Give a command the parameters of `verb` that it does not name itself, as its `**given`."""

    def note(function: F) -> F:
        _verbs[function] = verb, without
        return function

    return note


def build(function: Callable[..., Any]) -> Callable[..., None]:
    """A function that Typer can run."""
    own = parameters(function)
    # `self` is the space or the store.
    owner = function.__qualname__.partition(".")[0].lower() if "self" in own else None
    needs = {owner} if owner else own.keys() & {"space", "store"}
    wanted = own
    if function in _verbs:
        verb, without = _verbs[function]
        wanted = own | {n: p for n, p in parameters(verb).items() if n not in (*own, *without)}
    wanted = {name: p for name, p in wanted.items() if name not in ("self", "space", "store")}
    shown = [typed(parameter) for parameter in wanted.values()]
    if "space" in needs:
        shown.insert(0, Parameter("space", Parameter.KEYWORD_ONLY, annotation=_SPACE))
    if signature(function).return_annotation is not None:
        shown.append(Parameter("as_json", Parameter.KEYWORD_ONLY, annotation=AsJson, default=False))

    def run(**typed_in: Any) -> None:
        space = typed_in.pop("space", "")
        as_json = "as_json" not in own and typed_in.pop("as_json", False)
        given = arguments(wanted, typed_in)
        spread = [
            item
            for name, parameter in own.items()
            if parameter.kind is Parameter.VAR_POSITIONAL
            for item in given.pop(name, ())
        ]
        with ExitStack() as opened:
            if needs:
                store = opened.enter_context(rescind.Store.open())
                given |= {n: store if n == "store" else store.space(space) for n in needs if n}
            result = function(*([given.pop(owner)] if owner else ()), *spread, **given)
            if result is not None:
                emit(result, as_json)

    run.__doc__ = function.__doc__
    run.__signature__ = Signature(shown)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return run


def emit(result: Any, as_json: bool) -> None:
    if as_json:
        text = json.dumps(to_jsonable_python(result), ensure_ascii=False, indent=2)
        typer.echo(inert(text).encode())  # JSON is UTF-8, whatever the locale
    elif isinstance(result, str):  # as it is, since wrapping would change it
        console().out(inert(result))
    else:
        from rescind.api.cli.views import view

        console().print(view(result))
