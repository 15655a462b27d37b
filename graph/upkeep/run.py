"""One run of upkeep. What is due is kept in the graph, so a run that is killed loses one batch."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from rescind.graph import forget, requests
from rescind.graph.gate import Graph
from rescind.graph.upkeep import archive, consolidate, policies, profile, quota, visit
from rescind.graph.work import Work
from rescind.schema.errors import RescindError
from rescind.schema.moments import stamp
from rescind.schema.policy import Policy
from rescind.schema.upkeep import Maintained

# Called after every batch, with the spaces done and due. It may raise, to end the run there.
Progress = Callable[[int, int], None]

_ROUNDS = 4  # One step can make work for another, but a busy writer must not hold a run for ever.


def request_times(work: Work, policy: Policy) -> dict[str, datetime]:
    """When each open request is to be carried out."""
    days = policy.requests.forget_after_days if policy.requests else None
    if days is None or not work.has_requests:
        return {}
    return {one.id: one.at + timedelta(days) for one in requests.pending(work) if one.held}


def _carry_out_request(work: Work) -> bool:
    times = request_times(work, policies.in_force(work))
    if id := next((id for id, time in times.items() if time <= work.now), None):
        forget.forget(work, forget.Target([id], None, None, []))
    return id is not None


def _rest(failed: bool, work: Work) -> tuple[int, str | None]:
    """Bring the profile up to date, and note when the space is next due."""
    policy = policies.in_force(work)
    enabled = not policy.consolidation or policy.consolidation.enabled
    written = profile.refresh(work) if enabled else 0
    [row] = work.run("upkeep/policies")
    unplanned = row["planned_to"] or row["planned"] != policies.plan_of(policy)
    times = [stamp(time) for time in request_times(work, policy).values()]
    times += [""] if failed or unplanned or work.run("upkeep/unpurged") else []
    return written, work.run("upkeep/rest", times=times)[0]["due"]


class Run:
    def __init__(self, graph: Graph, progress: Progress | None = None) -> None:
        self._graph, self._progress = graph, progress
        self._done, self._problems = Counter[str](), list[str]()
        self._due = 1

    def report(self) -> Maintained:
        return Maintained.model_validate(
            {**self._done, "problems": [*dict.fromkeys(self._problems)]}
        )

    def _note(self, done: Counter[str] | dict[str, int]) -> None:
        self._done.update(done)
        if self._progress:
            self._progress(self._done["spaces"], self._due)

    @contextmanager
    def _carrying_on(self) -> Iterator[None]:
        """A model server or an archive that fails must not stop the rest."""
        try:
            yield
        except RescindError as error:
            self._graph.read("", lambda work: None)  # but a database that fails must
            self._problems.append(str(error))

    def store(self) -> None:
        graph, database = self._graph, self._graph.database
        graph.open()  # It finishes erasures, and applies the ledger after a restore.
        policies.announce(database)
        began = stamp(graph.clock())
        due = database.run("upkeep/due_spaces", now=began)
        self._due = len(due)
        for row in due:
            with self._carrying_on():
                if row["id"]:
                    self.space(row["id"])
                else:
                    archive.purge(graph, row["print"])
                    database.run("upkeep/rest_nameless", print=row["print"])
                    self._due -= 1
        database.run("store/set", properties={"maintained": began})

    def space(self, space: str) -> None:
        for _ in range(_ROUNDS):
            problems = len(self._problems)
            for step in (self._archive, self._requests, self._conversations, self._records):
                with self._carrying_on():
                    step(space)
            failed = len(self._problems) > problems
            written, due = self._graph.write(self._graph.begin(space), partial(_rest, failed))
            self._note({"claims_written": written})
            if failed or due is None or due > stamp(self._graph.clock()):
                break
        self._note({"spaces": 1})

    def _archive(self, space: str) -> None:
        archive.prepare(self._graph, space, self._graph.read(space, policies.in_force).archives)
        archive.purge(self._graph, self._graph.prints.name(space))

    def _requests(self, space: str) -> None:
        while self._graph.write(self._graph.begin(space), _carry_out_request):
            self._note({"requests_carried_out": 1})

    def _conversations(self, space: str) -> None:
        while self._graph.write(self._graph.begin(space), visit.replan):
            self._note({})
        by = stamp(self._graph.clock())
        while (done := consolidate.step(self._graph, space, by)) is not None:
            self._note(done)

    def _records(self, space: str) -> None:
        job = partial(visit.visit, stamp(self._graph.clock()))
        while done := self._graph.write(self._graph.begin(space), job):
            self._note(done)
        moved = quota.make_room(self._graph, space)
        self._note({visit.DONE[action]: count for action, count in moved.items()})
