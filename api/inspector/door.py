"""The ways in and out: a key pasted into a form, a link from an application, and signing out."""

from datetime import timedelta
from secrets import compare_digest

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from pydantic import ValidationError

from rescind.api.access import authorize
from rescind.api.http import bodies
from rescind.api.http.gate import Gate
from rescind.api.inspector.passes import Pass, Passes, lesser
from rescind.api.inspector.render import ROOT, address, render
from rescind.api.store import Store
from rescind.schema import limits
from rescind.schema.access import Forbidden, Key, Unauthorized
from rescind.schema.errors import invalid
from rescind.schema.inspector import InspectorLink, LinkArguments

COOKIE = "rescind_inspector"
_FORM_BYTES = 13 * limits.MEMORY_CHARS  # a character takes up to twelve when percent-encoded
_SMALL_BYTES = 4_096


class Foreign(Forbidden):
    """A form that another site sent, or a page from an earlier sign-in."""


async def _form(request: Request, limit: int) -> dict[str, str]:
    """The fields of a form, unless the browser says that another site sent it."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    # Browsers send Sec-Fetch-Site only over TLS and to this machine, and Origin everywhere.
    ours = (None, *(f"{scheme}://{request.headers.get('host')}" for scheme in ("http", "https")))
    if (site != "same-origin") if site else (origin not in ours):
        raise Foreign("The form was sent by another site.")
    given = bodies.fields(await bodies.whole(request, limit), "The form")
    return {name: value.replace("\r\n", "\n") for name, value in given.items()}


class Door:
    def __init__(self, store: Store, gate: Gate) -> None:
        self._store, self._gate = store, gate
        self._passes = Passes(gate.keys, store._graph.secret, store._graph.clock)

    def identify(self, request: Request) -> tuple[Pass, Key]:
        found, request.state.key = self._passes.read(request.cookies.get(COOKIE, ""), "cookie")
        return found, request.state.key

    async def form(self, request: Request, held: Pass) -> dict[str, str]:
        fields = await _form(request, _FORM_BYTES)
        if not compare_digest(fields.pop("seal", "").encode(), held.seal.encode()):
            raise Foreign("The form is not from this sign-in.")
        return fields

    def _let_in(self, request: Request, given: Pass) -> Response:
        response = RedirectResponse(ROOT, 303)
        # Lax, because a link is followed from another site. It lasts until the browser closes.
        response.set_cookie(
            COOKIE,
            self._passes.cookie(given),
            path=ROOT,
            httponly=True,
            samesite="lax",
            secure="https" in (request.url.scheme, request.headers.get("x-forwarded-proto")),
        )
        return response

    async def welcome(self, request: Request) -> Response:
        return render("sign_in", why=bodies.query(request).get("why"))

    async def sign_in(self, request: Request) -> Response:
        token = (await _form(request, _SMALL_BYTES)).get("key", "")
        try:
            return self._let_in(request, self._passes.of_key(token))
        except Unauthorized:
            return render("sign_in", 403, why="key")

    async def enter(self, request: Request) -> Response:
        """Always a redirect, so that no page ever has the token in its address."""
        try:
            given, _ = self._passes.read(request.query_params.get("token", ""), "link")
            response = self._let_in(request, given)
        except Unauthorized:
            response = RedirectResponse(address("sign-in", why="link"), 303)
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    async def sign_out(self, request: Request) -> Response:
        await self.form(request, self.identify(request)[0])
        response = RedirectResponse(address("sign-in", why="left"), 303)
        response.delete_cookie(COOKIE, path=ROOT)
        return response

    async def link(self, request: Request) -> Response:
        """The API's route. A link has no right that its key lacks, so any key may ask for one."""
        key = self._gate.identify(request)
        with self._gate.admit(key):
            query = bodies.query(request)
            space = bodies.take_space(query)
            authorize(key, "records", space)
            bodies.refuse_arguments(query)
            given = bodies.arguments(await bodies.whole(request, _SMALL_BYTES))
            try:
                asked = LinkArguments.model_validate(given)
            except ValidationError as error:
                raise invalid(error) from None
            made = Pass(
                key=key.id,
                role=lesser(asked.role, key.role),
                space=self._store.space(space).id,
                until=self._passes.clock() + timedelta(minutes=asked.minutes),
            )
            path = address("enter", token=self._passes.link(made))
            url = f"{request.url.scheme}://{request.url.netloc}{path}"
            link = InspectorLink(url=url, path=path, role=made.role, expires_at=made.until)
            return Response(link.model_dump_json(), media_type="application/json")
