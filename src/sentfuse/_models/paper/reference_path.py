"""The path through a word graph that comes closest to a reference."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sentfuse._models.paper.graph import WordGraph
from sentfuse._models.paper.support import is_content
from sentfuse._text.sentence import Word

_BEAM = 64
# Saying a word outweighs everything else. Among equals, long runs of one input are the likeliest origin.
_SAME_WORD, _SAME_STEM, _NEXT_WORD, _SAME_INPUT, _FOR_EACH_SKIPPED = 10.0, 6.0, 2.0, 1.0, 0.02


@dataclass(frozen=True, slots=True)
class ReferencePath:
    """`missing` counts the reference's words that the path does not spell. With none, it is reachable."""

    nodes: tuple[int, ...]
    missing: int


class _Partial(NamedTuple):
    score: float
    nodes: tuple[int, ...]
    blocked: int
    """A bit for each node that is used, or that a used node excludes."""
    spelt: int


def reference_path(graph: WordGraph, reference: Sequence[Word]) -> ReferencePath:
    """A beam search that obeys every constraint of decoding. Marks and case do not count as missing."""
    edge = len(graph.words)
    excluded = [1 << node for node in range(edge)]
    for group in graph.groups:
        bits = sum(1 << node for node in group)
        for node in group:
            excluded[node] |= bits
    allowed = graph.allowed.tolist()
    beam = [_Partial(0.0, (), 0, 0)]
    for wanted in reference:
        matches = [(node, gain) for node, word in enumerate(graph.words) if (gain := _gain(word, wanted))]
        grown = [
            _Partial(
                partial.score + gain + _continuity(graph, partial.nodes, node),
                (*partial.nodes, node),
                partial.blocked | excluded[node],
                partial.spelt + (gain == _SAME_WORD),
            )
            for partial in beam
            for node, gain in matches
            if not partial.blocked >> node & 1 and allowed[partial.nodes[-1] if partial.nodes else edge][node]
        ]
        beam = sorted(beam + grown, key=lambda partial: -partial.score)[:_BEAM]
    words = sum(not word.is_punct for word in reference)
    for partial in beam:
        if partial.nodes and allowed[partial.nodes[-1]][edge]:
            return ReferencePath(partial.nodes, words - partial.spelt)
    return ReferencePath((), words)


def _gain(word: Word, wanted: Word) -> float:
    if word.norm == wanted.norm:
        return _SAME_INPUT if wanted.is_punct else _SAME_WORD
    if word.lemma == wanted.lemma or (word.stem == wanted.stem and is_content(word)):
        return _SAME_STEM
    return 0.0


def _continuity(graph: WordGraph, nodes: tuple[int, ...], node: int) -> float:
    word = graph.words[node]
    if not nodes:
        return -_FOR_EACH_SKIPPED * min(word.index, 20)
    if graph.words[nodes[-1]].source != word.source:
        return 0.0
    skipped = node - nodes[-1] - 1
    return max(_SAME_INPUT - _FOR_EACH_SKIPPED * skipped, 0.0) if skipped else _NEXT_WORD
