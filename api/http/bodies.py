"""Reading query strings, forms and bodies, and sending a file."""

from codecs import BOM_UTF8
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from urllib.parse import parse_qsl

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import from_json

from rescind.schema import limits
from rescind.schema.errors import InvalidInput
from rescind.schema.wire import FILE, RESULT_HEADER


def fields(encoded: bytes, what: str) -> dict[str, str]:
    try:
        # Strictly, or two ids that are not UTF-8 would name one space.
        pairs = parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict")
    except UnicodeError:
        raise InvalidInput(f"{what} must be percent-encoded UTF-8.") from None
    if len(found := dict(pairs)) < len(pairs):
        raise InvalidInput(f"{what} gives a parameter twice.")
    return found


def query(request: Request) -> dict[str, str]:
    return fields(request.scope["query_string"], "The query string")


def take_space(query: dict[str, str]) -> str:
    if not (space := query.pop("space", "")):
        raise InvalidInput("Name the space in the query string, as in ?space=ana")
    return space


def refuse_arguments(query: dict[str, str]) -> None:
    if query:
        # Passing over ?dry_run=true would delete what the caller only wanted to see.
        raise InvalidInput("Arguments belong in the JSON body, not in the query string.")


def arguments(body: bytes) -> dict[str, Any]:
    try:
        given = from_json(body.removeprefix(BOM_UTF8) or b"{}", cache_strings=False)
    except ValueError as error:
        raise InvalidInput(f"The body is not JSON in UTF-8: {error}") from None
    if not isinstance(given, dict):
        raise InvalidInput("The body must be a JSON object of the verb's arguments.")
    return given


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    """The body. One that announces too many bytes is refused before any is read."""
    what, size = "Bytes in a request", 0
    limits.within(int(request.headers.get("content-length", 0)), limit, what)
    async for chunk in request.stream():
        size += len(chunk)
        limits.within(size, limit, what)
        yield chunk


async def whole(request: Request, limit: int) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, limit)])


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while block := file.read(2**18):
            yield block


def download(run: Callable[[Path], bytes]) -> Response:
    """The file is finished first, so that a failure gets its status. It is sent once unlinked."""
    with TemporaryDirectory(prefix="rescind-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "download")
        headers = {RESULT_HEADER: run(path).decode(), "Content-Length": str(path.stat().st_size)}
        return StreamingResponse(_blocks(path.open("rb")), headers=headers, media_type=FILE)
