"""A comparison of two statements, in the terms that editing their trees needs."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from sentfuse._compare.comparer import compare
from sentfuse._compare.comparison import NEW, Comparison
from sentfuse._compare.unsaid import agreement_threshold, unsaid
from sentfuse._text.content import is_content
from sentfuse._text.tree import NOUNS, VERBS, Tree

_PAIRED = 0.3


class Alignment:
    """`forward` pairs words of `one` with words of `other`, one to one. `backward` is its inverse."""

    def __init__(
        self, one: Tree, other: Tree, comparison: Comparison | None = None, threshold: float = NEW
    ) -> None:
        self.one, self.other, self.threshold = one, other, threshold
        self.comparison = comparison or compare(one, other)
        self.new = self.comparison.new[0]
        self.unsaid = unsaid(one.words, self.new, threshold)
        """The words of `one` that would be lost if only `other` were written."""

    def flipped(self) -> Alignment:
        return self._flipped

    @cached_property
    def _flipped(self) -> Alignment:
        return Alignment(self.other, self.one, self.comparison.flipped(), self.threshold)

    def at(self, threshold: float) -> Alignment:
        return Alignment(self.one, self.other, self.comparison, threshold)

    @property
    def are_apart(self) -> bool:
        """Whether the two differ on a point, so that neither's words may stand for the other's."""
        return self.comparison.relation in ("conflict", "distinct")

    @cached_property
    def echoed(self) -> set[int]:
        """The words of `one` that `other` says, in any wording."""
        threshold = agreement_threshold(len(self.one))
        return {i for i, word in enumerate(self.one.words) if self.new[i] < threshold and not word.is_punct}

    @cached_property
    def forward(self) -> dict[int, int]:
        affinity = self.comparison.affinity
        found = np.argwhere(affinity >= _PAIRED).tolist()
        pairs: dict[int, int] = {}
        taken: set[int] = set()
        for _, i, j in sorted((-affinity[i, j] - self._fit(i, j), i, j) for i, j in found):
            if (
                i not in pairs
                and j not in taken
                and not (self.one.words[i].is_punct or self.other.words[j].is_punct)
            ):
                pairs[i] = j
                taken.add(j)
        return pairs

    @cached_property
    def backward(self) -> dict[int, int]:
        return {j: i for i, j in self.forward.items()}

    def _fit(self, i: int, j: int) -> float:
        """Where "passed away" is linked to "died", the heads go together."""
        a, b = self.one.words[i], self.other.words[j]
        is_one_class = any(a.pos in kind and b.pos in kind for kind in (NOUNS, VERBS)) or a.pos == b.pos
        are_heads = bool(self.one.children[i]) and bool(self.other.children[j])
        return 0.3 * (is_content(a) and is_content(b)) + 0.2 * (is_one_class + are_heads + (a.stem == b.stem))
