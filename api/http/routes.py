"""One route for each verb: check the key, read the arguments, call, and send the result."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anyio
from anyio.to_thread import run_sync
from fastapi import Request, Response

from rescind.api.access import authorize, visible
from rescind.api.http import bodies
from rescind.api.http.gate import Gate
from rescind.api.http.verbs import Verb
from rescind.api.store import Store
from rescind.schema.errors import Unavailable

JSON = "application/json"


class Route:
    def __init__(self, verb: Verb, store: Store, gate: Gate) -> None:
        self._verb, self._store, self._gate = verb, store, gate

    async def answer(self, request: Request) -> Response:
        verb, key = self._verb, self._gate.identify(request)
        with self._gate.admit(key):
            query = bodies.query(request)
            space = bodies.take_space(query) if verb.in_space else None
            authorize(key, verb.name, space)

            def run(arguments: dict[str, Any], **path: Path) -> bytes:
                # The body may have taken long, and the key been revoked meanwhile.
                authorize(self._gate.identify(request), verb.name, space, arguments)
                result = verb.call(self._store, space, arguments, **path)
                return verb.result.dump_json(visible(key, verb.name, result))

            if verb.file == "upload":
                return await self._upload(request, lambda path: run(query, path=path))
            bodies.refuse_arguments(query)
            body = await bodies.whole(request, self._store.settings.request_bytes)
            if verb.file == "download":
                return await run_sync(
                    bodies.download, lambda path: run(bodies.arguments(body), path=path)
                )
            async with self._gate.turn(space):
                result = await run_sync(lambda: run(bodies.arguments(body)))
            return Response(result, media_type=JSON)

    async def _upload(self, request: Request, run: Callable[[Path], bytes]) -> Response:
        """The verb reads the file twice, first to check it, so it is kept until that is done."""
        try:
            with TemporaryDirectory(prefix="rescind-") as folder:
                path = Path(folder, "the upload")
                async with await anyio.open_file(path, "wb") as file:
                    async for chunk in bodies.chunks(request, self._store.settings.upload_bytes):
                        await file.write(chunk)
                return Response(await run_sync(run, path), media_type=JSON)
        except OSError as error:
            raise Unavailable(f"Cannot keep the upload in TMPDIR: {error.strerror}") from None
