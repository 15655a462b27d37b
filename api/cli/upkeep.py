"""`rescind maintain`, `policy`, `set-policy`, `stats` and `reembed`: on one space or on all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress as Bar

from rescind.api import upkeep
from rescind.api.cli import views
from rescind.api.cli.tables import cell, fields
from rescind.api.cli.terminal import Yes, ask, console
from rescind.api.files import file_errors
from rescind.api.space import Space
from rescind.api.store import Store
from rescind.graph.upkeep.run import Progress
from rescind.schema import limits
from rescind.schema.errors import InvalidInput
from rescind.schema.policy import Policy
from rescind.schema.upkeep import Maintained, Prices, Reembedded, Stats

Only = Annotated[
    str | None, typer.Option("--space", "-s", metavar="ID", help="One space, and not the store.")
]
_POLICY_CHARS = 100_000
_LISTED = 20
_PRICES = Prices()


def _quiet() -> Store:
    """The store, without upkeep in the background, which would act before it is asked to."""
    return Store.open(upkeep=False)


def _target(store: Store, only: str | None) -> Store | Space:
    return store if only is None else store.space(only)


@contextmanager
def _bar(label: str) -> Iterator[Progress]:
    screen = console(stderr=True)
    with Bar(console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, due: bar.update(task, completed=done, total=due)


def maintain(only: Only = None, *, dry_run: bool = False) -> Maintained:
    """Do all the upkeep that is due. It can be interrupted, and goes on where it stopped."""
    with _quiet() as store, _bar("Spaces") as progress:
        parts, space = store._parts, None if only is None else store.space(only).id
        report = upkeep.maintain(parts, space, dry_run, progress)
        return report if space else upkeep.scrub_if_due(parts, report)


def policy(store: Store, only: Only = None) -> Policy:
    """Show the policy in force. A section that is not shown has its defaults."""
    return _target(store, only).policy()


def read_policy(path: Path) -> Policy:
    with file_errors("read", path), path.open(encoding="utf-8-sig") as file:
        try:
            text = file.read(_POLICY_CHARS + 1)
        except UnicodeDecodeError:
            raise InvalidInput(f"{path} is not in UTF-8, as TOML must be.") from None
    limits.within(len(text), _POLICY_CHARS, "Characters in a policy")
    if not text.strip():  # More likely a failed copy than a wish to lift every quota.
        raise InvalidInput(f"{path} is empty. To go back to the defaults, put a comment in it.")
    return Policy.from_toml(text)


def _deletes(policy: Policy) -> bool:
    full = policy.quota is not None and policy.quota.when_full == "prune"
    asked = policy.requests is not None and policy.requests.forget_after_days is not None
    return full or asked or any(rule.action == "prune" for rule in policy.rules)


def set_policy(
    path: Path, only: Only = None, *, dry_run: bool = False, yes: Yes = False
) -> Maintained | Policy:
    """Replace the policy with the one in a TOML file. It asks first if that lets records go."""
    given = read_policy(path)
    with _quiet() as store:
        target = _target(store, only)
        if dry_run:
            return target.preview_policy(given)
        if _deletes(given) and not yes:
            ask("Let upkeep delete by this policy?", lambda: target.preview_policy(given))
        return target.set_policy(given)


def stats(
    store: Store,
    only: Only = None,
    storage_price: Annotated[
        float, typer.Option(min=0, help="Of a gigabyte for a month.")
    ] = _PRICES.storage_gb_month,
    embedding_price: Annotated[
        float, typer.Option(min=0, help="Of a million tokens embedded.")
    ] = _PRICES.embedding_million_tokens,
    llm_price: Annotated[
        float, typer.Option(min=0, help="Of a million tokens to or from a language model.")
    ] = _PRICES.llm_million_tokens,
) -> Stats:
    """Show what is stored, how it grows, and what a space costs in a month."""
    prices = dict(
        zip(Prices.model_fields, (storage_price, embedding_price, llm_price), strict=True)
    )
    return _target(store, only).stats(prices=prices)  # type: ignore[arg-type]


def reembed(
    model: Annotated[str, typer.Argument(help="A model's folder, or its name at --url.")],
    url: Annotated[str | None, typer.Option(help="An OpenAI-compatible endpoint.")] = None,
) -> Reembedded:
    """Move the store to another embedding model while it serves. If interrupted, run it again.

    NEW_EMBEDDING_KEY holds the key of an endpoint other than the present one.
    """
    key = os.environ.get("NEW_EMBEDDING_KEY")
    with _quiet() as store, _bar("Spaces") as progress:
        return store.reembed(model, url=url, key=key, on_progress=progress)


@views.parts.register
def _maintained(report: Maintained) -> views.Parts:
    if report.dry_run:
        yield cell("Nothing was changed. Upkeep would now deal with:", "bold")
    yield fields({name: value for name, value in report if type(value) is int})
    if report.leaving:
        yield from ("", views.view(report.leaving[:_LISTED]))
    yield from (cell(problem, "yellow") for problem in report.problems)


@views.parts.register
def _policy(policy: Policy) -> views.Parts:
    sections = policy.model_dump(mode="json", exclude_none=True)
    rules = sections.get("retention", {}).pop("rules", [])
    settings = {f"{name}.{key}": str(v) for name, one in sections.items() for key, v in one.items()}
    for number, rule in enumerate(rules, 1):
        settings[f"rule {number}"] = ", ".join(f"{key} = {value}" for key, value in rule.items())
    yield fields(settings) if settings else cell("The defaults.")


@views.parts.register
def _stats(found: Stats) -> views.Parts:
    counts = {name: f"{value:,}" for name, value in found if type(value) is int}
    cost = {"cost per space per month": f"{found.cost_per_space_per_month:.6f}"}
    yield fields(counts | cost | {f"price of {name}": str(price) for name, price in found.prices})
    if found.nearing_30_days:
        yield from ("", cell("Nearing 30 days", "yellow"), views.view(found.nearing_30_days))
