"""Words that the model may wrongly take for said, mostly because the other text has one of their kind."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from sentfuse._compare.comparison import NEW
from sentfuse._compare.disagreements import ONE_SLOT
from sentfuse._compare.reading import Floats
from sentfuse._text.content import is_content
from sentfuse._text.lexicon import are_kin
from sentfuse._text.quantities import is_figure
from sentfuse._text.scope import CONDITIONS, LIMITING
from sentfuse._text.sentence import Word

# They may be two words for one thing. This much doubt keeps both in a short statement, and not in a long one.
_DOUBT, _STRONG_DOUBT, _CERTAIN = 0.45, 0.7, 0.9
_MANY, _LARGE_SHARE = 3, 0.25
_ONE_SPELLING = 0.7
_OPERATORS = CONDITIONS | LIMITING | {"or"}
_ABBREVIATION_LENGTHS = range(2, 6)


def doubts(new: Floats, ours: Sequence[Word], theirs: Sequence[Word], affinity: Floats) -> Floats:
    """The least chance of being new that each of our words has. `new` holds the model's chances."""
    doubt = np.zeros(len(ours), np.float32)
    absent, their_absent = _absent(ours, theirs), _absent(theirs, ours)
    for i in absent:
        j = int(affinity[i].argmax())
        if ours[i].pos == theirs[j].pos == "PROPN":
            doubt[i] = _DOUBT * (not _is_variant(ours, i, theirs, j))
        elif _is_abbreviation(ours[i]):
            doubt[i] = _DOUBT * (not _is_spelled_out(ours[i], theirs))
        elif not are_kin(ours[i], theirs[j]):
            is_only_change = len(absent) == 1 and _frame(ours, i) == _frame(theirs, j)
            doubt[i] = _DOUBT * (is_only_change or _has_said_sibling(ours, i, theirs, their_absent, affinity))
    for i in _exchanged_operators(ours, theirs):
        doubt[i] = _CERTAIN
    # An idiom leaves a word or two without a link. More of them are likelier a fact that was overlooked.
    unlinked = [i for i in absent if new[i] < NEW and affinity[i].max() < ONE_SLOT]
    content = sum(map(is_content, ours))
    if len(unlinked) >= max(min(_MANY, content), _LARGE_SHARE * content):
        doubt[unlinked] = _STRONG_DOUBT
    return doubt


def _absent(ours: Sequence[Word], theirs: Sequence[Word]) -> list[int]:
    """Figures are left to the comparison of literals."""
    stems = {word.stem for word in theirs}
    return [i for i, w in enumerate(ours) if is_content(w) and w.stem not in stems and not _is_number(w)]


def _exchanged_operators(ours: Sequence[Word], theirs: Sequence[Word]) -> list[int]:
    """The one small word on which two otherwise equal texts turn, as with "if" and "unless"."""
    places = [i for i, word in enumerate(ours) if not word.is_punct]
    others = [word.norm for word in theirs if not word.is_punct]
    if len(places) != len(others):
        return []
    changed = [(i, norm) for i, norm in zip(places, others, strict=True) if ours[i].norm != norm]
    return [i for i, norm in changed if len(changed) == 1 and _OPERATORS & {ours[i].norm, norm}]


def _frame(words: Sequence[Word], slot: int) -> list[str]:
    """All the rest, in any order, but for marks, articles and figures."""
    rest = (word for i, word in enumerate(words) if i != slot and not _is_number(word))
    return sorted(word.stem for word in rest if not word.is_punct and word.norm not in ("a", "an", "the"))


def _is_number(word: Word) -> bool:
    return word.pos == "NUM" or is_figure(word)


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
    return is_paired and not any(affinity[i, j] >= ONE_SLOT for j in spare)


def _is_abbreviation(word: Word) -> bool:
    return word.text.isupper() and word.text.isalpha() and len(word.text) in _ABBREVIATION_LENGTHS


def _is_spelled_out(abbreviation: Word, theirs: Sequence[Word]) -> bool:
    """The model seldom knows an abbreviation, and guesses from its place."""
    letters = iter("".join(word.norm for word in theirs if word.norm.isalpha()))
    initials = iter(part[:1] for word in theirs for part in word.norm.split("-"))
    is_clipped = any(word.norm[:2] == abbreviation.norm[:2] for word in theirs)
    return all(letter in (letters if is_clipped else initials) for letter in abbreviation.norm)


def _is_variant(ours: Sequence[Word], i: int, theirs: Sequence[Word], j: int) -> bool:
    likeness = SequenceMatcher(None, _letters(ours[i]), _letters(theirs[j])).ratio()
    return is_short_form(ours, i, theirs, j) or likeness >= _ONE_SPELLING


def is_short_form(ours: Sequence[Word], i: int, theirs: Sequence[Word], j: int) -> bool:
    """Whether one of two names is the start of the other, or the initials of the names around it."""
    a, b = _letters(ours[i]), _letters(theirs[j])
    return a.startswith(b) or b.startswith(a) or a in _initials(theirs, j) or b in _initials(ours, i)


def _letters(word: Word) -> str:
    return word.norm.replace(".", "")


def _initials(words: Sequence[Word], around: int) -> str:
    return "".join(word.norm[0] for word in words[max(0, around - 6) : around + 7] if word.text[0].isupper())
