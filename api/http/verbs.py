"""A verb as HTTP sees it, read from the Python method's signature."""

import inspect
from collections.abc import Iterator
from inspect import Parameter
from os import PathLike
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel, TypeAdapter

from rescind.api.access import FILES, VERBS
from rescind.api.space import Space
from rescind.api.store import Store
from rescind.schema.errors import InvalidInput
from rescind.schema.wire import Signature


def _parts(annotation: Any) -> Iterator[Any]:
    yield get_origin(annotation) or annotation
    for inner in get_args(annotation):
        yield from _parts(inner)


class Verb:
    """`fields` holds each argument's annotation and default, with `...` for a required one."""

    def __init__(self, name: str) -> None:
        self.name, self.role, self.file = name, VERBS[name], FILES.get(name)
        owner, _, self._method = name.rpartition(".")
        self.in_space = not owner
        method = getattr(Space if self.in_space else Store, self._method)
        self.doc = inspect.getdoc(method) or ""
        hints = get_type_hints(method, include_extras=True)
        self.returns = hints["return"]
        self.result: TypeAdapter[Any] = TypeAdapter(self.returns)
        self.fields: dict[str, tuple[Any, Any]] = {}
        self._positional: list[str] = []
        self._variadic: str | None = None
        for parameter in list(inspect.signature(method).parameters.values())[1:]:
            self._take(parameter, hints[parameter.name])
        if self.file:
            del self.fields["path"]
        if any(part in (Path, PathLike) for t, _ in self.fields.values() for part in _parts(t)):
            raise TypeError(f"{name} would let callers name a file on the server: see FILES")

    def _take(self, parameter: Parameter, annotation: Any) -> None:
        if parameter.kind == Parameter.VAR_KEYWORD:
            [typed] = get_args(annotation)
            keywords = get_type_hints(typed, include_extras=True)
            self.fields |= {name: (hint, None) for name, hint in keywords.items()}
        elif parameter.kind == Parameter.VAR_POSITIONAL:
            self._variadic = parameter.name
            self.fields[parameter.name] = (list[annotation], [])
        else:
            default = ... if parameter.default is Parameter.empty else parameter.default
            self.fields[parameter.name] = (annotation, default)
            if parameter.kind != Parameter.KEYWORD_ONLY:
                self._positional.append(parameter.name)

    def signature(self) -> Signature:
        models = [
            f"{part.__module__.removeprefix('rescind.schema.')}.{part.__name__}"
            for part in _parts(self.returns)
            if isinstance(part, type) and issubclass(part, BaseModel)
        ]
        return Signature(
            positional=self._positional,
            variadic=self._variadic,
            file=self.file,
            model=models[0] if models else None,
            many=get_origin(self.returns) is list,
        )

    def call(self, store: Store, space: str | None, given: dict[str, Any], **path: Path) -> Any:
        """Call the method, which checks the values itself."""
        if not given.keys() <= self.fields.keys():
            known = ", ".join(self.fields) or "none"
            raise InvalidInput(f"An argument is not known. {self.name} takes: {known}")
        named = dict(given)
        listed = named.pop(self._variadic, []) if self._variadic else []
        if not isinstance(listed, list):
            raise InvalidInput(f"{self._variadic}: must be a list")
        target = store if space is None else store.space(space)
        return getattr(target, self._method)(*listed, **named, **path)
