"""What a group of sentences must be like to be fused."""

import re
from collections.abc import Sequence

from sentfuse._results.errors import InputError, LimitError

MAX_SENTENCES = 100
MAX_TOKENS = 4000
MAX_CHARACTERS = 100_000

_TOKEN = re.compile(r"\w+|[^\w\s]")


def check_group(sentences: Sequence[str]) -> None:
    """Refuse a group at once, before any parsing."""
    if not sentences:
        raise InputError("there are no sentences to fuse")
    for position, sentence in enumerate(sentences, 1):
        if not isinstance(sentence, str):
            raise InputError(f"sentence {position} must be text, not {type(sentence).__name__}")
    if not any(sentence.strip() for sentence in sentences):
        raise InputError("there are no sentences to fuse: every one is blank")
    _check_limit(len(sentences), MAX_SENTENCES, "sentences")
    characters = sum(map(len, sentences))
    _check_limit(characters, MAX_CHARACTERS, "characters")
    if characters > MAX_TOKENS:
        _check_limit(sum(len(_TOKEN.findall(sentence)) for sentence in sentences), MAX_TOKENS, "tokens")


def _check_limit(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise LimitError(f"the group has {count:,} {unit}, past the limit of {limit:,}")
