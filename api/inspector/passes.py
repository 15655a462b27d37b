"""Signed passes: the token in a link, and the cookie that a link or a key is exchanged for.

Nothing is stored, so every worker knows every pass. Each is signed under the store's secret and the
hash of the key behind it: neither a backup nor the keys' file is enough to make one.
"""

import hashlib
import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal

from itsdangerous import BadData, URLSafeSerializer

from rescind.api.keys import Keys
from rescind.schema import limits
from rescind.schema.access import Key, Role, Unauthorized
from rescind.schema.records import Frozen

Use = Literal["link", "cookie"]

SIGNED_IN = timedelta(hours=12)
_LINK_CHARS = 3_600  # its cookie is a little longer, and browsers keep 4,096 bytes


class Pass(Frozen):
    """What the key `key` lets its holder do. Without a `space`, it reaches all that key's."""

    key: str
    role: Role
    space: str | None = None
    until: datetime
    seal: str = ""  # of a cookie: what its forms must carry, and no other site can know

    def within(self, key: Key) -> Key:
        """As a key. Its id is its own, so that visitors do not use up their application's rate."""
        spaces = key.spaces if self.space is None else list(filter(key.reaches, [self.space]))
        return Key(
            id=f"{key.id}/inspector",
            role=lesser(self.role, key.role),
            spaces=spaces,
            all_spaces=key.all_spaces and self.space is None,
        )


def lesser(one: Role, other: Role) -> Role:
    return other if one.includes(other) else one


class Passes:
    def __init__(
        self, keys: Keys, secret: Callable[[], str], clock: Callable[[], datetime]
    ) -> None:
        self._keys, self._secret, self.clock = keys, secret, clock

    def _signer(self, id: str, use: Use) -> tuple[Key, URLSafeSerializer]:
        key, digest = self._keys.find(id)
        how = {"key_derivation": "hmac", "digest_method": hashlib.sha256}
        return key, URLSafeSerializer(self._secret(), f"{use} {digest}", signer_kwargs=how)

    def _sign(self, given: Pass, use: Use) -> str:
        _, signer = self._signer(given.key, use)
        return f"{given.key}.{signer.dumps(given.model_dump(mode='json', exclude_defaults=True))}"

    def link(self, given: Pass) -> str:
        token = self._sign(given, "link")
        limits.within(len(token), _LINK_CHARS, "Characters in a link to a space with so long an id")
        return token

    def cookie(self, given: Pass) -> str:
        return self._sign(given.model_copy(update={"seal": secrets.token_urlsafe(16)}), "cookie")

    def of_key(self, token: str) -> Pass:
        key = self._keys.identify(token)
        return Pass(key=key.id, role=key.role, until=self.clock() + SIGNED_IN)

    def read(self, token: str, use: Use) -> tuple[Pass, Key]:
        """The pass and what it may do. Raises Unauthorized once it, or its key, has ended."""
        id, _, signed = token.partition(".")
        key, signer = self._signer(id, use)
        try:
            found = Pass.model_validate(signer.loads(signed))
        except BadData:
            raise Unauthorized("The pass is not one of this service's.") from None
        if found.until <= self.clock():
            raise Unauthorized("The pass has expired.")
        return found, found.within(key)
