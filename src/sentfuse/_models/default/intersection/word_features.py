"""Evidence that a word belongs in an intersection."""

from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.default.claims import main_verb
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.shortening.optional import cuts
from sentfuse._text.content import is_content, weight
from sentfuse._text.cutting import is_set_off
from sentfuse._text.quantities import is_time
from sentfuse._text.sentence import Word
from sentfuse._text.tree import VERBS, Tree

# Neighbouring codes behave alike, so that trees can split on them as numbers.
_POS = "PROPN NOUN NUM VERB ADJ ADV AUX PART ADP DET PRON CCONJ SCONJ".split()
_DEPS = (
    "ROOT nsubj nsubjpass aux auxpass neg dobj attr acomp xcomp prt oprd ccomp pcomp compound "
    "nummod amod poss case det agent prep pobj nmod quantmod acl relcl conj cc advcl mark advmod "
    "npadvmod appos"
).split()
_POS_CODES = {name: code for code, name in enumerate(_POS)}
_DEP_CODES = {name: code for code, name in enumerate(_DEPS)}

NAMES = (
    "support",
    "supporting inputs",
    "inputs with the stem",
    "inputs with the pair before",
    "inputs with the pair after",
    "closest words elsewhere",
    "support of the word before",
    "support of the word after",
    "support nearby",
    "support of the head",
    "support of the phrase",
    "support of the optional phrase",
    "support of the clause",
    "support before",
    "support after",
    "phrase length",
    "optional phrase length",
    "optional phrase relation",
    "optional phrase is set off",
    "optional phrase is fronted",
    "optional phrases above",
    "depth",
    "in the main clause",
    "part of speech",
    "part of speech before",
    "relation",
    "relation of the head",
    "rarity",
    "is a time",
    "is in an entity",
    "is quoted or bracketed",
    "position",
    "relative position",
    "statement length",
    "length against the mean",
    "length against the shortest",
    "support of the statement",
    "support against the best statement",
    "coverage of the others",
    "support of the main verb",
    "inputs",
)


def spoken(tree: Tree) -> list[Word]:
    return [word for word in tree.words if not word.is_punct]


def word_features(group: ComparedGroup) -> tuple[list[Word], NDArray[np.float32]]:
    """A row for each word of the group's anchors."""
    stems = Counter(stem for tree in group.trees for stem in {word.stem for word in tree.words})
    pairs = Counter(
        pair for tree in group.trees for pair in {(a.stem, b.stem) for a, b in pairwise(spoken(tree))}
    )
    best = max(_Shares(group, a).of(range(len(group.trees[a]))) for a in group.anchors)
    rows = [row for a in group.anchors for row in _rows(group, a, stems, pairs, best)]
    words = [word for a in group.anchors for word in spoken(group.trees[a])]
    return words, np.array(rows, np.float32).reshape(len(words), len(NAMES))


class _Shares:
    """The share of the other inputs that support each word of a statement."""

    def __init__(self, group: ComparedGroup, a: int) -> None:
        rest = max(len(group.sentences) - 1, 1)
        words = group.trees[a].words
        self.each = [(len(group.support[word]) - 1) / rest for word in words]
        weights = np.array([weight(word) for word in words])
        self._amounts = np.stack([weights, weights * self.each])

    def of(self, positions: range | list[int]) -> float:
        columns = slice(positions.start, positions.stop) if isinstance(positions, range) else positions
        total, shared = self._amounts[:, columns].sum(axis=1).tolist()
        return float(shared / total) if total else -1.0


def _rows(
    group: ComparedGroup, a: int, stems: Counter[str], pairs: Counter[tuple[str, str]], best: float
) -> list[tuple[float, ...]]:
    tree, shares = group.trees[a], _Shares(group, a)
    size, rest = len(tree), max(len(group.trees) - 1, 1)
    others = group.others(a)
    closest = np.zeros(size)
    for b in others:
        closest += (1 - group.alignment(a, b).new) / len(others)
    lengths = [other.length for other in group.trees]
    own, verb = shares.of(range(size)), main_verb(tree)
    statement = (
        tree.length,
        tree.length * len(lengths) / max(sum(lengths), 1),
        tree.length / max(min(lengths), 1),
        own,
        own - best,
        sum(_coverage(group, a, b) for b in others) / max(len(others), 1),
        shares.each[verb],
        len(group.sentences),
    )
    by_phrase = [shares.of(phrase) for phrase in tree.phrases]
    optional = cuts(tree)
    positions = [i for i, word in enumerate(tree.words) if not word.is_punct]
    rows: list[tuple[float, ...]] = []
    for before, i, after in zip([None, *positions], positions, [*positions[1:], None], strict=False):
        word, head, chain = tree.words[i], tree.heads[i], [i, *tree.ancestors(i)]
        units = [k for k in chain if optional[k]]
        unit = units[0] if units else tree.root
        clause = next((k for k in chain if tree.words[k].pos in VERBS and tree.children[k]), tree.root)
        rows.append(
            (
                shares.each[i],
                len(group.support[word]),
                (stems[word.stem] - 1) / rest,
                -1 if before is None else (pairs[tree.words[before].stem, word.stem] - 1) / rest,
                -1 if after is None else (pairs[word.stem, tree.words[after].stem] - 1) / rest,
                closest[i],
                -1 if before is None else shares.each[before],
                -1 if after is None else shares.each[after],
                shares.of(range(max(0, i - 3), min(size, i + 4))),
                -1 if head < 0 else shares.each[head],
                by_phrase[i],
                by_phrase[unit],
                by_phrase[clause],
                shares.of(range(i)),
                shares.of(range(i + 1, size)),
                len(tree.phrases[i]),
                len(tree.phrases[unit]),
                _DEP_CODES.get(tree.deps[unit], len(_DEPS)),
                is_set_off(tree, unit),
                unit < tree.heads[unit],
                len(units),
                len(chain),
                clause == verb,
                _POS_CODES.get(word.pos, len(_POS)),
                -1 if before is None else _POS_CODES.get(tree.words[before].pos, len(_POS)),
                _DEP_CODES.get(tree.deps[i], len(_DEPS)),
                -1 if head < 0 else _DEP_CODES.get(tree.deps[head], len(_DEPS)),
                weight(word),
                is_time(word),
                bool(word.entity),
                tree.quoted[i] + 2 * tree.bracketed[i],
                i,
                i / size,
                *statement,
            )
        )
    return rows


def _coverage(group: ComparedGroup, a: int, b: int) -> float:
    theirs = [j for j, word in enumerate(group.trees[b].words) if is_content(word)]
    return len(group.alignment(b, a).echoed.intersection(theirs)) / max(len(theirs), 1)
