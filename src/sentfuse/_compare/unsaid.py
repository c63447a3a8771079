"""Which words a text would lose by leaving another to say them."""

from collections.abc import Sequence

import numpy as np

from sentfuse._compare.comparison import NEW
from sentfuse._compare.reading import Floats
from sentfuse._text.content import is_content
from sentfuse._text.scope import NEGATIVES
from sentfuse._text.sentence import Word

# A small word often looks new only because it stands in a new phrase, so it needs surer evidence.
_NEW_FUNCTION_WORD = 0.85
_LENGTHS, _LOST = (8, 25), (0.3, 0.65)
_CONNECTING = frozenset(["a", "an", "the", "and", "that", "also", "'s"])


def unsaid(words: Sequence[Word], new: Floats, threshold: float = NEW) -> set[int]:
    """The positions of the words that are new and that matter, as "not", "must" and "before" do."""
    return {
        i
        for i, (word, chance) in enumerate(zip(words, new.tolist(), strict=True))
        if chance >= (threshold if _is_weighty(word) else max(threshold, _NEW_FUNCTION_WORD))
        and word.source >= 0
        and (word.norm not in _CONNECTING or (word.text == "A" and not word.opens_sentence))
    }


def loss_threshold(length: int) -> float:
    """The chance of being new from which a word must not be dropped. In short statements it is lower."""
    return float(np.interp(length, _LENGTHS, _LOST))


def agreement_threshold(length: int) -> float:
    """The chance of being new from which a word must not pass for one that another text says too."""
    return min(NEW, loss_threshold(length))


def _is_weighty(word: Word) -> bool:
    return is_content(word) or word.norm in NEGATIVES or word.tag == "MD"
