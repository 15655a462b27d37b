"""Long-term memory for AI agents that can be traced, corrected and taken back."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rescind.api.asynchronous import AsyncStore as AsyncStore
    from rescind.api.remote import RemoteStore as RemoteStore
    from rescind.api.space import Space as Space
    from rescind.api.store import Store as Store
    from rescind.language.embed import Embedder as Embedder
    from rescind.language.extract.protocol import Claim as Claim
    from rescind.language.extract.protocol import Extractor as Extractor
    from rescind.language.extract.protocol import Said as Said
    from rescind.schema.access import Forbidden as Forbidden
    from rescind.schema.access import Unauthorized as Unauthorized
    from rescind.schema.errors import *  # noqa: F403
    from rescind.schema.inputs import Message as Message
    from rescind.schema.policy import Policy as Policy
    from rescind.schema.records import *  # noqa: F403
    from rescind.schema.results import *  # noqa: F403

# Each name loads its module on first use, so that importing the package costs nothing.
_HOMES = {
    name: home
    for home, names in {
        "api.asynchronous": "AsyncStore",
        "api.remote": "RemoteStore",
        "api.space": "Space",
        "api.store": "Store",
        "language.embed": "Embedder",
        "language.extract.protocol": "Claim Extractor Said",
        "schema.access": "Forbidden Unauthorized",
        "schema.errors": "InvalidInput LimitExceeded NotFound RescindError StaleInput Unavailable",
        "schema.inputs": "Message",
        "schema.policy": "Policy",
        "schema.records": "Category Origin Reason Record State",
        "schema.results": "Added Decision Explanation Item Page Recall Receipt Request Summary",
    }.items()
    for name in names.split()
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rescind' has no attribute {name!r}")
    return getattr(import_module(f"rescind.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
