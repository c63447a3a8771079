"""The best ways to shorten a statement, found by the decoder."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from sentfuse._decode.problem import Problem
from sentfuse._decode.solve import solve
from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.optional import cuts
from sentfuse._models.keep import Occurrence, holds
from sentfuse._models.options import Decoder, Options
from sentfuse._text.cutting import cut
from sentfuse._text.pronouns import antecedent, pronouns
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree

_OPENING = frozenset(["IN", "DT", "CC", "TO", "PRP$", "POS"])
_CLAUSE_STARTS = frozenset(["IN", "VBD", "VBZ", "VBP", "MD"])
_NOT_CONTINUING = _CLAUSE_STARTS | {".", "CC", "TO"}


@dataclass(frozen=True, slots=True)
class Demands:
    """What the user's limits ask of every candidate."""

    min_words: int = 0
    max_words: int | None = None
    phrases: Sequence[Sequence[Occurrence]] = ()

    @classmethod
    def of(cls, options: Options, phrases: Sequence[Sequence[Occurrence]]) -> "Demands":
        return cls(options.min_words or 0, options.max_words, tuple(phrases))

    def are_met(self, tree: Tree) -> bool:
        fits = self.min_words <= tree.length <= (self.max_words or tree.length)
        return fits and all(holds(tree.words, occurrences) for occurrences in self.phrases)

    def positions(self, tree: Tree) -> list[int] | None:
        """Where the phrases to keep stand in the tree, or None if one does not."""
        norms = [word.norm for word in tree.words]
        kept: list[int] = []
        for occurrences in self.phrases:
            runs = [[word.norm for word in occurrence] for occurrence in occurrences]
            places = (
                range(i, i + len(r)) for r in runs for i in range(len(norms)) if norms[i : i + len(r)] == r
            )
            if (place := next(places, None)) is None:
                return None
            kept += place
        return kept


@dataclass(slots=True)
class Pruner:
    decoder: Decoder
    demands: Demands = field(default_factory=Demands)
    seconds: float = 0.0

    def prune(
        self, tree: Tree, gains: Mapping[Word, float], k: int, level: Cut, banned: Collection[Word] = ()
    ) -> list[Tree]:
        """Up to k shortenings with the highest total gain. None holds a banned word."""
        wanted = self.demands.positions(tree)
        if wanted is None:
            return []
        forbidden = [i for i, word in enumerate(tree.words) if word in banned]
        owners = _owners(tree, level, forbidden)
        units = sorted(set(owners))
        node = {unit: n for n, unit in enumerate(units)}
        scores = np.zeros(len(units))
        lengths = np.zeros(len(units), np.int64)
        for word, owner in zip(tree.words, owners, strict=True):
            if not word.is_punct:
                scores[node[owner]] += gains.get(word, 0.0)
                lengths[node[owner]] += word.length
        arcs = np.where(np.tri(len(units) + 1, dtype=bool), -np.inf, 0.0)
        arcs[-1, :-1] = 0.0
        arcs[:, [node[owners[i]] for i in forbidden]] = -np.inf
        needs = [(unit, owners[_parent(tree, unit)]) for unit in units if unit != tree.root]
        needs += [
            (owners[p], owners[noun]) for p in pronouns(tree) if (noun := antecedent(tree, p)) is not None
        ]
        problem = Problem(
            scores,
            arcs,
            required=[[node[owners[i]]] for i in [tree.root, *wanted] if not tree.words[i].is_punct],
            implications=[(node[unit], [node[needed]]) for unit, needed in needs if unit != needed],
            lengths=lengths,
            min_length=max(0, self.demands.min_words - _uncounted(tree)),
            max_length=self.demands.max_words,
        )
        started = time.perf_counter()
        paths = solve(problem, self.decoder, k, compiled=False).paths
        self.seconds += time.perf_counter() - started
        chosen = [{units[n] for n in path.nodes} for path in paths]
        shortened = [
            tree if len(kept) == len(units) else cut(tree, [i for i, o in enumerate(owners) if o in kept])
            for kept in chosen
        ]
        return [short for short in shortened if self.demands.are_met(short) and is_seamless(short, tree)]


def is_seamless(short: Tree, tree: Tree) -> bool:
    """Whether each cut left words that can meet. This catches cuts that a wrong parse allowed."""
    kept = [tree.position[word] for word in short.words if not word.is_punct and word in tree.position]
    for left, right in zip(kept, [*kept[1:], len(tree)], strict=True):
        if all(word.is_punct for word in tree.words[left + 1 : right]):
            continue
        word, following = tree.words[left], tree.words[right].tag if right < len(tree) else "."
        is_open = word.tag in _OPENING or (word.pos == "AUX" and following in (".", "CC"))
        if (
            is_open
            and following in _NOT_CONTINUING
            and not (word.tag == "CC" and following in _CLAUSE_STARTS)
        ):
            return False
    return articles_fit(short)


def articles_fit(tree: Tree) -> bool:
    """No word may change, so "an old car" cannot lose "old"."""
    for article, word in zip(tree.words, tree.words[1:], strict=False):
        is_moved = (article.source, article.index + 1) != (word.source, word.index)
        is_article = article.norm in ("a", "an") and article.pos == "DET"
        if is_article and is_moved and (word.is_punct or _opens_with_vowel(word) != (article.norm == "an")):
            return False
    return True


def _opens_with_vowel(word: Word) -> bool:
    norm = word.norm.lstrip("$£€¥₹") or word.norm
    if word.text[:2].isupper() and len(word.text.replace(".", "")) <= 4:
        return norm[0] in "aefhilmnorsx"
    if norm[0].isdigit():
        return norm[0] == "8" or (norm[:2] in ("11", "18") and not norm[2:3].isdigit())
    if norm.startswith(("uni", "use", "usu", "uti", "eu", "one", "once", "uk", "ura")):
        return norm.startswith(("unid", "unin", "unim"))
    return norm[0] in "aeiou" or norm.startswith(("hour", "honest", "honor", "honour", "heir"))


def _uncounted(tree: Tree) -> int:
    """Free-standing dashes, which count as words but belong to no unit."""
    return sum(word.length for word in tree.words if word.is_punct)


def _parent(tree: Tree, unit: int) -> int:
    """The word that a phrase cannot do without. Later members of a series need only the first."""
    head = tree.heads[unit]
    while tree.deps[unit] == "conj" and tree.deps[head] == "conj":
        head = tree.heads[head]
    return head


def _owners(tree: Tree, level: Cut, forbidden: list[int]) -> list[int]:
    """For each word, the head of the smallest phrase that it can go with."""
    allowed = cuts(tree)
    disputed = {k for i in forbidden for k in [i, *tree.ancestors(i)]}
    owners = [tree.root] * len(tree)
    for i in tree.top_down[1:]:
        is_optional = allowed[i] >= (Cut.LOOSE if i in disputed else level)
        owners[i] = i if is_optional else owners[tree.heads[i]]
    for i, dep in enumerate(tree.deps):
        joined = (
            next((k for k in tree.dependents(tree.heads[i], ["conj"]) if k > i), None)
            if dep == "cc"
            else None
        )
        if joined is not None:
            for k in tree.phrases[i]:
                owners[k] = owners[joined]
    return owners
