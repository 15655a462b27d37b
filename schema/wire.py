"""What the HTTP service and its client both know."""

from typing import Annotated, Literal

from pydantic import Field

from rescind.schema.access import Busy, Forbidden, Key, RateLimited, Unauthorized
from rescind.schema.errors import (
    InvalidInput,
    LimitExceeded,
    NotFound,
    RescindError,
    StaleInput,
    Unavailable,
)
from rescind.schema.records import Frozen

PROBLEM = "application/problem+json"
FILE = "application/octet-stream"
RESULT_HEADER = "Rescind-Result"  # the verb's result, where the body is a file

STATUS: dict[type[RescindError], int] = {
    Unauthorized: 401,
    Forbidden: 403,
    NotFound: 404,
    StaleInput: 409,
    LimitExceeded: 413,
    InvalidInput: 422,
    RateLimited: 429,
    RescindError: 500,
    Unavailable: 503,
    Busy: 503,
}

Transport = Literal["download", "upload"]


class Problem(Frozen):
    """An error, as in RFC 9457. `error` names the exception that Python callers get."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    error: str


class Signature(Frozen):
    """What a client needs to turn a Python call into a request, and the answer into a result.

    `model` is a module of rescind.schema and a class in it, or None for plain JSON.
    """

    positional: list[str]
    variadic: str | None
    file: Transport | None
    model: Annotated[str, Field(pattern=r"^[a-z_]+\.\w+$")] | None
    many: bool


class Offer(Frozen):
    """The caller's key, and the service's verbs by name."""

    key: Key
    verbs: dict[str, Signature]


def path_of(verb: str) -> str:
    """`recall` is at /v1/recall, and `store.recall` at /v1/store/recall."""
    return "/v1/" + verb.replace(".", "/")
