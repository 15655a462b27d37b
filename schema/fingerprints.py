"""Keyed hashes that let a forgotten thing be recognised without being kept."""

import hashlib
import unicodedata
from collections.abc import Mapping
from typing import Any


def normalise(text: str) -> str:
    """Text without the differences that do not change a claim: case, spacing, a final stop."""
    folded = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
    return folded.rstrip(".!。 ") or folded


class Fingerprints:
    """Makes fingerprints under one secret. Each kind of thing is hashed apart from the others."""

    def __init__(self, secret: str) -> None:
        self._key = hashlib.blake2b(secret.encode()).digest()

    def _of(self, *parts: str) -> str:
        framed = "".join(f"{len(part)}:{part}" for part in parts)
        return hashlib.blake2b(framed.encode(), key=self._key, digest_size=16).hexdigest()

    @property
    def check(self) -> str:
        """Tells one secret from another."""
        return self._of("check")

    def name(self, name: str) -> str:
        """Of a space, a conversation, an agent, a summary or a caller's id: compared exactly."""
        return self._of("name", name)

    def text(self, text: str) -> str:
        return self._of("text", normalise(text))

    def message(self, role: str, name: str | None, sentences: list[str]) -> str:
        return self._of("message", role, name or "", *map(normalise, sentences))

    def claim(self, text: str, fields: Mapping[str, Any]) -> dict[str, str]:
        """Of a memory's subject and, if it has a key, of that and its value."""
        subject = normalise(fields.get("subject") or "")
        prints = {"subject_print": self._of("subject", subject)}
        if key := fields.get("key"):
            scope = fields.get("scope") or ""
            prints["key_print"] = self._of("key", subject, scope, normalise(key))
            prints["value_print"] = self.text(fields.get("value") or text)
        return prints

    def phrase(self, pieces: list[str]) -> str:
        """Of a suppressed value, with its length, so that text can be searched for it."""
        return f"{len(pieces)}:{self._of('phrase', *pieces)}"
