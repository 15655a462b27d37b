"""The versions of a note, which share one id for as long as it lives."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from rescind.graph.work import Work
from rescind.schema.records import Frozen


class Version(Frozen):
    id: str
    text: str | None
    scope: str | None
    memory: bool
    active: bool
    pruned: bool  # by a retention policy, which takes its scope and leaves its id in use
    recorded_at: datetime
    deleted_at: datetime | None
    supersedes: list[str]

    def continues(self, earlier: Version) -> bool:
        """A memory continues a retired note of its own scope, unless only one was forgotten."""
        together = (self.scope, self.deleted_at) == (earlier.scope, earlier.deleted_at)
        retired = earlier.pruned or (together and not earlier.active)
        return self.memory and retired and self.id > earlier.id


def of(work: Work, ids: Iterable[str]) -> dict[str, list[Version]]:
    """For each of these records that exists, its note's versions, oldest first."""
    given = list(ids)
    rows = work.run("notes/versions", ids=given) if given else []
    found = {row["version"]["id"]: Version.model_validate(row["version"]) for row in rows}
    latest: dict[str, str] = {}
    for version in reversed(found.values()):
        head = latest.setdefault(version.id, version.id)
        for id in version.supersedes:
            if id in found and version.continues(found[id]):
                latest[id] = head
    lines = defaultdict(list)
    for version in found.values():
        lines[latest[version.id]].append(version)
    return {id: lines[latest[id]] for id in given if id in found}
