"""The words of a text that matter, and which of them another text leaves unsaid."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.comparer import support
from sentfuse._compare.reading import Floats
from sentfuse._text.analysis import analyse
from sentfuse._text.content import is_content
from sentfuse._text.language_model import shipped_language_model
from sentfuse._text.scope import NEGATIVES
from sentfuse._text.sentence import Sentence, Word

# A phrase is worth a warning if it has a name, a number, a negation or two other words.
_SPECIFIC_WEIGHT = _PHRASE_WEIGHT = 2.0


class Content:
    """`weights` has a value for each word, which is 0 for a word of grammar."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.weights = np.array([_weight(word) for word in sentence.words], np.float32)

    def spells(self, phrase: str) -> bool:
        return bool(
            re.search(rf"(?<![\w.,-]){re.escape(phrase)}(?!\w|[.,]\d)", self.sentence.text, re.IGNORECASE)
        )

    def phrases(self, chosen: NDArray[np.bool_]) -> list[str]:
        """The text of each weighty run of the chosen words. Words of grammar do not break a run."""
        text, words = self.sentence.text, self.sentence.words
        groups = groupby(np.flatnonzero(self.weights).tolist(), chosen.__getitem__)
        runs = [list(run) for is_chosen, run in groups if is_chosen]
        weighty = [run for run in runs if self.weights[run].sum() >= _PHRASE_WEIGHT]
        return [text[words[run[0]].start : words[run[-1]].end] for run in weighty]


def read_content(texts: Sequence[str]) -> list[Content]:
    return [Content(sentence) for sentence in analyse(texts, entities=False)]


class Coverage(NamedTuple):
    """Each array holds a probability for each word."""

    absent: Floats
    """That the text does not say the source's word."""
    lacked: Floats
    """That the source does not say the text's word."""
    linked: Floats
    """That the text's word stands for some word of the source."""


def coverage(text: Content, source: Content) -> Coverage:
    if not (text.weights.any() and source.weights.any()):
        return Coverage(np.ones_like(source.weights), np.ones_like(text.weights), np.zeros_like(text.weights))
    found = support(text.sentence.words, source.sentence.words)
    # The comparer guesses a link for a word that it has never met, such as a run of random keys.
    stems, english = {word.stem for word in source.sentence.words}, shipped_language_model()
    is_known = [word.stem in stems or word.norm in english for word in text.sentence.words]
    return Coverage(found.new, found.unused, found.affinity.max(axis=1) * np.array(is_known, np.float32))


def _weight(word: Word) -> float:
    if word.norm in NEGATIVES or (is_content(word) and word.pos in ("PROPN", "NUM")):
        return _SPECIFIC_WEIGHT
    return float(is_content(word))
