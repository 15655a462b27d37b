"""Counting tokens, for the budget of a recall."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from tokenizers import CompiledTokenizer, Tokenizer

from rescind.language.hub import Pinned, fetch
from rescind.schema.errors import InvalidInput, Unavailable
from rescind.schema.settings import Settings

# Byte-level, so it counts any script. Newer tokenizers mostly need fewer tokens for the same text.
GPT2 = Pinned(
    "openai-community/gpt2",
    "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    {"tokenizer.json": "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6"},
)


def token_counter(settings: Settings) -> Callable[[str], int]:
    """A function that counts a text's tokens. Its file is fetched now and read at first use."""
    path = settings.tokenizer or fetch(GPT2, settings.cache)
    if path.is_dir():
        path /= "tokenizer.json"
    if not path.is_file():
        raise InvalidInput(f"There is no file {path}. Set RESCIND_TOKENIZER to a tokenizer.json.")
    # Only the pinned file is shared between stores: a user's own may be replaced.
    tokenizer = cache(partial(load_tokenizer if settings.tokenizer else _shared, path))

    def count(text: str) -> int:
        # Stored text that spells a special token is still only text.
        return len(tokenizer().encode(text, add_special_tokens=False, encode_special_tokens=True))

    return count


@cache
def _shared(path: Path) -> CompiledTokenizer:
    return load_tokenizer(path)


def load_tokenizer(path: Path) -> CompiledTokenizer:
    """The tokenizer in `path`, without the truncation and padding that the file may ask for."""
    try:
        tokenizer = Tokenizer.from_file(path)
        tokenizer.truncation = None
        tokenizer.padding = None
        return tokenizer.compile()
    except (OSError, ValueError) as error:
        raise Unavailable(
            f"Cannot read the tokenizer {path}: {error}. Replace the file; "
            "one in the cache folder is downloaded again once deleted."
        ) from error
