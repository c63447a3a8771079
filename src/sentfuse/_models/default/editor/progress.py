"""How far a text has come, and which choices are open to it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.default.editor.choices import END, GLUE, Floats

Indices = NDArray[np.int64]


class Progress(NamedTuple):
    """Each array has a row for each of several texts."""

    latest: Indices
    word: Indices
    """The latest choice that was no glue."""
    before: Indices
    """What `word` was before the latest choice."""
    left_off: Indices
    """The latest word of the statement that `word` is not from."""
    written: Floats
    open: Floats

    @classmethod
    def start(cls, size: int, cut: range | None) -> Progress:
        """A cut takes the words of one statement in their order. A union takes any."""
        allowed = np.full((1, size), cut is None, np.float32)
        allowed[0, [*range(len(GLUE) if cut is None else GLUE.index(",") + 1), *(cut or ())]] = 1
        end = np.array([END])
        return cls(end, end, end, end, np.zeros((1, size), np.float32), allowed)

    def after(self, texts: Indices, chosen: Indices, second: int, *, is_cut: bool) -> Progress:
        """Each of `texts` goes on with its choice. The second statement starts at the choice `second`."""
        is_word, word = chosen >= len(GLUE), self.word[texts]
        crosses = is_word & ((chosen >= second) != (word >= second))
        places = np.arange(self.written.shape[1])
        taken = (places == chosen[:, None]) & is_word[:, None]
        closed = (places <= chosen[:, None]) & (places >= len(GLUE)) if is_cut else taken
        return Progress(
            chosen,
            np.where(is_word, chosen, word),
            word,
            np.where(crosses, word, self.left_off[texts]),
            self.written[texts] + taken,
            self.open[texts] * ~closed,
        )
