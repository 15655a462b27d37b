"""`rescind serve`."""

from typing import Annotated

import typer

from rescind.api import http


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="The port; 0 takes a free one.")] = 8000,
    workers: Annotated[int, typer.Option(help="How many processes answer.")] = 1,
) -> None:
    """Serve the verbs over HTTP, behind API keys, until it is interrupted."""
    http.serve({}, host, port, workers)
