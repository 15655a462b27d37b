"""The interface of Mem0's open-source client."""
