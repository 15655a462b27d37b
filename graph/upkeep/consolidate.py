"""Summarising conversations, a stretch at a time, and deriving again the claims that went stale."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

from rescind.graph import read
from rescind.graph.connection import Row
from rescind.graph.gate import Graph
from rescind.graph.upkeep import claims, policies
from rescind.graph.work import Work
from rescind.language.summarise import BUILTIN, Cited, select
from rescind.schema import limits
from rescind.schema.errors import InvalidInput
from rescind.schema.exchange import SummaryLine
from rescind.schema.moments import stamp
from rescind.schema.policy import Consolidation
from rescind.schema.records import Reason, State
from rescind.schema.stored import Stored

if TYPE_CHECKING:
    from rescind.language.summarise_by_model import ChatSummariser

MESSAGES = 200
_PATIENCE = 3  # times `after_days`: a conversation that never falls silent is consolidated too


@dataclass
class Job:
    """One stretch of a conversation, from its row's `start` to `end`. It is next `due` then."""

    conversation: Row
    policy: Consolidation
    end: int
    due: str | None
    summary: str | None = None
    stale: set[str] = field(default_factory=set)
    memories: list[Stored] = field(default_factory=list)


def summary_name(conversation: str) -> str:
    return f"conversation/{conversation}"


def ripe_at(conversation: Row, policy: Consolidation) -> datetime | None:
    """When its next messages are to be consolidated. None if there are none."""
    if conversation["start"] >= conversation["length"]:
        return None
    said, wait = [*map(datetime.fromisoformat, conversation["said"])], timedelta(policy.after_days)
    return min(said[-1] + wait, said[0] + _PATIENCE * wait)


def _next(by: str, work: Work) -> Job | None:
    rows = work.run("upkeep/conversation", by=by, conversations=1)
    if not rows:
        return None
    [row], policy = rows, policies.in_force(work).consolidation or Consolidation()
    ripe = ripe_at(row, policy)
    if ripe and ripe <= work.now:
        end = min(row["start"] + MESSAGES, row["length"])
        job = Job(row, policy, end, "" if end < row["length"] else None)
    else:
        job = Job(row, policy, row["start"], stamp(ripe) if ripe else None)
    job.summary = row["summary"] or (row["name"] and work.prints.name(summary_name(row["name"])))
    before = claims.of(work, job.summary) if policy.enabled and job.summary else None
    if before is None:
        job.summary = None
        return job
    stretch = work.run("upkeep/stretch", conversation=row["id"], start=row["start"], end=job.end)
    ids = (
        [found["id"] for found in stretch] if before or len(stretch) >= policy.min_memories else []
    )
    for claim in (claim for claim in before if claim.reason == Reason.INPUT_CHANGED):
        # While an input is only held, its claim waits with it.
        if all(input_.state != State.NEEDS_REVIEW for input_ in read.records(work, claim.inputs)):
            job.stale.add(claim.id)
            ids += claim.inputs
    cited = {id for claim in before if claim.id not in job.stale for id in claim.inputs}
    job.memories = [memory for memory in claims.usable(work, ids) if memory.id not in cited]
    return job


def _commit(job: Job, cited: list[Cited], by: str, characters: int, work: Work) -> Counter[str]:
    row, done = job.conversation, Counter[str]()
    if characters:
        work.run("upkeep/llm_used", characters=characters)
    # Another copy of upkeep, a writer or a forgetting may have come in between.
    now = work.run("upkeep/conversation_now", conversation=row["print"])
    if [(found["start"], found["name"]) for found in now] != [(row["start"], row["name"])]:
        return done
    before = claims.of(work, job.summary) if job.summary else None
    if job.summary and before is not None:
        kept = [claim for claim in before if claim.id not in job.stale]
        taken = {id for claim in kept for id in claim.inputs}
        free = {m.id for m in claims.usable(work, (m.id for m in job.memories))} - taken
        new = [claims.make(work, c, by) for c in cited if free.issuperset(m.id for m in c.inputs)]
        members = sorted([*kept, *new], key=lambda claim: claim.said_at)[-limits.SUMMARY_CLAIMS :]
        name = row["name"] and summary_name(row["name"])
        line = SummaryLine(id=row["id"], print=job.summary, name=name, members=[])
        done["claims_written"] = claims.place(work, line, before, members)
    due = job.due if now[0]["length"] == row["length"] else stamp(work.now)
    stretch = {"start": row["start"], "end": job.end, "due": due}
    work.run("upkeep/consolidated", conversation=row["print"], **stretch)
    done["conversations"] = int(row["start"] < job.end == row["length"])
    return done


def step(graph: Graph, space: str, by: str) -> Counter[str] | None:
    """Deal with the next conversation that is due `by` then. None if there is none."""
    if not (job := graph.read(space, partial(_next, by))):
        return None
    cited, agent, characters = select(job.memories), BUILTIN, 0
    if len(job.memories) > 1 and job.policy.summariser == "llm":
        model = summariser(graph)
        proposed, characters = model(job.memories)
        cited, agent = (proposed, model.name) if proposed else (cited, agent)
    return graph.write(graph.begin(space), partial(_commit, job, cited, agent, characters))


def summariser(graph: Graph) -> ChatSummariser:
    url, model, key = graph.settings.llm_url, graph.settings.llm_model, graph.settings.llm_key
    if not (url and model):
        raise InvalidInput(
            "The policy asks for the summariser 'llm'. Set RESCIND_LLM_URL and RESCIND_LLM_MODEL."
        )
    from rescind.language.summarise_by_model import ChatSummariser  # its HTTP client loads slowly

    return ChatSummariser(url, model, key.get_secret_value() if key else None)
