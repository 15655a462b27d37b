"""A space as tools for a model, over the Model Context Protocol. It needs the extra `mcp`."""

from importlib.util import find_spec

MISSING = "MCP is not installed. Install rescind with its extra `mcp`."


def is_installed() -> bool:
    return find_spec("mcp") is not None
