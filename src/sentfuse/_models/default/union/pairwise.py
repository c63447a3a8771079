"""The union of any number of statements, built up a pair at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sentfuse._compare.repetition import Records, without_endless_copies
from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.claims import main_verb, predicate
from sentfuse._models.default.editor.editing import Editing
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.ranking import RankedCandidates, rank_unions
from sentfuse._models.default.shortening.clauses import LONGEST_EDITED
from sentfuse._models.default.union.candidates import Merge, merges, sequels
from sentfuse._models.default.union.joining import in_reading_order, join
from sentfuse._text.content import weight
from sentfuse._text.scope import scopes
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree

# Past this many words a clause is too heavy to take more than a near copy.
_LONGEST_CLAUSE, _NEAR_COPY = 50, 0.7
_PARTNERS_TRIED = 2
_MOST_TRIMMED = 10


@dataclass(frozen=True, slots=True)
class Union:
    tree: Tree
    score: float | None
    is_join: bool


def merge_all(
    forests: Mapping[str, Forest], trees: Sequence[Tree], support: Mapping[Word, Sequence[int]]
) -> tuple[list[Union], RankedCandidates[Merge] | None]:
    """The best union, then those that differ in the last merge, with that merge's ranking."""
    pending, records = _Pending(without_endless_copies(trees)), Records(trees)
    parts = [pending.take([], plain_first=len(trees) > 2)]
    contradicts = False
    named: frozenset[Word] = frozenset()
    unions, ranking = [Union(parts[0], None, is_join=False)], None
    while pending:
        tree = pending.take(parts)
        at, ranking = _best_partner(forests, parts, tree, records, is_alone=len(trees) == 2)
        if ranking is None:
            parts.append(tree)
            unions = [] if pending else [Union(join(parts, apart=True, named=named), None, is_join=True)]
            continue
        outcomes = [
            [*parts[:at], *filter(None, (m.woven, m.beside)), *parts[at + 1 :]] for m in ranking.items
        ]
        named |= ranking.items[0].named
        if not pending:
            unions = [
                Union(join(kept, apart=contradicts or merge.contradicts, named=named), score, len(kept) > 1)
                for kept, merge, score in zip(outcomes, ranking.items, ranking.scores.tolist(), strict=True)
            ]
        parts, contradicts = outcomes[0], contradicts or ranking.items[0].contradicts
    if len(trees) > 2 and 1 < len(parts) <= _MOST_TRIMMED:
        told = _told_once(forests, parts, support, named)
        unions.insert(0, Union(join(told, apart=contradicts, named=named), unions[0].score, is_join=True))
    return unions, ranking


def _told_once(
    forests: Mapping[str, Forest],
    parts: list[Tree],
    support: Mapping[Word, Sequence[int]],
    named: frozenset[Word],
) -> list[Tree]:
    """The claim that most inputs make comes first, and each later one drops what has been said by then."""
    parts = sorted(parts, key=lambda part: -len(support.get(part.words[predicate(part)], ())))
    first, *rest = in_reading_order(parts, named)
    told = [first]
    for part in rest:
        alignment = Alignment(part, join(told, named=named))
        if alignment.comparison.relation == "overlap" and len(part) <= LONGEST_EDITED:
            ranking = rank_unions(forests, Editing(alignment), sequels(alignment), is_alone=False)
            part = ranking.items[0].beside or part
        told.append(part)
    return told


class _Pending:
    """The statements still to merge. Each is measured against a part once, or the cost would be cubic."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self._overlaps = dict.fromkeys(sorted(trees, key=lambda tree: -tree.length), 0.0)
        self._plain = {tree for tree in trees if not scopes(tree)[main_verb(tree)].reported}
        self._measured: set[Tree] = set()

    def __bool__(self) -> bool:
        return bool(self._overlaps)

    def take(self, parts: list[Tree], *, plain_first: bool = True) -> Tree:
        """The most overlapping statement, but plain ones first: a source in the base bars many grafts."""
        for part in set(parts) - self._measured:
            self._overlaps = {tree: max(most, _overlap(tree, part)) for tree, most in self._overlaps.items()}
        self._measured = set(parts)
        best = max(
            self._overlaps, key=lambda tree: (plain_first and tree in self._plain, self._overlaps[tree])
        )
        del self._overlaps[best]
        return best


def _best_partner(
    forests: Mapping[str, Forest], parts: list[Tree], tree: Tree, records: Records, *, is_alone: bool
) -> tuple[int, RankedCandidates[Merge] | None]:
    overlaps = {
        at: _overlap(tree, part)
        for at, part in enumerate(parts)
        if max(len(part), len(tree)) <= LONGEST_EDITED and records.may_overlap(tree, part)
    }
    open_parts = [
        at for at in overlaps if is_alone or parts[at].length <= _LONGEST_CLAUSE or overlaps[at] > _NEAR_COPY
    ]
    tried: list[tuple[int, RankedCandidates[Merge] | None]] = []
    for at in sorted(open_parts, key=lambda at: -overlaps[at])[:_PARTNERS_TRIED]:
        editing = Editing(_aligned(tree, parts[at]))
        ranking = rank_unions(forests, editing, merges(editing), is_alone=is_alone)
        if ranking.items[0].beside is None:
            return at, ranking
        tried.append((at, ranking))
    return tried[0] if tried else (0, None)


def _aligned(one: Tree, other: Tree) -> Alignment:
    """In the order in which the group has compared them, so that the comparison is not made again."""
    first, second = sorted((one, other), key=_place)
    return Alignment(first, second)


def _place(tree: Tree) -> tuple[int, int]:
    return tree.words[tree.root].source, tree.words[tree.root].index


def _overlap(tree: Tree, part: Tree) -> float:
    """The share of the tree's content that the part has."""
    weights, stems = _weights(tree), _weights(part)
    return sum(size for stem, size in weights.items() if stem in stems) / (sum(weights.values()) + 1e-9)


@lru_cache(maxsize=2048)
def _weights(tree: Tree) -> dict[str, float]:
    weights: dict[str, float] = {}
    for word in tree.words:
        weights[word.stem] = weights.get(word.stem, 0.0) + weight(word)
    return weights
