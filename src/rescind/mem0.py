"""In place of `from mem0 import Memory, AsyncMemory`. Mem0 itself is not needed."""

from rescind.api.adapters.mem0.asynchronous import AsyncMemory
from rescind.api.adapters.mem0.memory import Memory

__all__ = ["AsyncMemory", "Memory"]
