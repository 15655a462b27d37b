"""One route for each verb: check the key, read the arguments, call, and send the result."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from urllib.parse import parse_qsl

import anyio
from anyio.to_thread import run_sync
from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import from_json

from rescind.api.access import authorize, visible
from rescind.api.http.gate import Gate, chunks
from rescind.api.http.verbs import Verb
from rescind.api.store import Store
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.wire import FILE, RESULT_HEADER

JSON = "application/json"


def _query(request: Request) -> dict[str, str]:
    try:
        # Strictly, or two ids that are not UTF-8 would name one space.
        text = request.scope["query_string"].decode()
        pairs = parse_qsl(text, keep_blank_values=True, errors="strict")
    except UnicodeError:
        raise InvalidInput("The query string must be percent-encoded UTF-8.") from None
    if len(query := dict(pairs)) < len(pairs):
        raise InvalidInput("The query string gives a parameter twice.")
    return query


def _arguments(body: bytes) -> dict[str, Any]:
    try:
        arguments = from_json(body.removeprefix(BOM_UTF8) or b"{}", cache_strings=False)
    except ValueError as error:
        raise InvalidInput(f"The body is not JSON in UTF-8: {error}") from None
    if not isinstance(arguments, dict):
        raise InvalidInput("The body must be a JSON object of the verb's arguments.")
    return arguments


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while block := file.read(2**18):
            yield block


class Route:
    def __init__(self, verb: Verb, store: Store, gate: Gate) -> None:
        self._verb, self._store, self._gate = verb, store, gate

    async def answer(self, request: Request) -> Response:
        verb, key = self._verb, self._gate.identify(request)
        with self._gate.admit(key):
            query = _query(request)
            space = query.pop("space", "") if verb.in_space else None
            if space == "":
                raise InvalidInput("Name the space in the query string, as in ?space=ana")
            authorize(key, verb.name, space)

            def run(arguments: dict[str, Any], **path: Path) -> bytes:
                # The body may have taken long, and the key been revoked meanwhile.
                authorize(self._gate.identify(request), verb.name, space, arguments)
                result = verb.call(self._store, space, arguments, **path)
                return verb.result.dump_json(visible(key, verb.name, result))

            if verb.file == "upload":
                return await self._upload(request, lambda path: run(query, path=path))
            if query:
                # Passing over ?dry_run=true would delete what the caller only wanted to see.
                raise InvalidInput("Arguments belong in the JSON body, not in the query string.")
            limit = self._store.settings.request_bytes
            body = b"".join([chunk async for chunk in chunks(request, limit)])
            if verb.file == "download":
                return await run_sync(_download, lambda path: run(_arguments(body), path=path))
            return Response(await run_sync(lambda: run(_arguments(body))), media_type=JSON)

    async def _upload(self, request: Request, run: Callable[[Path], bytes]) -> Response:
        """The verb reads the file twice, first to check it, so it is kept until that is done."""
        try:
            with TemporaryDirectory(prefix="rescind-") as folder:
                path = Path(folder, "the upload")
                async with await anyio.open_file(path, "wb") as file:
                    async for chunk in chunks(request, self._store.settings.upload_bytes):
                        await file.write(chunk)
                return Response(await run_sync(run, path), media_type=JSON)
        except OSError as error:
            raise Unavailable(f"Cannot keep the upload in TMPDIR: {error.strerror}") from None


def _download(run: Callable[[Path], bytes]) -> Response:
    """The file is finished first, so that a failure gets its status. It is sent once unlinked."""
    with TemporaryDirectory(prefix="rescind-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "download")
        headers = {RESULT_HEADER: run(path).decode(), "Content-Length": str(path.stat().st_size)}
        return StreamingResponse(_blocks(path.open("rb")), headers=headers, media_type=FILE)
