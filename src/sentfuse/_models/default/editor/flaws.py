"""Faults of a union that can be told from its words, and that the judge often lets pass."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from sentfuse._models.default.alignment import Alignment
from sentfuse._text.content import is_content
from sentfuse._text.quantities import is_figure, is_time
from sentfuse._text.sentence import Word

_LINKED = 0.3
_NEAR = 7


def is_flawed(words: Sequence[Word], alignment: Alignment) -> bool:
    return _doubles(words, alignment) or _names_a_stranger(words, alignment)


def _doubles(words: Sequence[Word], alignment: Alignment) -> bool:
    """Two wordings of one thing read as two things when "and" joins them, and so do two of one figure."""
    places = {word: at for at, word in enumerate(words) if is_content(word)}
    for i, j in np.argwhere(alignment.comparison.affinity >= _LINKED).tolist():
        pair = alignment.one.words[i], alignment.other.words[j]
        if all(word in places for word in pair):
            first, last = sorted(map(places.__getitem__, pair))
            is_joined = any(word.source < 0 and word.norm == "and" for word in words[first:last])
            if last - first <= _NEAR and (is_joined or all(map(is_figure, pair))):
                return True
    return False


def _names_a_stranger(words: Sequence[Word], alignment: Alignment) -> bool:
    """ "A baker" and "baker Ana Ruiz" do not make "a baker Ana Ruiz"."""
    nouns = {
        tree.words[i]: tree.words[tree.heads[i]]
        for tree in (alignment.one, alignment.other)
        for i in range(len(tree))
        if tree.norm(i) in ("a", "an") and tree.words[tree.heads[i]].pos == "NOUN"
    }
    for at, article in enumerate(words):
        phrase = list(takewhile(_may_be_in_a_title, words[at + 1 :])) if article in nouns else []
        if nouns.get(article) in phrase:
            name = phrase[-1]
            if name.pos == "PROPN" and not is_time(name) and name.source != article.source:
                return True
    return False


def _may_be_in_a_title(word: Word) -> bool:
    return word.pos in ("NOUN", "PROPN", "ADJ") or word.norm == "-" or word.tag == "VBN"
