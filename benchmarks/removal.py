"""What forgetting costs, and whether it is complete on real conversations.

python -m benchmarks.removal [--data FOLDER] [--home FOLDER] [cost] [dependants] [complete]
"""

import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import probes, synthetic
from benchmarks.datasets import locomo
from benchmarks.home import run_parts
from rescind import Store
from rescind.graph import remember
from rescind.graph.work import Work
from rescind.language.drafts import Draft
from rescind.schema.records import Origin

_PROPERTIES = "MATCH (n) WHERE n.space = $space RETURN n {.*, embedding: null}"


def cost(store: Store, data: Path) -> Iterator[str]:
    """The same forgetting in a small space and a large one, by turns."""
    spaces = {size: synthetic.filled(store, data, size) for size in (1_000, 100_000)}
    times: dict[int, list[float]] = {size: [] for size in spaces}
    for number in range(60):
        for size, space in spaces.items():
            said = f"I keep the spare key for unit {uuid.uuid4().hex[:6]} under the blue pot."
            message = space.add_messages(said, conversation="keys").messages[0]
            for step in range(5):
                space.derive(f"Step {step} of errand {number}", inputs=[message.id], by="planner@1")
            start = time.perf_counter()
            space.forget(message.id)
            times[size].append((time.perf_counter() - start) * 1000)
    small, large = (median(found[20:]) for found in times.values())
    yield f"A sentence and its dependants: {small:.0f} ms in 1,000, {large:.0f} ms in 100,000"


def dependants(store: Store, data: Path) -> Iterator[str]:
    """10,000 records in layers, each deriving from two of the layer before."""
    for width in (10_000, 100, 10):
        space = store.space(uuid.uuid4().hex)
        root = space.remember("The root of it all")

        def build(work: Work, width: int = width, root: str = root.id) -> None:
            made, layer = [], [root]
            while len(made) < 10_000:
                drafts = (Draft(f"Note {n % 50}", Origin.INFERRED, {}, []) for n in range(width))
                new = [
                    remember.memory(
                        work, draft, "d", "derive", inputs=sorted({layer[0], layer[-1]})
                    )
                    for draft in drafts
                ]
                made, layer = made + new, [record.id for record in new]
            remember.store(work, made)

        space._write(build, *(f"Note {n}" for n in range(50)))
        start = time.perf_counter()
        count = space.forget(root.id).count
        seconds = time.perf_counter() - start
        yield f"{count - 1:,} dependants, {10_000 // width:,} deep: {seconds:.2f} s"


def complete(store: Store, data: Path) -> Iterator[str]:
    """Forget the third session of each LoCoMo conversation, and look for its sentences."""
    gone = served = stored = 0
    kept = []
    for conversation in locomo(data):
        space = store.space(uuid.uuid4().hex)
        ids = probes.chat(space, conversation.turns)
        sentences = space.records(kind="source", conversation="3", limit=10_000).items
        space.forget(conversation="3")
        others = " ".join(turn.text for turn in conversation.turns if turn.session != 3)
        unique = [record.text for record in sentences if record.text not in others]
        recalls = {q: space.recall(q.text) for q in conversation.questions}
        texts = " ".join(
            [*(r.text for r in recalls.values()), *(space.recall(text).text for text in unique)]
        )
        nodes = store._graph.database.attempt(
            lambda session, id=space.id: session.run(_PROPERTIES, space=id).value()
        )
        held = " ".join(str(value) for node in nodes for value in node.values())
        gone += len(unique)
        served += sum(text in texts for text in unique)
        stored += sum(text in held for text in unique)
        for question, recall in recalls.items():
            if not any(id.startswith("D3:") for id in question.evidence):
                wanted = frozenset(ids[id] for id in question.evidence)
                kept.append(probes.score(probes.Probe("locomo", "", "", "", wanted), recall))
    yield f"Of {gone} forgotten sentences, {served} are in a recall and {stored} in a property"
    yield f"Recall@10 on the other sessions' {len(kept)} questions: {sum(kept) / len(kept):.3f}"


if __name__ == "__main__":
    run_parts(__doc__, complete, dependants, cost)
