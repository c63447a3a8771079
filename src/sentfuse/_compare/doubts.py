"""Words that the model may wrongly take for said, mostly because the other text has one of their kind."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from sentfuse._compare.reading import Floats
from sentfuse._text.content import is_content
from sentfuse._text.lexicon import are_kin
from sentfuse._text.quantities import is_figure
from sentfuse._text.sentence import Word

# They may be two words for one thing. This much doubt keeps both in a short statement, and not in a long one.
_DOUBT, _STRONG_DOUBT = 0.45, 0.7
_MANY, _LARGE_SHARE = 3, 0.25
_ONE_SPELLING = 0.7
_LINKED = 0.3


def with_doubts(new: Floats, ours: Sequence[Word], theirs: Sequence[Word], affinity: Floats) -> Floats:
    """Our words' chances of being new, raised where the wording speaks against the model."""
    doubt = np.zeros(len(ours), np.float32)
    absent, their_absent = _absent(ours, theirs), _absent(theirs, ours)
    for i in absent:
        j = int(affinity[i].argmax())
        if ours[i].pos == theirs[j].pos == "PROPN":
            doubt[i] = _DOUBT * (not _is_variant(ours, i, theirs, j))
        elif not are_kin(ours[i], theirs[j]):
            is_only_change = len(absent) == 1 and their_absent == [j] and ours[i].pos == theirs[j].pos
            doubt[i] = _DOUBT * (is_only_change or _has_said_sibling(ours, i, theirs, their_absent, affinity))
    # An idiom leaves a word or two without a link. More of them are likelier a fact that was overlooked.
    unlinked = [i for i in absent if new[i] < _LINKED and affinity[i].max() < _LINKED]
    if len(unlinked) >= max(_MANY, _LARGE_SHARE * sum(map(is_content, ours))):
        doubt[unlinked] = _STRONG_DOUBT
    return np.maximum(new, doubt)


def _absent(ours: Sequence[Word], theirs: Sequence[Word]) -> list[int]:
    """Figures are left to the comparison of literals."""
    stems = {word.stem for word in theirs}
    found = (i for i, word in enumerate(ours) if is_content(word) and word.stem not in stems)
    return [i for i in found if not (ours[i].pos == "NUM" or is_figure(ours[i]))]


def _has_said_sibling(
    ours: Sequence[Word], i: int, theirs: Sequence[Word], spare: Sequence[int], affinity: Floats
) -> bool:
    """Whether "cheap and cheerful" stands against "cheap" alone. One word cannot say both of a pair."""
    siblings = [
        ours[i + 2 * step]
        for step in (-1, 1)
        if 0 <= i + 2 * step < len(ours) and ours[i + step].pos == "CCONJ"
    ]
    stems = {word.stem for word in theirs}
    is_paired = any(word.pos == ours[i].pos and word.stem in stems for word in siblings)
    return is_paired and not any(affinity[i, j] >= _LINKED for j in spare)


def _is_variant(ours: Sequence[Word], i: int, theirs: Sequence[Word], j: int) -> bool:
    """Another spelling, a short form, or the initials."""
    a, b = (word.norm.replace(".", "") for word in (ours[i], theirs[j]))
    is_short_form = a.startswith(b) or b.startswith(a) or a in _initials(theirs, j) or b in _initials(ours, i)
    return is_short_form or SequenceMatcher(None, a, b).ratio() >= _ONE_SPELLING


def _initials(words: Sequence[Word], around: int) -> str:
    return "".join(word.norm[0] for word in words[max(0, around - 6) : around + 7] if word.text[0].isupper())
