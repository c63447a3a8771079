"""The union of any number of statements, built up a pair at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.claims import main_verb
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.ranking import RankedCandidates, rank_unions
from sentfuse._models.default.union.candidates import Merge, merges
from sentfuse._models.default.union.joining import join
from sentfuse._text.content import is_content, weight
from sentfuse._text.scope import scopes
from sentfuse._text.tree import Tree

# Past this many words a clause is too heavy to take another statement.
_LONGEST_CLAUSE = 110
_PARTNERS_TRIED = 2


@dataclass(frozen=True, slots=True)
class Union:
    tree: Tree
    score: float | None
    is_join: bool


def fold(
    forests: Mapping[str, Forest], trees: Sequence[Tree]
) -> tuple[list[Union], RankedCandidates[Merge] | None]:
    """The best union, then those that differ in the last merge, with that merge's ranking."""
    pending = sorted(trees, key=lambda tree: -tree.length)
    parts = [pending.pop(_next(pending, []) if len(trees) > 2 else 0)]
    contradicts = False
    unions, ranking = [Union(parts[0], None, is_join=False)], None
    while pending:
        tree = pending.pop(_next(pending, parts))
        at, ranking = _best_partner(forests, parts, tree)
        if ranking is None:
            parts.append(tree)
            unions = [Union(join(parts, apart=True), None, is_join=True)] if not pending else []
            continue
        outcomes = [
            (parts[:at] + [part for part in (m.woven, m.beside) if part] + parts[at + 1 :], m.contradicts)
            for m in (ranking.items if not pending else ranking.items[:1])
        ]
        if not pending:
            unions = [
                Union(join(kept, apart=contradicts or is_at_odds), float(score), is_join=len(kept) > 1)
                for (kept, is_at_odds), score in zip(outcomes, ranking.scores, strict=True)
            ]
        parts, contradicts = outcomes[0][0], contradicts or outcomes[0][1]
    return unions, ranking


def _next(pending: list[Tree], parts: list[Tree]) -> int:
    """The most overlapping statement, but plain ones first: a source in the base bars many grafts."""

    def promise(i: int) -> tuple[bool, float]:
        tree = pending[i]
        is_plain = not scopes(tree)[main_verb(tree)].reported
        return is_plain, max((_overlap(tree, part) for part in parts), default=0.0)

    return max(range(len(pending)), key=promise)


def _best_partner(
    forests: Mapping[str, Forest], parts: list[Tree], tree: Tree
) -> tuple[int, RankedCandidates[Merge] | None]:
    open_parts = [
        at for at, part in enumerate(parts) if part.length <= _LONGEST_CLAUSE or _overlap(tree, part) > 0.9
    ]
    tried: list[tuple[int, RankedCandidates[Merge] | None]] = []
    for at in sorted(open_parts, key=lambda at: -_overlap(tree, parts[at]))[:_PARTNERS_TRIED]:
        ranking = rank_unions(forests, merges(_aligned(tree, parts[at])))
        if ranking.items[0].beside is None:
            return at, ranking
        tried.append((at, ranking))
    return tried[0] if tried else (0, None)


def _aligned(one: Tree, other: Tree) -> Alignment:
    """In the order in which the group has compared them, so that the comparison is not made again."""
    first, second = sorted((one, other), key=lambda tree: tree.words[tree.root].source)
    return Alignment(first, second)


def _overlap(tree: Tree, part: Tree) -> float:
    """The share of the tree's content that the part has."""
    stems = {word.stem for word in part.words}
    content = [word for word in tree.words if is_content(word)]
    return sum(weight(word) for word in content if word.stem in stems) / (sum(map(weight, content)) + 1e-9)
