"""`rescind keys`: the API keys of the HTTP service. It needs no database."""

from typing import Annotated

import typer

from rescind.api.cli.build import build, emit
from rescind.api.cli.groups import PLAIN
from rescind.api.keys import Keys
from rescind.schema.access import Key, Role

app = typer.Typer(help="Make, list and revoke API keys.", no_args_is_help=True, **PLAIN)


@app.command()
def create(
    role: Annotated[Role, typer.Option(help="What the key may do.")] = Role.AGENT,
    space: Annotated[
        list[str] | None,
        typer.Option("--space", "-s", metavar="ID", help="A space to touch. May be repeated."),
    ] = None,
    all_spaces: Annotated[bool, typer.Option("--all-spaces", help="Touch any space.")] = False,
    name: Annotated[str | None, typer.Option(help="What the key is for.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Make a key and print its token, which cannot be shown again."""
    made = Keys.open().create(role, spaces=space, all_spaces=all_spaces, name=name)
    emit(made if as_json else made.token, as_json)
    typer.echo(f"Made the {role}'s key {made.key.id}. Its token is shown only now.", err=True)


def list_keys() -> list[Key]:
    """List the keys, revoked ones included."""
    return Keys.open().list()


def revoke(id: Annotated[str, typer.Argument(help="The key's id, as it is listed.")]) -> Key:
    """Refuse a key from its next request on."""
    return Keys.open().revoke(id)


app.command("list")(build(list_keys))
app.command("revoke")(build(revoke))
