"""What the comparer makes of a claim, read against several choices of passages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sentfuse._check.clauses import clauses
from sentfuse._check.search import Evidence, Index, Matches
from sentfuse._compare.comparer import support
from sentfuse._compare.comparison import NEW, Support
from sentfuse._compare.disagreements import ONE_SLOT
from sentfuse._compare.reading import Floats
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree, glue

# In words and marks. The comparer reads 160 in one pass.
_WIDE, _NARROW = 150, 80
_READ_ALONE = 3
_ENTAILED = 0.5


@dataclass(frozen=True, slots=True)
class Probe:
    """One pass of the encoder: some passages against the claim's words at `positions`."""

    passages: tuple[Evidence, ...]
    positions: Sequence[int]
    support: Support
    owners: tuple[Evidence | None, ...]
    """The passage of each word of the premise. An added stop has none."""

    @property
    def entails(self) -> bool:
        """Whether the head and the encoder itself both find that the passages say all of it."""
        return min(self.support.entailment, self.support.inference) >= _ENTAILED

    def links(self, passage: Evidence) -> Floats:
        """For each of the claim's words at `positions`, its strongest link with a word of this passage."""
        rows = [owner is passage for owner in self.owners]
        return np.asarray(self.support.affinity[rows].max(axis=0))

    def says(self, passage: Evidence) -> np.ndarray:
        return np.asarray((self.links(passage) >= ONE_SLOT) & (self.support.new < NEW))


@dataclass(frozen=True)
class Findings:
    tree: Tree
    index: Index
    matches: Matches
    alone: list[Probe]
    """The whole claim against each of the best passages."""
    together: list[Probe]
    """The whole claim against a few passages that cover it, and against as many as one pass can read."""
    by_clause: list[Probe]

    @property
    def whole(self) -> list[Probe]:
        return [*self.alone, *self.together]

    @property
    def probes(self) -> list[Probe]:
        return [*self.alone, *self.together, *self.by_clause]

    @cached_property
    def new(self) -> Floats:
        """For each word, the lowest probability in any probe that the passages do not say it."""
        return self._lowest([(probe.positions, probe.support.new) for probe in self.probes])

    @cached_property
    def unmatched(self) -> list[int]:
        """The words of literals that no passage which was read implies."""
        lowest = self._lowest([(probe.positions, probe.support.unmatched) for probe in self.probes])
        return np.flatnonzero(lowest).tolist()

    def _lowest(self, readings: Iterable[tuple[Sequence[int], np.ndarray]]) -> Floats:
        lowest = np.ones(len(self.tree), np.float32)
        for positions, values in readings:
            np.minimum.at(lowest, list(positions), values)
        return lowest


def investigate(tree: Tree, index: Index) -> Findings:
    matches = index.matches(tree.words)
    everything, covering = range(len(tree)), matches.covering()
    best = matches.passages[0]
    near = sorted(
        index.passages[max(0, best.number - 6) : best.number + 7],
        key=lambda p: abs(p.number - best.number + 0.1),
    )
    return Findings(
        tree,
        index,
        matches,
        [_probe(found.in_context(), tree, everything) for found in matches.passages[:_READ_ALONE]],
        [
            _probe(_fitting(covering[:2], _WIDE), tree, everything),
            _probe(_fitting(covering, _WIDE), tree, everything),
            _probe(_fitting(near, 120), tree, everything),
        ],
        [
            _probe(_fitting(index.matches([tree.words[i] for i in part]).covering()[:2], _NARROW), tree, part)
            for part in clauses(tree)
        ],
    )


def _fitting(passages: Iterable[Evidence], most_words: int) -> list[Evidence]:
    """As many as fit, each in its context, in the documents' order. The first always fits."""
    chosen: set[Evidence] = set()
    for found in passages:
        for wider in (chosen.union(found.in_context()), chosen | {found}):
            if not chosen or sum(len(member.tree) for member in wider) <= most_words:
                chosen = wider
                break
        else:
            break
    return sorted(chosen, key=lambda member: member.number)


def _probe(passages: Sequence[Evidence], tree: Tree, positions: Sequence[int]) -> Probe:
    premise: list[Word] = []
    owners: list[Evidence | None] = []
    for found in passages:
        stop = [] if found is passages[-1] or found.tree.words[-1].is_punct else [glue(".")]
        premise += [*found.tree.words, *stop]
        owners += [found] * len(found.tree) + [None] * len(stop)
    return Probe(
        tuple(passages), positions, support(premise, [tree.words[i] for i in positions]), tuple(owners)
    )
