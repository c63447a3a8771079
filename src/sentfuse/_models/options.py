"""What the user asks of a fusion."""

from dataclasses import dataclass
from typing import Literal, get_args

from sentfuse._results.errors import ImpossibleRequestError, InputError, LimitError
from sentfuse._results.fusion import MODES, Mode

Decoder = Literal["search", "ilp"]
DECODERS: tuple[Decoder, ...] = get_args(Decoder)
MAX_TOP = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    mode: Mode = "intersection"
    strict: bool = False
    max_words: int | None = None
    min_words: int | None = None
    keep: tuple[str, ...] = ()
    top: int = 1
    explain: bool = False

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise InputError(f"mode must be 'intersection' or 'union', not {self.mode!r}")
        for name in ("max_words", "min_words", "top"):
            value = getattr(self, name)
            if value is None and name != "top":
                continue
            if not isinstance(value, int) or isinstance(value, bool) or value < 1:
                raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")
        if self.top > MAX_TOP:
            raise LimitError(f"top is {self.top}, past the limit of {MAX_TOP}")
        if self.max_words and self.min_words and self.min_words > self.max_words:
            raise ImpossibleRequestError(
                f"min_words ({self.min_words}) is above max_words ({self.max_words})"
            )
        if not all(isinstance(phrase, str) and phrase.strip() for phrase in self.keep):
            raise InputError("each phrase to keep must be text that is not empty")
