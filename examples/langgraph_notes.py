"""A LangGraph graph that keeps notes for each user. Usage: python langgraph_notes.py USER"""

import sys
from typing import TypedDict
from uuid import uuid4

from langgraph.graph import START, StateGraph
from langgraph.store.base import BaseStore

from rescind import Store
from rescind.langgraph import RescindStore


class State(TypedDict, total=False):
    user: str
    said: str
    reply: str


def answer(state: State, store: BaseStore) -> State:
    """Answer a question with the nearest note, and keep anything else as a note."""
    namespace = ("notes", state["user"])
    if state["said"].endswith("?"):
        found = store.search(namespace, query=state["said"], limit=1)
        return {"reply": found[0].value["text"] if found else "I do not know."}
    store.put(namespace, str(uuid4()), {"text": state["said"]})
    return {"reply": "Noted."}


with Store.open() as opened:
    notes = RescindStore(opened, index={"fields": ["text"]})
    graph = StateGraph(State).add_node(answer).add_edge(START, "answer").compile(store=notes)
    for line in sys.stdin:
        print(graph.invoke({"user": sys.argv[1], "said": line.strip()})["reply"])
