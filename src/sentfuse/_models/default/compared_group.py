"""A group's statements, with what they share and dispute."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np

from sentfuse._compare.comparer import compare
from sentfuse._compare.comparison import Disagreement
from sentfuse._compare.repetition import Records
from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.editor.editing import Editing
from sentfuse._results.fusion import Conflict, Span
from sentfuse._text.content import is_content
from sentfuse._text.quantities import is_figure
from sentfuse._text.sentence import Sentence, Word
from sentfuse._text.statements import statements
from sentfuse._text.tree import Tree

# Each comparison costs two passes of the encoder. In a large group, only the most typical statements are
# compared with all the others, and each of the rest with the one that is nearest in its words.
_MOST_PAIRS, _FEWEST_ANCHORS = 36, 2
_FAR_LONGER = 1.5
# From this chance that two statements differ, neither's version of a slot may pass for agreed.
_DOUBT = 0.2
# In a statement this short, no exchanged word is a small detail.
_SHORT = 15


class ComparedGroup:
    def __init__(self, sentences: Sequence[Sentence], trees: Sequence[Tree] = ()) -> None:
        self.sentences = sentences
        self.trees = list(trees) or [tree for sentence in sentences for tree in statements(sentence)]
        self.sources = [tree.words[tree.root].source for tree in self.trees]
        self._stems = [{word.stem for word in tree.words if is_content(word)} for tree in self.trees]
        self._records = Records(self.trees)
        self._others: dict[int, list[int]] = {}
        self._alignments: dict[tuple[int, int], Alignment] = {}
        self._editings: dict[tuple[int, int], Editing] = {}

    def alignment(self, a: int, b: int) -> Alignment:
        if (a, b) not in self._alignments:
            one, other = self.trees[a], self.trees[b]
            if self._is_far_longer(a, b):
                made = Alignment(one, other, compare(one, other, one_way=True))
            elif a < b and not self._is_far_longer(b, a):
                made = Alignment(one, other)
            else:
                made = self.alignment(b, a).flipped()
            self._alignments[a, b] = made
        return self._alignments[a, b]

    def editing(self, a: int, b: int) -> Editing:
        if (a, b) not in self._editings:
            self._editings[a, b] = Editing(self.alignment(a, b), one_way=self._is_far_longer(b, a))
        return self._editings[a, b]

    def _is_far_longer(self, a: int, b: int) -> bool:
        """Then most of it is new, and among several inputs a second pass seldom changes a vote."""
        return len(self.sentences) > 2 and len(self.trees[a]) >= _FAR_LONGER * len(self.trees[b])

    def others(self, a: int) -> list[int]:
        """The statements of the other inputs. Of an input's records, only those that may be about this."""
        if a not in self._others:
            found, tree, may_overlap = [], self.trees[a], self._records.may_overlap
            for _, run in groupby(self._foreign(a), self.sources.__getitem__):
                theirs = {b: self.trees[b] for b in run}
                near = [b for b, t in theirs.items() if may_overlap(tree, t) and may_overlap(t, tree)]
                found += near or [self._nearest(a, theirs)]
            self._others[a] = found
        return self._others[a]

    def _foreign(self, a: int) -> list[int]:
        return [b for b, source in enumerate(self.sources) if source != self.sources[a]]

    def _nearest(self, a: int, among: Iterable[int]) -> int:
        own = self._stems[a]
        return max(among, key=lambda b: len(own & self._stems[b]) / (len(own | self._stems[b]) + 1))

    @cached_property
    def anchors(self) -> list[int]:
        """The statements whose content words the others hold most often."""
        counts = Counter(stem for own in self._stems for stem in own)
        typicality = [sum(counts[stem] - 1 for stem in own) / np.sqrt(len(own) + 1) for own in self._stems]
        ranked = sorted(range(len(self.trees)), key=lambda a: -typicality[a])
        return sorted(ranked[: max(_FEWEST_ANCHORS, _MOST_PAIRS // len(ranked))])

    @cached_property
    def _pairs(self) -> list[tuple[int, int]]:
        pairs = [(a, b) for a in self.anchors for b in self.others(a)]
        for a, tree in enumerate(self.trees):
            near = [b for b in self._foreign(a) if self._records.may_overlap(tree, self.trees[b])]
            pairs += [(a, self._nearest(a, near))] if near else []
        return sorted({(min(pair), max(pair)) for pair in pairs})

    @cached_property
    def _both_ways(self) -> list[tuple[int, int]]:
        return [way for pair in self._pairs for way in (pair, (pair[1], pair[0]))]

    @cached_property
    def support(self) -> dict[Word, tuple[int, ...]]:
        """The inputs that say each word, in any wording."""
        found = {word: {word.source} for tree in self.trees for word in tree.words}
        for a, b in self._both_ways:
            for i in self.alignment(a, b).echoed:
                found[self.trees[a].words[i]].add(self.sources[b])
        return {word: tuple(sorted(sources)) for word, sources in found.items()}

    def is_agreed(self, word: Word) -> bool:
        return 2 * len(self.support.get(word, ())) > len(self.sentences)

    @cached_property
    def disagreements(self) -> list[tuple[int, int, Disagreement]]:
        return [
            (a, b, found) for a, b in self._pairs for found in self.alignment(a, b).comparison.disagreements
        ]

    @cached_property
    def contested(self) -> frozenset[Word]:
        """Words that most inputs lack, and in whose place another input has something else."""
        words: set[Word] = set()
        for a, b in self._both_ways:
            alignment = self.alignment(a, b)
            comparison = alignment.comparison
            places = {i for found in comparison.disagreements for i in found.one}
            if comparison.relation == "distinct":
                places |= alignment.unsaid
            elif comparison.relations["conflict"] + comparison.relations["distinct"] >= _DOUBT:
                places.update(i for link in comparison.links if link.kind == "different" for i in link.one)
            if max(len(alignment.one), len(alignment.other)) <= _SHORT:
                places.update(_exchanged(alignment, self.alignment(b, a)))
            words.update(self.trees[a].words[i] for i in places)
        if any(found.kind == "number" for _, _, found in self.disagreements):
            # A third version may be worded too differently to be seen as a rival.
            words.update(word for word in self.support if is_figure(word) and not self.is_agreed(word))
        return frozenset(word for word in words if not self._outvotes(word))

    def _outvotes(self, word: Word) -> bool:
        return (
            len(self.sentences) > 2 and self.is_agreed(word) and len(self.support[word]) < len(self.sentences)
        )

    def conflicts(self) -> list[Conflict]:
        """One conflict for each disputed point, however many inputs take a side."""
        merged: list[tuple[str, set[Span]]] = []
        for a, b, found in self.disagreements:
            spans = {self._span(a, found.one), self._span(b, found.other)}
            for earlier in [entry for entry in merged if entry[0] == found.kind and entry[1] & spans]:
                merged.remove(earlier)
                spans |= earlier[1]
            merged.append((found.kind, spans))
        return [
            Conflict(kind, tuple(sorted(spans, key=lambda s: (s.source, s.start)))) for kind, spans in merged
        ]

    def _span(self, a: int, side: range) -> Span:
        words = [word for i in side if (word := self.trees[a].words[i]).source >= 0] or self.trees[a].words
        return Span(self.sources[a], words[0].start, words[-1].end)


def _exchanged(alignment: Alignment, back: Alignment) -> list[int]:
    """The words whose partner neither says them nor is said by them."""
    return [
        i
        for i, j in alignment.forward.items()
        if i not in alignment.echoed and j not in back.echoed
        if is_content(alignment.one.words[i]) or (i in alignment.unsaid and j in back.unsaid)
    ]
