"""Finding the passages that could bear a claim out. Shared words propose them, and the comparer decides."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from sentfuse._check.claims import first_loose_pronoun, tree_of
from sentfuse._documents.blocks import Kind
from sentfuse._documents.passages import Passage
from sentfuse._results.fusion import Span
from sentfuse._text.analysis import stem
from sentfuse._text.lexicon import derivations, synonyms
from sentfuse._text.sentence import Word
from sentfuse._text.similarity import plain_words, term, vector
from sentfuse._text.tree import Tree

_CANDIDATES = 24
_NEIGHBOURS = 6
_COMMON_SENSES = 2
_WORTH_OF_A_SYNONYM = 0.5
_WORTH_OF_CONTEXT, _WORTH_OF_A_LEAD_IN = 0.3, 0.9
_LONGEST_CHAIN = 2


@dataclass(eq=False)
class Evidence:
    """A passage of document `source`. It is parsed only if a claim leads to it."""

    number: int
    source: int
    passage: Passage
    previous: Evidence | None
    heading: Evidence | None
    heads_a_list: bool = False

    @property
    def lead_ins(self) -> list[Evidence]:
        """What a row or an item is read with, outermost first: "2.8.0" and "Removed" in a changelog."""
        if not self.heading or self.passage.kind not in (Kind.TABLE_ROW, Kind.LIST_ITEM, Kind.STEP):
            return []
        outer = None if self.passage.kind is Kind.TABLE_ROW else self.heading.heading
        return [outer, self.heading] if outer else [self.heading]

    @cached_property
    def tree(self) -> Tree:
        return tree_of(self.passage)

    @cached_property
    def words(self) -> list[str]:
        return plain_words(self.passage.text)

    @property
    def span(self) -> Span:
        return Span(self.source, self.passage.start, self.passage.end)

    def span_of(self, words: range) -> Span:
        first, last = self.tree.words[words[0]], self.tree.words[words[-1]]
        return Span(self.source, self.passage.start + first.start, self.passage.start + last.end)

    def in_context(self) -> list[Evidence]:
        """It, after what it leans on: its lead-ins, and the sentences that a pronoun refers to."""
        chain = [self]
        while len(chain) <= _LONGEST_CHAIN and chain[0].previous:
            if first_loose_pronoun(chain[0].tree) is None:
                break
            chain.insert(0, chain[0].previous)
        return sorted({*self.lead_ins, *chain}, key=lambda found: found.number)


def label(lead_in: Passage) -> tuple[str, ...]:
    """What "Removed" and "removed:" have in common."""
    return tuple(term(word)[0] for word in plain_words(lead_in.text))


@dataclass(frozen=True, slots=True)
class Matches:
    """The best passages for some words, best first. `shares` has a row each, and a column a term."""

    passages: list[Evidence]
    shares: np.ndarray
    """The part of the words' whole weight that the passage holds through that term."""

    def covering(self, least_gain: float = -math.inf) -> list[Evidence]:
        """The passages in the order in which each adds most to those before it, until one adds too little."""
        order, covered = [0], self.shares[0]
        while len(order) < len(self.passages):
            gains = np.maximum(self.shares - covered, 0).sum(axis=1)
            gains[order] = -1
            if gains.max() <= least_gain:
                break
            order.append(int(gains.argmax()))
            covered = np.maximum(covered, self.shares[order[-1]])
        return [self.passages[i] for i in order]


class Index:
    """Every passage of the documents, by its terms."""

    def __init__(self, by_document: Iterable[Sequence[Passage]]) -> None:
        self.passages: list[Evidence] = []
        holders: dict[str, list[int]] = defaultdict(list)
        for source, passages in enumerate(by_document):
            known: dict[Passage, Evidence] = {}
            for passage in passages:
                previous = self.passages[-1] if known else None
                heading = known.get(passage.headings[-1]) if passage.headings else None
                known[passage] = Evidence(len(self.passages), source, passage, previous, heading)
                for name in vector(plain_words(passage.text)):
                    holders[name].append(len(self.passages))
                self.passages.append(known[passage])
                for lead_in in known[passage].lead_ins:
                    lead_in.heads_a_list = True
        self._holders = {name: np.array(numbers) for name, numbers in holders.items()}
        self._previous = np.array([(found.previous or found).number for found in self.passages])
        self._headings = np.array([(found.heading or found).number for found in self.passages])
        self._list_labels = {label(found.passage) for found in self.passages if found.heads_a_list}
        self._lead_ins = np.array(
            [[other.number for other in [*found.lead_ins, found, found][:2]] for found in self.passages]
        )

    def has_a_list_under(self, lead_in: Passage) -> bool:
        return label(lead_in) in self._list_labels

    def holds_term(self, name: str) -> bool:
        return name in self._holders

    def holds(self, word: Word) -> bool:
        """Whether any passage has the word, in any form."""
        return stem(word.lemma) in self._holders or all(
            name in self._holders for name in vector(plain_words(word.text))
        )

    def around(self, found: Evidence) -> list[Evidence]:
        """It and its neighbours, nearest first, and of two the earlier."""
        near = self.passages[max(0, found.number - _NEIGHBOURS) : found.number + _NEIGHBOURS + 1]
        return sorted(near, key=lambda other: abs(other.number - found.number))

    def stand_together(self, one: Word, other: Word) -> bool:
        """Whether a passage has the two words side by side, as in a full name."""
        first, second = (self._holders.get(term(word.norm)[0], np.empty(0)) for word in (one, other))
        both = np.intersect1d(first, second)
        return any(
            {one.norm, other.norm} == set(pair)
            for n in both[:_CANDIDATES]
            for pair in pairwise(self.passages[int(n)].words)
        )

    def matches(self, words: Sequence[Word]) -> Matches:
        wanted = {name: word for word in words for name in plain_words(word.text) if term(name)[1]}
        weights = np.array([self._weight(name) for name in wanted])
        weights /= weights.sum() or 1
        totals = np.zeros(len(self.passages))
        forms = [self._forms(name, word) for name, word in wanted.items()]
        for weight, worths in zip(weights, forms, strict=True):
            totals += weight * self._presence(worths)
        best = np.argsort(-totals, kind="stable")[:_CANDIDATES]
        shares = np.array([self._presence(worths)[best] for worths in forms]).reshape(-1, len(best))
        return Matches([self.passages[i] for i in best], shares.T * weights)

    def _weight(self, word: str) -> float:
        """A word that is rare in English and in these documents tells most."""
        name, rarity = term(word)
        return rarity * math.log(2 + len(self.passages) / max(len(self._holders.get(name, ())), 1))

    def _forms(self, name: str, word: Word) -> dict[str, float]:
        related: frozenset[str] = frozenset()
        if name == word.norm and word.pos != "PROPN":
            related = synonyms(word.lemma, word.pos, _COMMON_SENSES) | derivations(word.lemma, _COMMON_SENSES)
            related |= {word.lemma}
        return dict.fromkeys(map(stem, related), _WORTH_OF_A_SYNONYM) | {term(name)[0]: 1.0}

    def _presence(self, worths: dict[str, float]) -> np.ndarray:
        """For each passage, how well it has a term. The sentence before it and its heading count a little."""
        own = np.zeros(len(self.passages))
        for name in sorted(worths.keys() & self._holders.keys(), key=worths.__getitem__):
            own[self._holders[name]] = worths[name]
        near = _WORTH_OF_CONTEXT * np.maximum(own[self._previous], own[self._headings])
        return np.asarray(np.max([own, near, _WORTH_OF_A_LEAD_IN * own[self._lead_ins].max(axis=1)], axis=0))
