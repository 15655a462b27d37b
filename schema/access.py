"""Who calls the HTTP service, and how it refuses them."""

from datetime import datetime
from enum import StrEnum

from rescind.schema.errors import LimitExceeded, RescindError, Unavailable
from rescind.schema.records import Frozen


class Role(StrEnum):
    """Each role may do all that those before it may."""

    AGENT = "agent"
    OWNER = "owner"
    STEWARD = "steward"

    def includes(self, other: "Role") -> bool:
        roles = list(Role)
        return roles.index(self) >= roles.index(other)


class Key(Frozen):
    """An API key without its token. `spaces` are exact ids, and None means every space."""

    id: str
    name: str = ""
    role: Role
    spaces: frozenset[str] | None
    created_at: datetime | None = None
    revoked_at: datetime | None = None

    def reaches(self, space: object) -> bool:
        return self.spaces is None or (isinstance(space, str) and space in self.spaces)


class Unauthorized(RescindError):
    """The API key is missing, unknown or revoked."""


class Forbidden(RescindError):
    """The API key lacks the role or the space. Nothing was changed."""


class RateLimited(LimitExceeded):
    """The API key has made too many requests. Nothing was changed."""


class Busy(Unavailable):
    """The service has too many requests in hand. Nothing was changed."""
