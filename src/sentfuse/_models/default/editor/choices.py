"""What the editor can point at, and what the parse and the comparer say of each choice and each step."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.comparison import RELATIONS, Comparison
from sentfuse._text.content import weight
from sentfuse._text.scope import scopes
from sentfuse._text.tree import Tree

GLUE = ("", ",", ".", ";", "and", "or", "but", "which", "who", "whose")
"""The first choices. The empty one starts and ends a text. The statements' words follow them."""
END = 0
LABELS = 2048
IS_WORD, WEIGHT, NEW, NEWS, IS_MARK = 0, 1, 2, 3, 9
"""Columns of the cues."""
_LINKED = 0.5

Floats = NDArray[np.float32]


class Choices(NamedTuple):
    """Each array has a row for each choice."""

    labels: NDArray[np.int64]
    """Hashes of tags and relations."""
    cues: Floats
    steps: Floats
    """For each choice and each other one, how the second would stand after the first."""
    links: Floats
    surroundings: Floats
    """For each choice, several sets of others, whose being written or not bears on it."""


class _Phrases(NamedTuple):
    """Matrices that lead from each word to others of its statement."""

    head: Floats
    above: Floats
    """The word and its ancestors."""
    opened: Floats
    """The head of the largest phrase that starts at the word."""
    closing: Floats
    """The heads of all phrases that end at the word."""
    closed: Floats
    """The head of the largest of them."""


def choices(one: Tree, other: Tree, comparison: Comparison) -> Choices:
    trees = (one, other)
    size = len(GLUE) + len(one) + len(other)
    first, second = len(GLUE), len(GLUE) + len(one)
    links = np.zeros((size, size), np.float32)
    links[first:second, second:] = comparison.affinity
    links += links.T
    phrases = _Phrases(*map(_both, *map(_phrases, trees)))
    later = _both(*(np.triu(np.ones((len(tree),) * 2, np.float32), 1) for tree in trees))
    following = _both(*(np.eye(len(tree), k=1, dtype=np.float32) for tree in trees))
    cues = np.vstack([_cues(one, other, comparison), _cues(other, one, comparison.flipped())])
    cues = np.pad(cues, ((len(GLUE), 0), (0, 0)))
    names = [[f"glue {text}"] * 5 for text in GLUE] + [row for tree in trees for row in _labels(tree)]
    surroundings = [
        np.eye(size, dtype=np.float32),
        following,
        following.T,
        phrases.head,
        phrases.opened @ phrases.head,
        phrases.opened @ phrases.above.T,
        later,
        later.T,
    ]
    return Choices(
        np.array([[crc32(f"{k} {name}".encode()) % LABELS for k, name in enumerate(row)] for row in names]),
        cues,
        _steps(phrases, links, following, later, cues),
        links,
        np.stack(surroundings),
    )


def _both(one: Floats, other: Floats) -> Floats:
    """A matrix over all the choices, from one for each statement."""
    second = len(GLUE) + len(one)
    whole = np.zeros((second + len(other),) * 2, np.float32)
    whole[len(GLUE) : second, len(GLUE) : second], whole[second:, second:] = one, other
    return whole


def _edges(tree: Tree, i: int, side: int) -> list[int]:
    """The heads of the phrases that start (side 0) or end (side 1) at the word, smallest first."""
    return [i, *(k for k in tree.ancestors(i) if tree.span(k)[side] == i)]


def _phrases(tree: Tree) -> _Phrases:
    found = _Phrases(*np.zeros((5, len(tree), len(tree)), np.float32))
    for i, head in enumerate(tree.heads):
        found.head[i, head] = head >= 0
        found.above[i, [i, *tree.ancestors(i)]] = 1
        found.opened[i, _edges(tree, i, 0)[-1]] = 1
        found.closing[i, ending := _edges(tree, i, 1)] = 1
        found.closed[i, ending[-1]] = 1
    return found


def _labels(tree: Tree) -> list[Sequence[str]]:
    return [
        (word.tag, tree.deps[i], word.entity, *(tree.deps[_edges(tree, i, side)[-1]] for side in (0, 1)))
        for i, word in enumerate(tree.words)
    ]


def _cues(tree: Tree, other: Tree, comparison: Comparison) -> Floats:
    stems = {word.stem for word in other.words}
    whole = (
        np.log(len(tree) / len(other)),
        np.log(len(tree)) - 3,
        *comparison.entails,
        tree.is_clause(tree.root),
        *(comparison.relation == relation for relation in RELATIONS),
    )
    rows = [
        (
            1,
            weight(word),
            new,
            new * weight(word),
            comparison.affinity[i].max(),
            word.stem in stems,
            i == 0,
            i == len(tree) - 1,
            i / len(tree),
            word.is_punct,
            tree.quoted[i],
            tree.bracketed[i],
            scope.negated,
            scope.hedged,
            scope.conditional,
            scope.reported,
            bool(scope.embedding),
            np.log1p(len(tree.phrases[i])),
            *whole,
        )
        for i, (word, new, scope) in enumerate(zip(tree.words, comparison.new[0], scopes(tree), strict=True))
    ]
    return np.array(rows, np.float32)


def _steps(phrases: _Phrases, links: Floats, following: Floats, later: Floats, cues: Floats) -> Floats:
    alike = links + np.diag(cues[:, IS_WORD])
    attached = phrases.opened @ phrases.head
    left_open = phrases.closed @ phrases.head
    words_between, news_between = (later * amount @ later for amount in (1 - cues[:, IS_MARK], cues[:, NEWS]))
    # Each word takes its place in the other statement from the last word that has a link.
    linked = np.where(links.max(axis=1) >= _LINKED, np.arange(len(links)), END)
    place = links[np.where(later.T + np.diag(cues[:, IS_WORD]), linked, END).max(axis=1)]
    steps = [
        following,
        later,
        later.T,
        later * (words_between == 0),
        np.log1p(words_between + words_between.T) / 2,
        np.log1p(news_between),
        links,
        links @ following,
        following @ links,
        np.minimum(place @ later, 1),
        np.minimum(place @ following, 1),
        alike @ phrases.head.T,
        phrases.head @ alike,
        phrases.above,
        phrases.above.T,
        alike @ attached.T,
        phrases.closing @ alike @ attached.T,
        phrases.above @ alike @ attached.T,
        left_open @ alike @ attached.T,
        following @ attached @ alike @ attached.T,
        following @ phrases.opened @ alike @ phrases.opened.T,
        phrases.closed @ alike @ phrases.closed.T @ following,
        left_open @ alike @ left_open.T @ following,
        left_open @ alike @ phrases.above.T,
    ]
    return np.stack(steps, axis=2).clip(max=3).astype(np.float32)
