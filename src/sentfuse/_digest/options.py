"""What the user asks of a digest."""

from dataclasses import dataclass

from sentfuse._results.errors import InputError, LimitError
from sentfuse._results.fusion import MODES, Mode

DEFAULT_WORDS = 100
MAX_QUERY_CHARACTERS = 10_000


@dataclass(frozen=True, slots=True, kw_only=True)
class DigestOptions:
    words: int | None = None
    query: str | None = None
    mode: Mode = "intersection"

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise InputError(f"mode must be 'intersection' or 'union', not {self.mode!r}")
        words = self.words
        if words is not None and (not isinstance(words, int) or isinstance(words, bool) or words < 1):
            raise InputError(f"words must be a whole number of at least 1, not {words!r}")
        if self.query is not None and not isinstance(self.query, str):
            raise InputError(f"query must be text, not {type(self.query).__name__}")
        if self.query and len(self.query) > MAX_QUERY_CHARACTERS:
            raise LimitError(f"the query is past the limit of {MAX_QUERY_CHARACTERS:,} characters")

    @property
    def limit(self) -> int | None:
        """None asks for every distinct fact."""
        return DEFAULT_WORDS if self.words is None and self.mode == "intersection" else self.words
