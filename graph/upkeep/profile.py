"""The profile: the most important things that are known first hand and hold now."""

from rescind.graph.connection import Row
from rescind.graph.upkeep import claims
from rescind.graph.work import Work
from rescind.language.summarise import BUILTIN, Cited
from rescind.schema.exchange import SummaryLine
from rescind.schema.moments import new_id
from rescind.schema.records import Category, Origin
from rescind.schema.retention import LASTING
from rescind.schema.stored import Stored

PROFILE = "profile"
CLAIMS = 30
_LOOKED_AT = 4 * CLAIMS  # Many may be one claim, said again.
_CATEGORIES = (*LASTING, Category.PREFERENCE, Category.GOAL, Category.DECISION, Category.FACT)


def rank(record: Row) -> str | None:
    """Sorts the memories that are fit for the profile: what lasts, then importance, then time."""
    fit = (
        (record["kind"], record["state"]) == ("memory", "active")
        and record["category"] in _CATEGORIES
        and Origin(record["origin"]).authority > Origin.INFERRED.authority
        and not (record["scope"] or record["expires_at"])
    )
    if not fit:
        return None
    return f"{record['category'] in LASTING:d} {record['importance']:05.2f} {record['place']}"


def _claim_of(memory: Stored) -> tuple[str | None, str | None]:
    if memory.key_print:
        return memory.key_print, memory.value_print
    return memory.text_print, memory.subject_print


def refresh(work: Work) -> int:
    """Returns how many claims are new. A profile that an application has set is left alone."""
    print_ = work.prints.name(PROFILE)
    if (before := claims.of(work, print_)) is None:
        return 0
    standing = {claim.inputs[0]: claim for claim in before if claim.servable(work.now)}
    chosen: dict[object, Stored] = {}
    while True:
        ranked = [row["id"] for row in work.run("upkeep/ranked", limit=_LOOKED_AT)]
        order = {id: number for number, id in enumerate(ranked)}
        memories = [memory for memory in claims.usable(work, ranked) if memory.id in order]
        chosen.clear()
        repeats = []
        for memory in sorted(memories, key=lambda memory: order[memory.id]):
            first = chosen.setdefault(_claim_of(memory), memory)
            if first is not memory:
                repeats.append(memory.id)
        if len(chosen) >= CLAIMS or len(ranked) < _LOOKED_AT or not repeats:
            break
        work.run("upkeep/unrank", ids=repeats)
    members = [
        standing.get(memory.id) or claims.make(work, Cited(memory.text or "", [memory]), BUILTIN)
        for memory in list(chosen.values())[:CLAIMS]
    ]
    line = SummaryLine(id=new_id(), print=print_, name=PROFILE, members=[])
    return claims.place(work, line, before, members)
