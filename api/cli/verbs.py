"""The verbs that need more than their parameters: a form that can be typed, or a question."""

import sys
from typing import Annotated, Any

import typer

from rescind.api.cli.build import like
from rescind.api.cli.parameters import from_json
from rescind.api.cli.previews import Preview, erasure
from rescind.api.cli.terminal import Yes, ask
from rescind.api.space import Space
from rescind.api.store import Store
from rescind.schema.errors import InvalidInput
from rescind.schema.inputs import Role
from rescind.schema.results import Added, Recall, Receipt, Summary


@like(Space.add_messages, without=("messages",))
def add_messages(
    space: Space,
    text: Annotated[
        str, typer.Argument(help="One turn, or - to read messages as JSON from stdin.")
    ],
    role: Annotated[Role | None, typer.Option(help="The turn's role, if not user.")] = None,
    name: Annotated[str | None, typer.Option(help="The speaker's name.")] = None,
    **given: Any,
) -> Added:
    """Store chat turns as sentences. A resend adds only what is new and was never forgotten."""
    if text != "-":
        messages: Any = {"role": role or "user", "content": text, "name": name}
    elif role or name:
        raise InvalidInput("Messages from stdin have their own roles and names.")
    else:
        messages = from_json(sys.stdin.buffer.read(), "stdin")
    return space.add_messages(messages, **given)


@like(Space.set_summary)
def set_summary(
    space: Space,
    claims: Annotated[
        list[str],
        typer.Option(
            "--claim", metavar="ID,ID=TEXT", help="A claim after its inputs. May be repeated."
        ),
    ],
    **given: Any,
) -> Summary:
    """Make a summary of claims, each with its own inputs, in place of what it held."""
    if not all("=" in claim for claim in claims):
        raise InvalidInput("--claim: give the inputs' ids, then =, then the text.")
    pairs = (claim.split("=", 1) for claim in claims)
    cited = [(text, ids.replace(",", " ").split()) for ids, text in pairs]
    return space.set_summary(claims=cited, **given)


@like(Store.recall)
def recall(
    store: Store,
    spaces: Annotated[
        list[str], typer.Option("--space", "-s", metavar="ID", help="The space. May be repeated.")
    ],
    prompt: Annotated[bool, typer.Option("--prompt", help="Print the block for a prompt.")] = False,
    **given: Any,
) -> Recall | str:
    """Find what is relevant to a query, in one space or several. Writes nothing."""
    found = store.recall(spaces=spaces, **given)
    return found.text if prompt else found


@like(Space.forget)
def forget(space: Space, yes: Yes = False, **given: Any) -> Receipt:
    """Delete records, their carriers and all that derives from them. It cannot be undone.

    A --speaker with a --conversation means their turns in it; other selectors add up.
    """
    ids, dry_run = given.pop("ids", ()), given.pop("dry_run")

    def preview() -> Preview:
        return Preview.of(space, space.forget(*ids, dry_run=True, **given))

    if dry_run:
        return preview()
    if not yes:
        ask("Forget this?", preview)
    return space.forget(*ids, **given)


def erase(space: Space, yes: Yes = False) -> Receipt:
    """Delete the whole space. It cannot be undone."""
    if not yes:
        ask(f"Erase the space {space.id!r}?", lambda: erasure(space))
    return space.erase()
