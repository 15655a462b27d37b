"""Who calls the HTTP service, and how it refuses them."""

from datetime import datetime
from enum import StrEnum
from functools import cached_property

from rescind.schema.errors import LimitExceeded, RescindError, Unavailable
from rescind.schema.records import Frozen


class Role(StrEnum):
    """Each role may do all that those before it may."""

    AGENT = "agent"
    OWNER = "owner"
    STEWARD = "steward"

    def includes(self, other: Role) -> bool:
        roles = list(Role)
        return roles.index(self) >= roles.index(other)


class Key(Frozen):
    """An API key without its token. It may touch `all_spaces`, or the exact ids in `spaces`."""

    id: str
    name: str = ""
    role: Role
    spaces: list[str] = []
    all_spaces: bool = False
    created_at: datetime | None = None
    revoked_at: datetime | None = None

    @cached_property
    def _spaces(self) -> frozenset[str]:
        return frozenset(self.spaces)

    def reaches(self, space: object) -> bool:
        return self.all_spaces or (isinstance(space, str) and space in self._spaces)


class Unauthorized(RescindError):
    """The API key is missing, unknown or revoked."""


class Forbidden(RescindError):
    """The API key lacks the role or the space. Nothing was changed."""


class RateLimited(LimitExceeded):
    """The API key has made too many requests. Nothing was changed."""


class Busy(Unavailable):
    """The service has too many requests in hand. Nothing was changed."""
