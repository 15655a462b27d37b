"""Errors as RFC 9457 problem documents."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from rescind.schema.access import Busy, Role
from rescind.schema.errors import InvalidInput, RescindError
from rescind.schema.wire import PROBLEM, STATUS, Problem

log = logging.getLogger("rescind.http")

_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def problem(
    status: int, detail: str, kind: type[RescindError], headers: Mapping[str, str] | None = None
) -> Response:
    title = HTTPStatus(status).phrase
    document = Problem(title=title, status=status, detail=detail, error=kind.__name__)
    return Response(document.model_dump_json(), status, headers or _HEADERS.get(status), PROBLEM)


def kind_of(error: RescindError) -> type[RescindError]:
    """The nearest of its classes that has a status."""
    return next(kind for kind in type(error).__mro__ if kind in STATUS)


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(RescindError)
    async def ours(request: Request, error: RescindError) -> Response:
        kind, detail = kind_of(error), str(error)
        if STATUS[kind] >= 500 and kind is not Busy:
            # The cause names the database's address, its user and the server's files.
            log.error(detail)
            key = getattr(request.state, "key", None)
            if not (key and key.role == Role.STEWARD):
                detail = "The service cannot do that now. Its log says why."
        return problem(STATUS[kind], detail, kind)

    @app.exception_handler(HTTPException)
    async def routing(request: Request, error: HTTPException) -> Response:
        detail = f"{error.detail}. The page at /docs lists the routes."
        return problem(error.status_code, detail, InvalidInput, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def gone(request: Request, error: ClientDisconnect) -> Response:
        return problem(400, "The request was cut short.", InvalidInput)
