"""What the comparer makes of a claim, read against several choices of passages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sentfuse._check.clauses import clauses
from sentfuse._check.excuses import excused
from sentfuse._check.search import Evidence, Index, Matches
from sentfuse._compare.comparer import support
from sentfuse._compare.comparison import NEW, Support
from sentfuse._compare.disagreements import ONE_SLOT
from sentfuse._compare.reading import Floats
from sentfuse._compare.repetition import repeats_itself, vocabulary
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._documents.blocks import Kind
from sentfuse._text.content import weight
from sentfuse._text.normalise import holds_words
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree, glue

# In words and marks. The comparer reads 160 in one pass.
_WIDE, _AROUND, _NARROW = 150, 120, 80
_READ_ALONE = 3
# A share of a claim's terms.
_MUCH = 0.15
_ENTAILED, _CONTRADICTED, SURE = 0.5, 0.3, 0.9


def certainty(found: Support) -> float:
    """How sure the head and the encoder itself both are that the premise says all of it."""
    return min(found.entailment, found.inference)


@dataclass(frozen=True, slots=True, eq=False)
class Probe:
    """One pass of the encoder: some passages against the claim's words at `positions`."""

    passages: tuple[Evidence, ...]
    positions: Sequence[int]
    premise: Sequence[Word]
    claim: Sequence[Word]
    support: Support
    owners: tuple[Evidence | None, ...]
    """The passage of each word of the premise. An added stop has none."""

    @property
    def entails(self) -> bool:
        return certainty(self.support) >= _ENTAILED

    @property
    def contradicts(self) -> bool:
        return self.support.contradiction >= _CONTRADICTED

    def links(self, passage: Evidence) -> Floats:
        """For each of the claim's words at `positions`, its strongest link with a word of this passage."""
        rows = [owner is passage for owner in self.owners]
        return np.asarray(self.support.affinity[rows].max(axis=0))


@dataclass(frozen=True)
class Findings:
    tree: Tree
    index: Index
    matches: Matches
    alone: list[Probe]
    """The whole claim against each of the best passages."""
    together: list[Probe]
    """The whole claim against two passages that cover it, as many as fit, and the best one's neighbours."""
    by_clause: list[Probe]
    is_among_repeats: bool = False

    @property
    def whole(self) -> list[Probe]:
        return [*self.alone, *self.together]

    @property
    def probes(self) -> list[Probe]:
        return [*self.alone, *self.together, *self.by_clause]

    @cached_property
    def weights(self) -> Floats:
        """How much each word says. An emoji says nothing that could be checked."""
        return np.array([weight(word) * holds_words(word.text) for word in self.tree.words], np.float32)

    @cached_property
    def absent(self) -> NDArray[np.bool_]:
        """For each word, whether the documents have it nowhere."""
        return np.array([not self.index.holds(word) for word in self.tree.words])

    @cached_property
    def new(self) -> Floats:
        """For each word, the lowest probability in any probe that the passages do not say it."""
        new = self._lowest([(probe.positions, probe.support.new) for probe in self.probes])
        new[list(self.excused)] = 0
        return new

    @cached_property
    def said(self) -> dict[Evidence, NDArray[np.bool_]]:
        """For each passage that was read, the words of the claim that it says."""
        said: dict[Evidence, NDArray[np.bool_]] = {}
        for probe in self.probes:
            for passage in probe.passages:
                row = said.setdefault(passage, np.zeros(len(self.tree), bool))
                row[list(probe.positions)] |= (probe.links(passage) >= ONE_SLOT) & (probe.support.new < NEW)
        return said

    def has_words(self, passage: Evidence) -> NDArray[np.bool_]:
        """For each word of the claim, whether the passage or its context has it in any form."""
        stems = {word.stem for found in passage.in_context() for word in found.tree.words}
        return np.array([word.stem in stems for word in self.tree.words])

    @cached_property
    def unmatched(self) -> list[int]:
        """The words of literals that no passage which was read implies."""
        lowest = self._lowest([(probe.positions, probe.support.unmatched) for probe in self.probes])
        literals = [words for _, words in Wording.of(self.tree.words).literals]
        return [i for words in literals if self.excused.isdisjoint(words) for i in words if lowest[i]]

    @cached_property
    def excused(self) -> set[int]:
        return excused(self.tree, self.said, self.index)

    def _lowest(self, readings: Iterable[tuple[Sequence[int], np.ndarray]]) -> Floats:
        lowest = np.ones(len(self.tree), np.float32)
        for positions, values in readings:
            np.minimum.at(lowest, list(positions), values)
        return lowest


def investigate(tree: Tree, index: Index) -> Findings:
    matches = index.matches(tree.words)
    everything, covering = range(len(tree)), matches.covering()
    if _is_among_repeats(tree, matches.passages):
        return _by_its_values(tree, index, matches)
    choices = [(covering[:2], _WIDE), (covering, _WIDE), (index.around(matches.passages[0]), _AROUND)]
    return Findings(
        tree,
        index,
        matches,
        [_probe(found.in_context(), tree, everything) for found in matches.passages[:_READ_ALONE]],
        [_probe(_fitting(passages, most), tree, everything) for passages, most in choices],
        [
            _probe(_fitting(index.matches([tree.words[i] for i in part]).covering()[:2], _NARROW), tree, part)
            for part in clauses(tree)
        ],
    )


def _is_among_repeats(tree: Tree, passages: Sequence[Evidence]) -> bool:
    """Whether the passages say a few words again and again, and the claim has no others but its values."""
    if passages[0].passage.kind is Kind.TABLE_ROW:  # Its values are its words.
        return False
    theirs = " ".join(found.passage.text for found in passages)
    return repeats_itself(theirs) and vocabulary(Wording.of(tree.words).text) <= vocabulary(theirs)


def _by_its_values(tree: Tree, index: Index, matches: Matches) -> Findings:
    """Only the passages that add a term are read. If one is still absent, only those that add much."""
    adding = matches.covering(least_gain=0)
    premise = [word for found in _fitting(adding, _WIDE) for word in found.tree.words]
    pair = Sameness(Wording.of(premise), Wording.of(tree.words))
    is_met = (pair.same_stem | pair.implied).any(axis=0) | ~pair.other.is_word
    has_values = pair.other.literals or any(word.pos == "PROPN" for word in tree.words)
    alone = adding[: _READ_ALONE if has_values else 1]
    if pair.unmatched[1].any() or not is_met.all():
        adding, alone = matches.covering(least_gain=_MUCH)[:2], adding[:1]
    *probes, together = (
        _probe(passages, tree, range(len(tree)))
        for passages in [*(found.in_context() for found in alone), _fitting(adding, _WIDE)]
    )
    return Findings(tree, index, matches, probes, [together], [], is_among_repeats=True)


def _fitting(passages: Iterable[Evidence], most_words: int) -> list[Evidence]:
    """As many as fit, each in its context, in the documents' order. The first always fits."""
    chosen: set[Evidence] = set()
    for found in passages:
        if chosen and found.heads_a_list:  # Beside the items of another list, it would read as theirs.
            continue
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
        mark = ":" if found.heads_a_list and found.passage.kind is Kind.HEADING else "."
        stop = [] if found is passages[-1] or found.tree.words[-1].is_punct else [glue(mark)]
        premise += [*found.tree.words, *stop]
        owners += [found] * len(found.tree) + [None] * len(stop)
    claim = [tree.words[i] for i in positions]
    return Probe(tuple(passages), positions, premise, claim, support(premise, claim), tuple(owners))
