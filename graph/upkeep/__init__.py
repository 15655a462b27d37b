"""Upkeep: what keeps a store small and current. Each step is one bounded transaction."""
