"""Two names in one slot, which the model may take for one because they are of a kind."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from sentfuse._compare.reading import Floats
from sentfuse._text.sentence import Word

# They may be two names of one thing. This much doubt keeps both in a short statement, and not in a long one.
_DOUBT = 0.45
_ONE_SPELLING = 0.7


def other_names(ours: Sequence[Word], theirs: Sequence[Word], affinity: Floats) -> Floats:
    """The least chance of being new that each of our words has."""
    doubt = np.zeros(len(ours), np.float32)
    stems = {word.stem for word in theirs}
    for i, word in enumerate(ours):
        if word.pos == "PROPN" and word.stem not in stems:
            j = int(affinity[i].argmax())
            is_other = theirs[j].pos == "PROPN" and not _is_variant(ours, i, theirs, j)
            doubt[i] = _DOUBT * is_other
    return doubt


def _is_variant(ours: Sequence[Word], i: int, theirs: Sequence[Word], j: int) -> bool:
    """Another spelling, a short form, or the initials."""
    a, b = (word.norm.replace(".", "") for word in (ours[i], theirs[j]))
    is_short_form = a.startswith(b) or b.startswith(a) or a in _initials(theirs, j) or b in _initials(ours, i)
    return is_short_form or SequenceMatcher(None, a, b).ratio() >= _ONE_SPELLING


def _initials(words: Sequence[Word], around: int) -> str:
    return "".join(word.norm[0] for word in words[max(0, around - 6) : around + 7] if word.text[0].isupper())
