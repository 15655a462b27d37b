"""Long-term memory for AI agents that can be traced, corrected and taken back."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rescind.api.space import Space
    from rescind.api.store import Store
    from rescind.language.embed import Embedder
    from rescind.schema.errors import (
        InvalidInput,
        LimitExceeded,
        NotFound,
        RescindError,
        StaleInput,
        Unavailable,
    )
    from rescind.schema.inputs import Message
    from rescind.schema.records import Category, Origin, Reason, Record, State
    from rescind.schema.results import Added, Explanation, Item, Page, Recall, Receipt, Summary

__all__ = [
    "Added", "Category", "Embedder", "Explanation", "InvalidInput", "Item", "LimitExceeded",
    "Message", "NotFound", "Origin", "Page", "Reason", "Recall", "Receipt", "Record",
    "RescindError", "Space", "StaleInput", "State", "Store", "Summary", "Unavailable",
]  # fmt: skip

# Lightest first. They load on first use, so that importing the package costs nothing.
_HOMES = (
    "schema.errors", "schema.records", "schema.results", "schema.inputs", "api.store",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        if found := getattr(import_module(f"rescind.{home}"), name, None):
            return found
    raise AttributeError(f"module 'rescind' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
