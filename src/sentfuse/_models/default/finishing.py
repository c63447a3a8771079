"""From a tree to the pieces of a draft."""

from collections.abc import Sequence
from itertools import takewhile

from sentfuse._models.strategy import Piece
from sentfuse._text.sentence import Sentence
from sentfuse._text.tree import GLUE_SOURCE, Tree


def pieces(tree: Tree, sentences: Sequence[Sentence]) -> list[Piece]:
    """The tree's words, closed with the input's own full stop where the last word had one."""
    words = list(tree.words)
    closing = list(takewhile(lambda word: word.is_punct, reversed(words)))[::-1]
    last = words[max(len(words) - len(closing) - 1, 0)]
    if last.source != GLUE_SOURCE:
        own = list(takewhile(lambda word: word.is_punct, sentences[last.source].words[last.index + 1 :]))
        if [word for word in own if word.norm != "."] == closing:
            words[len(words) - len(closing) :] = own
    return [word.text if word.source == GLUE_SOURCE else word for word in words]
