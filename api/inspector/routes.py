"""The inspector's routes. Each page names the verb whose role it needs."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files

from anyio.to_thread import run_sync
from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse

from rescind.api.access import authorize
from rescind.api.http import bodies
from rescind.api.http.gate import Gate
from rescind.api.http.problems import kind_of, log
from rescind.api.inspector import changes, forgetting, pages, record
from rescind.api.inspector.door import COOKIE, Door
from rescind.api.inspector.render import ROOT, address, render
from rescind.api.inspector.visit import Visit
from rescind.api.store import Store
from rescind.schema.access import Busy, Unauthorized
from rescind.schema.errors import NotFound, RescindError
from rescind.schema.inspector import LINK_PATH
from rescind.schema.wire import STATUS

Page = Callable[[Visit], Response]
Endpoint = Callable[[Request], Awaitable[Response]]

# The method, the address, the verb, and what answers. A page without a verb is in no space.
PAGES: list[tuple[str, str, str | None, Page]] = [
    ("GET", "spaces", None, pages.spaces),
    ("GET", "", "records", pages.memories),
    ("GET", "conversations", "records", pages.conversations),
    ("GET", "search", "records", pages.search),
    ("GET", "record", "explain", record.record),
    ("GET", "review", "requests", pages.queue),
    ("GET", "data", "records", pages.data),
    ("GET", "ask", "recall", pages.ask),
    ("POST", "ask", "recall", pages.ask),
    ("POST", "confirm", "confirm", changes.confirm),
    *(("POST", v, v, partial(changes.reword, v)) for v in ("correct", "update")),
    *(
        ("POST", v, v, partial(changes.change, v))
        for v in ("end", "hold", "restore", "undo", "pin", "unpin")
    ),
    *(("POST", v, v, partial(changes.keep_out, v)) for v in ("suppress", "unsuppress")),
    ("POST", "export", "export", changes.export),
    ("POST", "forget", "forget", forgetting.forget),
    ("POST", "erase", "erase", forgetting.erase),
    ("GET", "receipt", "receipt", forgetting.receipt),
]
_STATIC = {"style.css": "text/css", "icon.svg": "image/svg+xml"}


def _in_words(endpoint: Endpoint) -> Endpoint:
    """Refusals as pages, and not as problem documents."""

    async def answer(request: Request) -> Response:
        try:
            return await endpoint(request)
        except Unauthorized:
            why = "ended" if COOKIE in request.cookies else None
            return RedirectResponse(address("sign-in", why=why), 303)
        except RescindError as error:
            kind = kind_of(error)
            if STATUS[kind] >= 500 and kind is not Busy:
                log.error(str(error))
            home = getattr(request.state, "home", ROOT)
            return render("problem", STATUS[kind], error=error, home=home)

    return answer


def _guarded(store: Store, gate: Gate, door: Door, verb: str | None, page: Page) -> Endpoint:
    async def answer(request: Request) -> Response:
        held, key = door.identify(request)
        with gate.admit(key):
            fields = bodies.query(request)
            space = fields.pop("space", "") or (key.spaces[0] if len(key.spaces) == 1 else "")
            if verb and not space:
                return RedirectResponse(address("spaces"), 303)
            if verb:
                authorize(key, verb, space)
            if request.method == "POST":
                fields = await door.form(request, held)
                door.identify(request)  # The pass may have ended while the form arrived.
            visit = Visit(store, held, key, space if verb else "", fields)
            request.state.home = visit.url()
            return await run_sync(page, visit)

    return answer


def _static(name: str) -> Endpoint:
    content = files(__package__).joinpath("static", name).read_bytes()

    async def answer(request: Request) -> Response:
        return Response(content, headers={"Cache-Control": "max-age=600"}, media_type=_STATIC[name])

    return answer


async def _elsewhere(request: Request) -> Response:
    if request.path_params["rest"]:
        raise NotFound("There is no such page.")
    return RedirectResponse(ROOT, 303)


def add(app: FastAPI) -> None:
    store, gate = app.state.store, app.state.gate
    door = Door(store, gate)
    app.add_api_route(LINK_PATH, door.link, methods=["POST"])
    for method, page, endpoint in [
        *((m, page, _guarded(store, gate, door, verb, show)) for m, page, verb, show in PAGES),
        *(("GET", name, _static(name)) for name in _STATIC),
        ("GET", "sign-in", door.welcome),
        ("POST", "sign-in", door.sign_in),
        ("POST", "sign-out", door.sign_out),
        ("GET", "enter", door.enter),
        ("GET", "{rest:path}", _elsewhere),
    ]:
        app.add_api_route(address(page), _in_words(endpoint), methods=[method])
