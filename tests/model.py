"""The promises of a space, restated by brute force and sharing no code with the store."""

from dataclasses import dataclass, field
from datetime import datetime

AUTHORITY = {"assistant": 0, "inferred": 1, "observed": 2, "stated": 3}


@dataclass(eq=False)
class Fact:
    """A record. Equal texts are equal claims; a key's value is its text."""

    id: str
    text: str
    origin: str
    place: tuple[datetime, int]
    source: bool = False
    conversation: str | None = None
    key: str | None = None
    expires: datetime | None = None
    inputs: list[Fact] = field(default_factory=list)
    echo_of: Fact | None = None
    successors: list[Fact] = field(default_factory=list)  # that a caller put in its place
    ended: bool = False
    dropped: bool = False
    undone: bool = False
    held: bool = False
    deleted: bool = False

    @property
    def replaced(self):
        return any(not successor.undone for successor in self.successors)

    @property
    def needs(self):
        return [*self.inputs, *filter(None, [self.echo_of])]


class Model:
    def __init__(self):
        self.facts = []

    def live(self):
        return [fact for fact in self.facts if not fact.deleted]

    def displacers(self, fact):
        """The later statements of its key that supersede it, earliest first."""
        later = [
            other
            for other in self.facts
            if fact.key
            and other.key == fact.key
            and other.text != fact.text
            and other.place > fact.place
            and AUTHORITY[other.origin] >= AUTHORITY[fact.origin]
            and (fact.expires or not other.expires)
            and not (other.undone or other.replaced)
        ]
        return sorted(later, key=lambda other: other.place)

    def active(self, fact):
        return not fact.dropped and self.true(fact)

    def true(self, fact):
        """A claim that its summary dropped is not served, but nothing says that it is wrong."""
        retired = fact.deleted or fact.held or fact.ended or fact.undone or fact.replaced
        if retired or self.displacers(fact) or not all(map(self.active, fact.inputs)):
            return False
        return not fact.echo_of or self.true(fact.echo_of)

    def served(self, fact, now):
        return self.active(fact) and not (fact.expires and fact.expires <= now)

    def equals(self, fact):
        if fact.source:
            return [fact]
        return [other for other in self.live() if other.text == fact.text and not other.source]

    def earlier_versions(self, fact):
        direct = [
            other
            for other in self.facts
            if fact in other.successors or self.displacers(other)[:1] == [fact]
        ]
        return {found for other in direct for found in (other, *self.earlier_versions(other))}

    def delete(self, facts):
        """Returns the ids of these and of all that needs them, but not of earlier tombstones."""
        gone = set(facts)
        for fact in self.facts:  # in order of arrival, so inputs come first
            if gone.intersection(fact.needs):
                gone.add(fact)
        ids = {fact.id for fact in gone if not fact.deleted}
        for fact in gone:
            fact.deleted = True
        return ids

    def forget(self, fact):
        if fact.source:
            return self.delete([fact])
        equals = self.equals(fact)
        stretch = [e for e in equals if self.displacers(e)[:1] == self.displacers(fact)[:1]]
        earlier = {v for one in stretch for v in self.earlier_versions(one) if not self.active(v)}
        return self.delete([*equals, *earlier])
