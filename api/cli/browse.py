"""`rescind browse`."""

import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rescind.api.browser import kit, site
from rescind.api.store import Store


def browse(
    id: Annotated[str | None, typer.Argument(help="The record whose lineage to show.")] = None,
    in_space: Annotated[
        str | None, typer.Option("--space", "-s", metavar="ID", help="The space to look at.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes a free one.")] = 0,
    launch: Annotated[bool, typer.Option("--open/--no-open", help="Open a web browser.")] = True,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Only write the style and the queries to this folder."),
    ] = None,
) -> None:
    """Show the graph in Neo4j Browser, until it is interrupted."""
    if save:
        kit.save(save, in_space)
        return typer.echo("Drop the files onto the page of any Neo4j Browser.")
    # While the store is open, the managed server does not stop for being idle.
    with (
        Store.open() as store,
        site.serving(store, in_space, id, port) as served,
        suppress(KeyboardInterrupt),
    ):
        typer.echo(f"Address:  {served.url}\nUser:     {served.user}")
        typer.echo(f"Password: {served.password or 'that of your Neo4j'}")
        typer.echo(
            "Whoever has the password can read and change every space: in Neo4j Community, "
            "each user is an administrator.\nPress Ctrl-C to stop."
        )
        if launch:
            webbrowser.open(served.url)
        while True:
            time.sleep(3600)
