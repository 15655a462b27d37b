"""How much one call may bring. Anything more is refused before any work is done."""

from rescind.schema.errors import LimitExceeded

NAME_CHARS = 1_000  # ids, keys, values and names; four bytes each still fit an index entry
MEMORY_CHARS = 20_000
QUERY_CHARS = 100_000
MESSAGE_CHARS = 1_000_000
CALL_CHARS = 5_000_000
CALL_MESSAGES = 10_000
CALL_SENTENCES = 30_000
CALL_IDS = 10_000
SUMMARY_CLAIMS = 1_000
METADATA_CHARS = 65_536
METADATA_DEPTH = 32
PAGE_ITEMS = 10_000
RECALL_ITEMS = 1_000


def within(size: int, limit: int, what: str) -> None:
    """Raise LimitExceeded unless `size` is at most `limit`."""
    if size > limit:
        raise LimitExceeded(f"{what}: {size:,} is over the limit of {limit:,}")
