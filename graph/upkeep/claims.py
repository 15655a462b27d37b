"""Writing the claims of upkeep's own summaries."""

from collections.abc import Iterable, Sequence
from typing import Any

from rescind.graph import read, remember, write
from rescind.graph.upkeep.prune import prune
from rescind.graph.work import Work
from rescind.language.drafts import Draft
from rescind.language.summarise import UPKEEP, Cited
from rescind.schema.exchange import SummaryLine
from rescind.schema.records import Origin
from rescind.schema.stored import Stored


def shared(inputs: Sequence[Stored]) -> dict[str, Any]:
    """The fields on which all these records agree."""
    return {
        name: value
        for name in ("subject", "scope", "metadata", "category")
        if (value := getattr(inputs[0], name)) is not None
        and all(getattr(other, name) == value for other in inputs)
    }


def usable(work: Work, ids: Iterable[str]) -> list[Stored]:
    """The memories that a claim may cite, of these and of what corrected them."""
    return read.records(work, work.ids("upkeep/usable", ids))


def of(work: Work, print_: str) -> list[Stored] | None:
    """A summary's claims that have content. None if it is somebody else's, and to be left alone."""
    members = [id for row in work.run("read/summary", summary=print_) for id in row["members"]]
    found = [claim for claim in read.records(work, members) if not claim.deleted]
    return found if all((claim.by or "").startswith(UPKEEP) for claim in found) else None


def make(work: Work, cited: Cited, by: str) -> Stored:
    """A claim with the date of its last input. One in that input's very words is its twin."""
    inputs = sorted(cited.inputs, key=lambda record: record.id)
    fields = shared(inputs) | {
        "said_at": max(record.said_at for record in inputs),
        "importance": max(record.importance or 0 for record in inputs),
        "confidence": min(record.confidence or 0 for record in inputs),
    }
    if checks := [record.verify_after for record in inputs if record.verify_after]:
        fields["verify_after"] = min(checks)
    draft = Draft(cited.text, Origin.INFERRED, fields, [])
    claim = remember.derived(work, draft, inputs, by, "summarise")
    return claim.model_copy(update={"twin": [r.text for r in inputs] == [claim.text]})


def place(
    work: Work, line: SummaryLine, before: Sequence[Stored], members: Sequence[Stored]
) -> int:
    """Make these the summary's claims, in place of those `before`. Returns how many are new."""
    had, members = [claim.id for claim in before], [m for m in members if not m.deleted]
    if [claim.id for claim in members] == had:
        return 0
    write.records(work, new := [claim for claim in members if claim.id not in had])
    remember.place_claims(work, line, members)
    discard(work, sorted({*had} - {claim.id for claim in members}))
    return len(new)


def discard(work: Work, ids: list[str]) -> None:
    """What upkeep made and has replaced is nobody's to keep."""
    prune(work, read.records(work, ids))
