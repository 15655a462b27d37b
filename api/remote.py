"""The verbs of a store over HTTP. It needs no database credentials, model, numpy or driver."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import date, datetime
from functools import cache, partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self

import httpx
from pydantic import BaseModel, TypeAdapter, ValidationError

from rescind.api.files import file_errors, replacing
from rescind.schema.access import Busy, RateLimited, Unauthorized
from rescind.schema.errors import InvalidInput, RescindError, Unavailable, invalid
from rescind.schema.inputs import Message, Name, Time, checked
from rescind.schema.wire import RESULT_HEADER, STATUS, Offer, Problem, Signature, path_of

if TYPE_CHECKING:  # the service says which verbs it has; a type checker reads them here
    from rescind.api.space import Space
    from rescind.api.store import Store
else:
    Space = Store = object

_ERRORS = {kind.__name__: kind for kind in STATUS}
_PAUSES = (0.25, 1, 2)
_TIME: TypeAdapter[datetime] = TypeAdapter(Time)


def _plain(value: Any) -> Any:
    """What JSON lacks, in a form that means the same to the service."""
    if isinstance(value, date):
        return _TIME.validate_python(value).isoformat()  # as text, no zone would pass for UTC
    if isinstance(value, BaseModel):
        return value.model_dump()
    if hasattr(value, "role"):
        return Message.model_validate(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, bytes):
        return value.decode()
    return list(value)


def _json(arguments: dict[str, Any]) -> bytes:
    try:
        return json.dumps(arguments, default=_plain, ensure_ascii=False).encode()
    except ValidationError as error:
        raise invalid(error) from None
    except TypeError, ValueError, RecursionError:
        raise InvalidInput("An argument is not JSON, valid Unicode, a time or a message.") from None


def _named(verb: Signature, given: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    arguments = dict(zip(verb.positional, given, strict=False))
    if rest := given[len(verb.positional) :]:
        if not verb.variadic:
            raise InvalidInput(f"Only {len(verb.positional)} arguments can be given by position.")
        arguments[verb.variadic] = rest
    if twice := arguments.keys() & named.keys():
        raise InvalidInput(f"{twice.pop()}: given twice")
    return arguments | named


def result_type(model: str | None, many: bool) -> Any:
    """The type that a Signature describes."""
    if model is None:
        return Any
    module, name = model.split(".")
    try:
        kind = getattr(import_module(f"rescind.schema.{module}"), name)
    except ImportError, AttributeError:
        raise Unavailable("The service is newer than this client. Upgrade rescind.") from None
    return list[kind] if many else kind | None  # type: ignore[valid-type]


@cache
def _result(model: str | None, many: bool) -> TypeAdapter[Any]:
    return TypeAdapter(result_type(model, many))


def _error(response: httpx.Response) -> RescindError:
    try:
        problem = Problem.model_validate_json(response.read())
    except ValidationError:
        return Unavailable(f"The answer, with status {response.status_code}, is not rescind's.")
    return _ERRORS.get(problem.error, RescindError)(problem.detail)


class _Service:
    def __init__(self, url: str, key: str, timeout: float | None) -> None:
        if not (key.isascii() and key.isprintable() and key):
            raise Unauthorized("The API key is empty, or holds characters that no key has.")
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or address.userinfo or address.query:
            raise InvalidInput("url: must look like http://HOST:PORT or https://HOST/PREFIX")
        self.http = httpx.Client(
            base_url=address,
            headers={"Authorization": f"Bearer {key}"},
            timeout=httpx.Timeout(timeout, connect=10),
            # A proxy from the environment must not be shown the key of a service on this machine.
            trust_env=address.host not in ("localhost", "127.0.0.1", "::1"),
        )
        try:
            with self._answer("GET", "/v1", {}, b"") as response:
                self.offer = Offer.model_validate_json(response.read())
        except BaseException:
            self.http.close()
            raise

    @contextmanager
    def _answer(
        self, method: str, path: str, query: dict[str, Any], body: bytes | IO[bytes]
    ) -> Iterator[httpx.Response]:
        """A good answer. Only a request that was turned away before it began is sent again."""
        if self.http.is_closed:
            raise Unavailable("The store is closed. Open it again.")
        pauses = iter(_PAUSES)
        try:
            while True:
                with self.http.stream(method, path, params=query, content=body) as response:
                    if response.is_success:
                        yield response
                        return
                    error = _error(response)
                if not isinstance(error, Busy | RateLimited) or not (pause := next(pauses, 0)):
                    raise error
                time.sleep(pause)
                if not isinstance(body, bytes):
                    body.seek(0)
        except httpx.HTTPError as failure:
            unsent = isinstance(failure, httpx.ConnectError | httpx.ConnectTimeout)
            raise Unavailable(
                f"No answer from {self.http.base_url} ({type(failure).__name__}: {failure}). "
                + ("Is `rescind serve` running?" if unsent else "The call may have taken effect.")
            ) from None
        except ValidationError:
            raise Unavailable(
                f"The answer from {self.http.base_url} is not that of this release of rescind."
            ) from None

    def verb(self, name: str, query: dict[str, Any]) -> Callable[..., Any]:
        if name not in self.offer.verbs:
            raise AttributeError(f"The service has no verb {name!r}")
        return partial(self._call, name, query)

    def _call(self, name: str, query: dict[str, Any], /, *given: Any, **named: Any) -> Any:
        verb = self.offer.verbs[name]
        arguments, result = _named(verb, given, named), _result(verb.model, verb.many)
        with ExitStack() as held:
            if verb.file and not isinstance(arguments.get("path"), str | PathLike):
                raise InvalidInput("path: must be the path of a file")
            body: bytes | IO[bytes]
            if verb.file == "upload":
                path = Path(arguments.pop("path"))
                held.enter_context(file_errors("read", path))
                body, query = held.enter_context(path.open("rb")), query | arguments
                if "space" in arguments:
                    raise InvalidInput("space: is not an argument")
            else:
                if verb.file == "download":
                    file = held.enter_context(replacing(Path(arguments.pop("path"))))
                body = _json(arguments)
            response = held.enter_context(self._answer("POST", path_of(name), query, body))
            if verb.file != "download":
                return result.validate_json(response.read())
            file.writelines(response.iter_bytes())
            return result.validate_json(response.headers.get(RESULT_HEADER, ""))


class RemoteSpace(Space):
    """A space of a RemoteStore, with the verbs, results and errors of Space."""

    def __init__(self, id: str, service: _Service) -> None:
        self.id, self._service = id, service

    def _prepare(self, *given: Any, **named: Any) -> Callable[[], Any]:
        return partial(self.add_messages, *given, **named)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            return self._service.verb(name, {"space": self.id})


class RemoteStore(Store):
    """The store behind `rescind serve` at `url`. Safe to share between threads.

    Opening checks the address and the key; `key` then says what that key may do. `timeout` is
    how many seconds to wait for an answer.
    """

    @checked
    def __init__(self, url: str, key: str, *, timeout: float | None = 600) -> None:
        self._service = _Service(url.strip(), key.strip(), timeout)
        self.key = self._service.offer.key

    @checked
    def space(self, id: Name) -> RemoteSpace:
        """The space with this id: any non-empty string, compared exactly."""
        return RemoteSpace(id, self._service)

    def close(self) -> None:
        """Close the connections."""
        self._service.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            return self._service.verb(f"store.{name}", {})
