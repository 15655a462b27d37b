"""Putting the service together."""

from functools import cache

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST

from rescind.api.access import VERBS
from rescind.api.http.front import Front
from rescind.api.http.gate import Gate
from rescind.api.http.mcp import Endpoint
from rescind.api.http.openapi import document
from rescind.api.http.problems import answer_errors
from rescind.api.http.routes import JSON, Route
from rescind.api.http.verbs import Verb
from rescind.api.http.watch import Metrics, Readiness
from rescind.api.inspector import routes as inspector
from rescind.api.store import Store
from rescind.schema.wire import Offer, path_of


def create_app(store: Store) -> FastAPI:
    """The service for an open store, which stays the caller's to close.

    Keys and limits come from the store's settings. `app.state` holds the `store` and the `gate`.
    """
    app: FastAPI = FastAPIOffline(
        title="rescind",
        redoc_url=None,
        redirect_slashes=False,
        # Traces would hold the query string, and so the space's id.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.store = store
    app.state.gate = gate = Gate(store.settings)
    metrics, readiness = Metrics(), Readiness(store)
    verbs = [Verb(name) for name in VERBS]
    signatures = {verb.name: verb.signature() for verb in verbs}

    app.openapi = cache(lambda: document(verbs))  # type: ignore[method-assign]
    app.add_middleware(Front, store.settings.allowed_hosts, metrics)
    answer_errors(app)
    for verb in verbs:
        app.add_api_route(path_of(verb.name), Route(verb, store, gate).answer, methods=["POST"])

    inspector.add(app)

    app.router.add_route("/mcp", Endpoint(store, gate), methods=["POST"])  # type: ignore[arg-type]

    @app.get("/v1")
    async def offer(request: Request) -> Response:
        offered = Offer(key=gate.identify(request), verbs=signatures)
        return Response(offered.model_dump_json(), media_type=JSON)

    @app.get("/health")
    async def health() -> Response:
        return PlainTextResponse("ok\n")

    @app.get("/ready")
    async def ready() -> Response:
        await readiness.check()
        return PlainTextResponse("ok\n")

    @app.get("/metrics")
    async def scrape(request: Request) -> Response:
        gate.identify(request)
        return Response(metrics.text(), media_type=CONTENT_TYPE_LATEST)

    return app
