"""Which words of a group the paper's model may use, and which may follow which."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.paper.support import NO_GROUP
from sentfuse._text.sentence import Word

_PAUSES = frozenset(",;:")
_STOPS = frozenset(".!?")

Phrase = Sequence[Sequence[Word]]
"""The places where a phrase to keep stands."""


@dataclass(frozen=True, slots=True)
class WordGraph:
    """Node i is `words[i]`, at `positions[i]` of the words given. The rest is as in the decoder's problem."""

    words: list[Word]
    positions: list[int]
    allowed: NDArray[np.bool_]
    groups: list[list[int]]
    required: list[list[int]]
    lengths: NDArray[np.int64]


def build_graph(words: Sequence[Word], groups: Sequence[int], phrases: Sequence[Phrase] = ()) -> WordGraph:
    """`groups` holds each word's support group, of which one word at most may be used."""
    kept = {word for phrase in phrases for place in phrase for word in place}
    # A kept phrase is sure to appear, so its equivalents never can.
    taken = {group for word, group in zip(words, groups, strict=True) if word in kept} - {NO_GROUP}
    positions = [
        i
        for i, word in enumerate(words)
        if word in kept or (groups[i] not in taken and (not word.is_punct or word.norm in _PAUSES))
    ]
    nodes = [words[i] for i in positions]
    n = len(nodes)
    sources = np.array([word.source for word in nodes])
    allowed = np.ones((n + 1, n + 1), bool)
    allowed[:n, :n] = (sources[:, None] != sources) | ~np.tri(n, dtype=bool)
    allowed[n, n] = False
    lengths = np.array([word.length for word in nodes], np.int64)
    members = defaultdict(list)
    for node, word in enumerate(nodes):
        if word.is_punct or word.binds:
            _attach(allowed, nodes, node, word in kept)
        elif word not in kept and groups[positions[node]] != NO_GROUP:
            members[groups[positions[node]]].append(node)
    exclusive = [group for group in members.values() if len(group) > 1]
    graph = WordGraph(nodes, positions, allowed, exclusive, [], lengths)
    if phrases:
        _require(graph, phrases)
    return graph


def _attach(allowed: NDArray[np.bool_], nodes: list[Word], node: int, is_kept: bool) -> None:
    """A mark or word ending stays beside its own neighbours, so it can never lead, double or dangle."""
    word, edge = nodes[node], len(nodes)
    before = node - 1 if node > 0 and _are_neighbours(nodes[node - 1], word) else None
    after = node + 1 if node + 1 < edge and _are_neighbours(word, nodes[node + 1]) else None
    if word.is_punct and is_kept:
        allowed[edge, node] &= not word.binds_left
        allowed[node, edge] &= not word.binds_right and word.norm not in _PAUSES
    elif word.is_punct:
        _only(allowed[:, node], None if before is None or nodes[before].is_punct else before)
        _only(allowed[node], None if after is None or nodes[after].is_punct else after)
    elif word.binds_right:
        if after is not None and nodes[after].binds_left:
            after = None
        if after is not None or not is_kept:
            _only(allowed[node], after)
        if after is not None:
            _only(allowed[:, after], node)
    else:
        if before is not None or not is_kept:
            _only(allowed[:, node], before)
        if word.tag == "POS":
            allowed[node, edge] = is_kept or after is None
        elif before is not None:
            # "can't" and "5 %" are never cut.
            _only(allowed[before], node)


def _require(graph: WordGraph, phrases: Sequence[Phrase]) -> None:
    node_of = {word: node for node, word in enumerate(graph.words)}
    located = [[[node_of[word] for word in place] for place in phrase] for phrase in phrases]
    uses = np.bincount([node for phrase in located for place in phrase for node in place])
    for phrase in located:
        for left, right in (pair for place in phrase for pair in pairwise(place)):
            graph.allowed[left], graph.allowed[:, right] = False, False
            graph.allowed[left, right] = True
            if graph.words[left].binds_left and graph.words[left].binds_right:
                graph.lengths[right] = 0
        graph.required.append([place[0] for place in phrase])
        # A place that overlaps another phrase may be needed for that one's sake.
        apart = [place[0] for place in phrase if uses[place].max() == 1]
        if len(apart) > 1:
            graph.groups.append(apart)
    closing = [phrase for phrase in located if graph.words[phrase[0][-1]].norm in _STOPS]
    if len(closing) == 1:
        for place in closing[0]:
            if uses[place[-1]] == 1:
                _only(graph.allowed[place[-1]], len(graph.words))


def _are_neighbours(left: Word, right: Word) -> bool:
    return left.source == right.source and left.index + 1 == right.index


def _only(arcs: NDArray[np.bool_], node: int | None) -> None:
    arcs[:] = False
    if node is not None:
        arcs[node] = True
