"""`rescind mcp`. It opens the store itself, so that the handshake need not wait for that."""

from typing import Annotated

import typer

from rescind.api.cli.groups import PLAIN
from rescind.api.mcp import MISSING, is_installed
from rescind.schema.errors import Unavailable

app = typer.Typer(**PLAIN)


@app.command()
def mcp(
    space: Annotated[str, typer.Option("--space", "-s", metavar="ID", help="The space.")],
) -> None:
    """Serve a space to an MCP client, on stdin and stdout."""
    if not is_installed():
        raise Unavailable(MISSING)
    from rescind.api.mcp.stdio import serve

    serve(space=space)
