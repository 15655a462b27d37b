"""A store for LangGraph. It needs the extra `langgraph`."""

from importlib.util import find_spec

if not (find_spec("langgraph") and find_spec("langgraph.store")):
    raise ImportError("LangGraph is not installed. Install rescind with its extra `langgraph`.")

from rescind.api.adapters.langgraph import RescindStore

__all__ = ["RescindStore"]
