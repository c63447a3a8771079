"""The five feature families of the paper's section 3.4, as arrays over a group's words and bigrams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.paper import layout
from sentfuse._models.paper.graph import WordGraph
from sentfuse._models.paper.layout import EDGE, OTHER
from sentfuse._models.paper.support import NO_GROUP
from sentfuse._text.language_model import END, START, LanguageModel
from sentfuse._text.sentence import Sentence, Word

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

_TAGS = {tag: number for number, tag in enumerate(layout.TAGS)}
_LABELS = {label: number for number, label in enumerate(layout.LABELS)}
_CLASSES = {"NOUN": 1, "PROPN": 2, "VERB": 3, "ADJ": 4, "ADV": 5, "NUM": 6}
_MOST_COUNTED = len(layout.COUNTS) - 1
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}
# The perceptron has one step size, so these bring every feature near the size of an indicator.
_TYPICAL_LENGTH = 20
_SHORTEST_LENGTH = 8
_LOWEST_LOG_PROBABILITY = -15.0


@dataclass(frozen=True, slots=True)
class Features:
    """Indicators hold positions in the weight vector. Each measure counts once as it is, and once scaled.

    The first axis of each array runs over features; the others are shaped like the decoder's scores.
    """

    word_indicators: Ints
    word_measures: Floats
    bigram_indicators: NDArray[np.int16]
    log_probabilities: NDArray[np.float32]
    scale: float

    def scores(self, weights: Floats) -> tuple[Floats, Floats]:
        """The score of each node and of each arc."""
        scales = (1.0, self.scale)
        word, bigram = layout.WORD_MEASURES, layout.BIGRAM_MEASURES
        nodes = weights[self.word_indicators].sum(0)
        nodes += weights[word.offset : word.end].reshape(-1, 2) @ scales @ self.word_measures
        penalty, fluency = weights[bigram.offset : bigram.end].reshape(-1, 2) @ scales
        return nodes, weights.take(self.bigram_indicators).sum(0) + fluency * self.log_probabilities + penalty

    def totals(self, nodes: Floats, arcs: Floats) -> Floats:
        """The feature vector of an output that uses this much of each node and arc."""
        used = arcs.nonzero()
        amounts = arcs[used]
        totals = _tally(self.word_indicators, nodes) + _tally(
            self.bigram_indicators[:, used[0], used[1]], amounts
        )
        for template, measures in (
            (layout.WORD_MEASURES, self.word_measures @ nodes),
            (layout.BIGRAM_MEASURES, np.array([amounts.sum(), self.log_probabilities[used] @ amounts])),
        ):
            totals[template.offset : template.end] = np.outer(measures, (1.0, self.scale)).ravel()
        return totals

    def of_path(self, path: Sequence[int]) -> Floats:
        n = self.word_indicators.shape[1]
        nodes, arcs = np.zeros(n), np.zeros((n + 1, n + 1))
        nodes[list(path)] = 1
        arcs[[n, *path], [*path, n]] = 1
        return self.totals(nodes, arcs)


def _tally(indicators: NDArray[Any], amounts: Floats) -> Floats:
    return np.bincount(indicators.ravel(), np.tile(amounts, len(indicators)), layout.SIZE).astype(np.float64)


def extract_features(
    sentences: Sequence[Sentence],
    words: Sequence[Word],
    groups: Sequence[int],
    graph: WordGraph,
    language_model: LanguageModel,
) -> Features:
    """`words` are those that the graph was built from, with their support `groups`."""
    table = np.array(
        [
            (
                word.source,
                _TAGS.get(word.tag, OTHER),
                _LABELS.get(word.dep, OTHER),
                EDGE
                if word.head == word.index
                else _TAGS.get(sentences[word.source].words[word.head].tag, OTHER),
                _CLASSES.get(word.pos, 0),
                _BRACKETS.get(word.norm, 0),
                word.text[0].isupper() and (word.index > 0 or word.pos == "PROPN"),
            )
            for word in words
        ],
        np.int64,
    )
    sources, tags, labels, governors, classes, brackets, capitals = table.T
    inputs = np.cumsum(np.diff(sources, prepend=sources[0]) != 0)
    input_count = int(inputs[-1]) + 1
    support, repetitions = _support(inputs, np.array(groups), classes)
    indicators = np.array([*_salience(inputs, tags, labels, governors, brackets, capitals), *support])
    at = graph.positions
    return Features(
        indicators[:, at],
        np.vstack([np.ones(len(words)), repetitions])[:, at],
        _bigram_indicators(graph.words, inputs[at], tags[at], labels[at]),
        _log_probabilities(graph.words, language_model),
        _TYPICAL_LENGTH / max(len(words) / input_count, _SHORTEST_LENGTH),
    )


def _salience(
    inputs: Ints, tags: Ints, labels: Ints, governors: Ints, brackets: Ints, capitals: Ints
) -> list[Ints]:
    # Two empty places around each input stop a word's context at its own sentence.
    at = np.arange(len(tags)) + 2 * inputs + 2
    spread_tags, spread_capitals = np.zeros((2, at[-1] + 3), np.int64)
    spread_tags[at], spread_capitals[at] = tags, capitals
    before, after = spread_tags[at - 1], spread_tags[at + 1]
    depth = np.cumsum(brackets)
    depth -= (depth - brackets)[inputs.searchsorted(inputs)]
    return [
        layout.TAG.at(tags),
        layout.TAG_BEFORE.at(before),
        layout.TAG_AFTER.at(after),
        layout.TAGS_BEFORE.at(spread_tags[at - 2], before),
        layout.TAGS_AFTER.at(after, spread_tags[at + 2]),
        layout.TAG_WITH_BEFORE.at(before, tags),
        layout.TAG_WITH_AFTER.at(tags, after),
        layout.GOVERNOR.at(governors, labels),
        layout.BRACKETS.at(depth.clip(0, 1)),
        layout.CAPITAL.at(capitals * np.where(spread_capitals[at - 1], 3, 1 + spread_capitals[at + 1])),
    ]


def _support(inputs: Ints, groups: Ints, classes: Ints) -> tuple[list[Ints], Ints]:
    """Indicators of how many inputs have each word, and its repetitions in a row for each class."""
    grouped = groups != NO_GROUP
    if not grouped.any():
        return [], np.zeros((len(_CLASSES), len(groups)), np.int64)
    counts = np.zeros((len(groups), inputs[-1] + 1), np.int64)
    np.add.at(counts, (groups[grouped], inputs[grouped]), 1)
    if counts.shape[1] == 1:
        # Training never sees one input alone. It agrees with itself, like two identical inputs.
        counts = np.hstack([counts, counts])
    found_in = np.minimum(np.count_nonzero(counts, axis=1)[groups], _MOST_COUNTED) * grouped
    repetitions = np.minimum(counts.sum(1)[groups] - 1, _MOST_COUNTED) * grouped
    indicators = [
        layout.SUPPORT_BY_CLASS.at(classes * grouped, found_in),
        layout.SUPPORT_BY_INPUTS.at(found_in, np.full_like(found_in, min(counts.shape[1], _MOST_COUNTED))),
    ]
    return indicators, (classes == np.arange(1, len(layout.CLASSES))[:, None]) * repetitions


def _bigram_indicators(words: Sequence[Word], inputs: Ints, tags: Ints, labels: Ints) -> NDArray[np.int16]:
    n = len(words)
    tags, labels = np.append(tags, EDGE), np.append(labels, EDGE)
    # Each input runs from START to END, which share the number n.
    chain = np.full(n + inputs[-1] + 2, n)
    chain[np.arange(n) + inputs + 1] = np.arange(n)
    links = np.ones((n + 1, n + 1), np.int64)
    links[:n, :n] = inputs[:, None] == inputs
    links[chain[:-1], chain[1:]] = 2
    first_with: dict[str, int] = {}
    forms = np.array([*(first_with.setdefault(word.norm, i) for i, word in enumerate(words)), n])
    seen = np.zeros((n + 1, n + 1), np.int64)
    seen[forms[chain[:-1]], forms[chain[1:]]] = 1
    return np.array(
        [
            layout.TAG_PAIR.at(tags[:, None], tags),
            layout.LABEL_PAIR.at(labels[:, None], labels),
            layout.FIDELITY.at(links, seen[forms][:, forms]),
        ],
        np.int16,
    )


def _log_probabilities(words: Sequence[Word], model: LanguageModel) -> NDArray[np.float32]:
    firsts = [word.norm if word.norm in model else _stand_in(word, START, -1) for word in words]
    seconds = [word.norm if word.norm in model else _stand_in(word, END, 0) for word in words]
    matrix = np.maximum(model.matrix([*firsts, START], [*seconds, END]), _LOWEST_LOG_PROBABILITY)
    return np.asarray(1 + 2 * matrix / -_LOWEST_LOG_PROBABILITY, np.float32)


def _stand_in(word: Word, pause: str, part: int) -> str:
    """A word that a model of speech may know, for a mark, a number or a hyphenated word."""
    if word.is_punct:
        return pause
    if word.norm == "n't":
        return "not"
    return "twenty" if word.pos == "NUM" else word.norm.split("-")[part]
