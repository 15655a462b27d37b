"""Run one program against Mem0 and against rescind, and list where their answers differ.

    python scripts/compare_mem0.py PYTHON_THAT_HAS_MEM0AI

Mem0 runs in its own environment, on Qdrant in a temporary folder, with a word-hashing embedder and
no model. So the program adds with `infer=False`, and compares which memories come back and their
shapes, not scores. rescind uses the store that `Store.open()` opens, in spaces of its own.
"""

import json
import os
import subprocess
import sys
import tempfile
import uuid
import zlib

ON_PURPOSE = {
    "history after delete": "deleted text is not in the history",
    "others after delete_all with a star": "a star deletes no one else",
    "get_all with a star for a user": "a star reads no one else",
    **dict.fromkeys(
        (verb + ' {"topic": {"contains": "oo"}}' for verb in ("get_all", "search")),
        "`contains` finds part of a word, which Mem0 means to do and Qdrant's local mode does not",
    ),
}
FILTERS = [
    {"topic": "food"},
    {"topic": ["food", "pets"]},
    {"topic": "*"},
    {"topic": {"eq": "pets"}},
    {"topic": {"ne": "pets"}},
    {"topic": {"in": ["pets", "work"]}},
    {"topic": {"nin": ["pets", "work"]}},
    {"topic": {"contains": "food"}},
    {"topic": {"contains": "oo"}},
    {"topic": {"icontains": "FOOD"}},
    {"rank": {"gt": 1}},
    {"rank": {"gte": 1, "lt": 3}},
    {"rank": {"lte": 1}},
    {"seen": {"gte": "2025-02-01T00:00:00Z"}},
    {"created_at": {"gte": "2020-01-01T00:00:00Z"}},
    {"tags": "red"},
    {"tags": {"ne": "red"}},
    {"place.city": "Ghent"},
    {"sure": True},
    {"role": "assistant"},
    {"actor_id": "Ana"},
    {"AND": [{"topic": "food"}, {"rank": {"gt": 1}}]},
    {"OR": [{"topic": "pets"}, {"rank": 3}]},
    {"NOT": [{"topic": "food"}, {"rank": 2}]},
    {"topic": {"near": "food"}},
]
FACTS = [
    ("Ana likes figs", {"topic": "food", "rank": 1, "tags": ["red", "sweet"], "sure": True}),
    ("Ana likes cats", {"topic": "pets", "rank": 2, "place": {"city": "Ghent"}, "tags": ["red"]}),
    ("Ana likes soup", {"topic": "food", "rank": 3, "seen": "2025-03-01T00:00:00Z"}),
    ("Ana likes trams", None),
]


def program(memory, tag):
    """What each step gave, by its name, without ids, times and scores."""
    seen = {}
    ana, bo, tutor, run = (f"{tag}{name}" for name in ("ana", "bo", "tutor", "run"))

    def step(name, call, *given, **named):
        try:
            result = call(*given, **named)
        except ValueError:
            result = "ValueError"
        seen[name] = json.loads(json.dumps(_plain(result)).replace(tag, ""))
        return result

    def add(messages, **named):
        return memory.add(messages, infer=False, **named)["results"][0]["id"]

    def listed(name, **filters):
        step(name, memory.get_all, filters=filters)

    figs, cats, *_ = [add(text, user_id=ana, metadata=metadata) for text, metadata in FACTS]
    chat = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Ana likes chess. She plays daily.", "name": "Ana"},
        {"role": "assistant", "content": "Ana likes puzzles"},
    ]
    step("add", memory.add, chat, user_id=ana, agent_id=tutor, run_id=run, infer=False)
    add("Ana likes figs", user_id=ana, agent_id=tutor)
    add("Bo likes figs", user_id=bo, agent_id=tutor, metadata={"user_id": ana})
    add("The tutor likes order", agent_id=tutor)
    add("Ana likes snow", user_id=ana, expiration_date="2020-01-01")
    step("get", memory.get, figs)
    step("get of an unknown id", memory.get, str(uuid.uuid4()))
    for ids in ({"user_id": ana}, {"agent_id": tutor}, {"run_id": run}):
        listed(f"get_all by {next(iter(ids))}", **ids)
    listed("get_all by user and agent", user_id=ana, agent_id=tutor)
    listed("get_all with a star for an agent", user_id=ana, agent_id="*")
    listed("get_all with a star for a user", user_id="*")
    listed("get_all with no id", topic="food")
    step("get_all with the expired", memory.get_all, filters={"user_id": ana}, show_expired=True)
    step("top_k", lambda: len(memory.get_all(filters={"user_id": ana}, top_k=2)["results"]))
    step("search", memory.search, "Ana likes cats", filters={"user_id": ana}, top_k=1)
    step("search with no query", memory.search, " ", filters={"user_id": ana})
    for one in FILTERS:
        listed(f"get_all {json.dumps(one)}", user_id=ana, **one)
        step(
            f"search {json.dumps(one)}", memory.search, "Ana likes", filters={"user_id": ana} | one
        )
    step("update", memory.update, figs, "Ana likes dates", metadata={"rank": 9})
    step("update of metadata", memory.update, figs, metadata={"topic": "fruit"})
    step("update with nothing", memory.update, figs)
    step("get after update", memory.get, figs)
    step("history after update", memory.history, figs)
    listed("get_all after update", user_id=ana)
    step("delete", memory.delete, cats)
    step("delete again", memory.delete, cats)
    step("update after delete", memory.update, cats, "Ana likes dogs")
    step("get after delete", memory.get, cats)
    step("history after delete", memory.history, cats)
    step("delete_all with no id", memory.delete_all)
    step("delete_all by run", memory.delete_all, run_id=run)
    listed("get_all after delete_all by run", user_id=ana)
    step("delete_all by user and agent", memory.delete_all, user_id=ana, agent_id=tutor)
    listed("the user after that", user_id=ana)
    listed("the agent after that", agent_id=tutor)
    step("delete_all with a star", memory.delete_all, user_id="*")
    listed("others after delete_all with a star", user_id=bo)
    step("reset", memory.reset)
    listed("get_all after reset", user_id=ana)
    return seen


