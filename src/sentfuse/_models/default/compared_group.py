"""A group's statements, with what they share and dispute."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sentfuse._results.fusion import Conflict, Span
from sentfuse._text.alignment import Alignment
from sentfuse._text.disputes import Dispute, disputes
from sentfuse._text.equivalence import is_content
from sentfuse._text.sentence import Sentence, Word
from sentfuse._text.statements import statements
from sentfuse._text.tree import Tree

# In a larger group, only this many of the most typical statements are compared with all the others.
_MOST_ANCHORS = 10


class ComparedGroup:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.trees = [tree for sentence in sentences for tree in statements(sentence)]
        self.sources = [tree.words[tree.root].source for tree in self.trees]
        self._alignments: dict[tuple[int, int], Alignment] = {}

    def alignment(self, a: int, b: int) -> Alignment:
        if (a, b) not in self._alignments:
            made = Alignment(self.trees[a], self.trees[b]) if a < b else self.alignment(b, a).flipped()
            self._alignments[a, b] = made
        return self._alignments[a, b]

    def others(self, a: int) -> list[int]:
        """The statements of the other inputs."""
        return [b for b, source in enumerate(self.sources) if source != self.sources[a]]

    @cached_property
    def typicality(self) -> list[float]:
        """The mean share of the other statements that hold each of a statement's content words."""
        stems = [{word.stem for word in tree.words if is_content(word)} for tree in self.trees]
        counts = Counter(stem for own in stems for stem in own)
        rest = max(len(stems) - 1, 1)
        return [sum(counts[stem] - 1 for stem in own) / rest / np.sqrt(len(own) + 1) for own in stems]

    @cached_property
    def anchors(self) -> list[int]:
        ranked = sorted(range(len(self.trees)), key=lambda a: -self.typicality[a])
        return sorted(ranked[:_MOST_ANCHORS])

    @cached_property
    def _pairs(self) -> list[tuple[int, int]]:
        return sorted({(min(a, b), max(a, b)) for a in self.anchors for b in self.others(a)})

    @cached_property
    def support(self) -> dict[Word, tuple[int, ...]]:
        """The inputs that have each word or an equivalent."""
        found = {word: {word.source} for tree in self.trees for word in tree.words}
        for pair in self._pairs:
            for a, b in (pair, pair[::-1]):
                for i in self.alignment(a, b).echoed:
                    found[self.trees[a].words[i]].add(self.sources[b])
        return {word: tuple(sorted(sources)) for word, sources in found.items()}

    @cached_property
    def disputes(self) -> list[tuple[int, int, Dispute]]:
        return [(a, b, dispute) for a, b in self._pairs for dispute in disputes(self.alignment(a, b))]

    @cached_property
    def disputed(self) -> frozenset[Word]:
        return self._disputed_words(self.disputes)

    @cached_property
    def disputed_details(self) -> frozenset[Word]:
        return self._disputed_words([entry for entry in self.disputes if entry[2].is_detail])

    @property
    def is_split(self) -> bool:
        """Whether some inputs contradict a claim of others."""
        return any(not dispute.is_detail for _, _, dispute in self.disputes)

    def contradicts(self, b: int, tree: Tree) -> bool:
        """Whether statement b disputes a claim that the tree makes."""
        claims = [entry for entry in self.disputes if b in entry[:2] and not entry[2].is_detail]
        return not self._disputed_words(claims).isdisjoint(tree.words)

    def _disputed_words(self, found: list[tuple[int, int, Dispute]]) -> frozenset[Word]:
        return frozenset(
            self.trees[tree].words[i]
            for a, b, dispute in found
            for tree, side in ((a, dispute.one), (b, dispute.other))
            for i in side
        )

    def conflicts(self) -> list[Conflict]:
        """One conflict for each disputed point, however many inputs take a side."""
        merged: list[tuple[str, set[Span]]] = []
        for a, b, dispute in self.disputes:
            spans = {self._span(a, dispute.one), self._span(b, dispute.other)}
            for earlier in [entry for entry in merged if entry[0] == dispute.kind and entry[1] & spans]:
                merged.remove(earlier)
                spans |= earlier[1]
            merged.append((dispute.kind, spans))
        return [
            Conflict(kind, tuple(sorted(spans, key=lambda s: (s.source, s.start)))) for kind, spans in merged
        ]

    def _span(self, a: int, side: range) -> Span:
        words = self.trees[a].words
        return Span(self.sources[a], words[side[0]].start, words[side[-1]].end)

    def covered_by(self, tree: Tree) -> frozenset[Word]:
        """The input words that the tree says, itself or through an equivalent."""
        covered = set(tree.words)
        for statement in self.trees:
            if not covered.issuperset(statement.words):
                said = Alignment(statement, tree).echoed
                # A function word goes with the content word that it serves.
                for i in reversed(statement.top_down):
                    inner = [k for k in statement.phrases[i] if is_content(statement.words[k])]
                    if not is_content(statement.words[i]) and set(inner or [statement.heads[i]]) <= said:
                        said.add(i)
                covered.update(statement.words[i] for i in said if statement.words[i] not in self.disputed)
        return frozenset(covered)