def _plain(value, name=""):
    if isinstance(value, dict):
        return {key: _plain(item, key) for key, item in value.items()}
    if isinstance(value, list):
        items = [_plain(item) for item in value]
        return sorted(items, key=lambda i: json.dumps(i, sort_keys=True)) if name else items
    varies = name in ("id", "memory_id", "created_at", "updated_at", "score")
    return type(value).__name__ if varies else value


class _Words:
    def embed(self, text, memory_action=None):
        vector = [0.0] * 256
        for word in text.lower().split():
            vector[zlib.crc32(word.encode()) % 256] += 1
        return vector

    def embed_batch(self, texts, memory_action=None):
        return [self.embed(text) for text in texts]


def with_mem0(folder):
    sys.modules.update(spacy=None, fastembed=None)  # Mem0 would download their models.
    from mem0 import Memory

    unused = {"api_key": "unused", "openai_base_url": "http://127.0.0.1:9/v1"}
    memory = Memory.from_config(
        {
            "llm": {"provider": "openai", "config": unused},
            "embedder": {"provider": "openai", "config": unused},
            "vector_store": {"config": {"path": f"{folder}/qdrant", "embedding_model_dims": 256}},
            "history_db_path": f"{folder}/history.db",
        }
    )
    memory.embedding_model = _Words()
    return program(memory, "compared-")


def with_rescind(store=None):
    from rescind.mem0 import Memory

    tag = f"compared-{uuid.uuid4().hex}-"
    with Memory({"vector_store": {"config": {"collection_name": tag}}}, store=store) as memory:
        return program(memory, tag)


def main(python):
    with tempfile.TemporaryDirectory() as folder:
        offline = {"MEM0_TELEMETRY": "False", "HF_HUB_OFFLINE": "1", "MEM0_DIR": folder}
        command = [python, __file__, "--mem0", folder]
        ran = subprocess.run(command, env=os.environ | offline, stdout=subprocess.PIPE, check=True)
    theirs, ours = json.loads(ran.stdout.splitlines()[-1]), with_rescind()
    different = [name for name in theirs if theirs[name] != ours[name]]
    for name in different:
        if name in ON_PURPOSE:
            print(f"{name}: on purpose, {ON_PURPOSE[name]}")
        else:
            print(f"{name}: DIFFERS\n  Mem0:    {theirs[name]}\n  rescind: {ours[name]}")
    print(f"{len(theirs) - len(different)} of {len(theirs)} steps agree")
    return bool(set(different).difference(ON_PURPOSE))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--mem0"]:
        print(json.dumps(with_mem0(sys.argv[2])))
    else:
        sys.exit(main(sys.argv[1]) if sys.argv[1:] else __doc__)
