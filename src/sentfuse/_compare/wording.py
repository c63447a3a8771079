"""A run of words as the encoder reads it, and what equal words and literals settle about two of them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.literals import Amount, Literal, literals
from sentfuse._text.normalise import plain
from sentfuse._text.scope import NEGATORS
from sentfuse._text.sentence import Word
from sentfuse._text.spacing import is_spaced

# Past this many pairs of literals, only those that are written alike are matched.
_MOST_LITERAL_PAIRS = 10_000


@dataclass(frozen=True)
class Wording:
    """`spans` places each word in `text`. Words with one key are equal."""

    text: str
    spans: tuple[tuple[int, int], ...]
    keys: tuple[str, ...]
    stems: tuple[str, ...]

    @classmethod
    def of(cls, words: Sequence[Word]) -> Wording:
        text, spans = "", []
        for i, word in enumerate(words):
            text += " " * (i > 0 and is_spaced(words[i - 1], word))
            spans.append((len(text), len(text) + len(spelling := plain(word.text))))
            text += spelling
        return cls(text, tuple(spans), tuple(map(_key, words)), tuple(word.stem for word in words))

    def __len__(self) -> int:
        return len(self.spans)

    def __getitem__(self, part: slice) -> Wording:
        spans = self.spans[part]
        first = spans[0][0]
        moved = tuple((start - first, end - first) for start, end in spans)
        return Wording(self.text[first : spans[-1][1]], moved, self.keys[part], self.stems[part])

    @cached_property
    def spoken(self) -> tuple[list[str], list[object], bool]:
        """All that bears on its meaning: the words, the literals' values, and whether it asks."""
        values: list[object] = [literal.value for literal, _ in self.literals]
        return [key for key in self.keys if key], values, "?" in self.text

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        return np.array([bool(key) for key in self.keys])

    @cached_property
    def literals(self) -> list[tuple[Literal, range]]:
        """Each literal with the words that it touches."""
        starts, ends = zip(*self.spans, strict=True)
        return [
            (found, range(bisect_right(ends, found.start), bisect_left(starts, found.end)))
            for found in literals(self.text)
        ]


def _key(word: Word) -> str:
    """Empty for a mark. Case counts only where it tells symbols apart, as in "-v" and "Mb"."""
    if word.is_punct:
        return ""
    if word.norm in NEGATORS:
        return "not"
    is_ordinary = word.text[0].isalpha() and (len(word.text) > 4 or word.text[1:] == word.text[1:].lower())
    return word.norm if is_ordinary else plain(word.text)


class Sameness:
    """The grids have a row for each word of `one` and a column for each word of `other`."""

    def __init__(self, one: Wording, other: Wording) -> None:
        self.one, self.other = one, other
        self.are_equal = one.spoken == other.spoken
        self.equal = _equal(one.keys, other.keys)
        self.same_stem = _equal(one.stems, other.stems)
        self.implied = np.zeros_like(self.equal)
        """Where a literal of either implies a literal of the other."""
        self._rewordings: dict[range, range] = {}
        self.unmatched = (
            self._unmatched(one, other, self.implied),
            self._unmatched(other, one, self.implied.T),
        )
        """For each side, the words of firm literals that the other side does not imply."""
        for words, place in self._rewordings.items():
            cells = slice(place.start, place.stop), slice(words.start, words.stop)
            self.equal[cells] = self.same_stem[cells] = True

    def _unmatched(self, ours: Wording, theirs: Wording, implied: NDArray[np.bool_]) -> NDArray[np.bool_]:
        unmatched = np.zeros(len(ours), bool)
        by_value = defaultdict(list)
        for entry in theirs.literals:
            by_value[entry[0].value].append(entry)
        are_few = len(ours.literals) * len(theirs.literals) <= _MOST_LITERAL_PAIRS
        for literal, words in ours.literals:
            rivals = theirs.literals if are_few else by_value[literal.value][:8]
            matches = [(rival, place) for rival, place in rivals if rival.implies(literal)]
            for rival, place in matches:
                implied[words.start : words.stop, place.start : place.stop] = True
                if ours is self.other and _is_rewording(literal, ours, words, rival, theirs, place):
                    self._rewordings.setdefault(words, place)
            spelling = ours.text[literal.start : literal.end].strip("`")
            is_plain_there = literal.kind == "code" and spelling.lower() in theirs.keys and spelling.isalpha()
            if literal.is_firm and not matches and not is_plain_there:
                unmatched[words.start : words.stop] = True
        return unmatched

    @cached_property
    def other_reworded(self) -> Wording:
        """`other` with each literal spelled as `one` spells it, since the encoder cannot convert units."""
        other, text, spans, at, i = self.other, "", [], 0, 0
        runs = {words.start: (words, place) for words, place in self._rewordings.items()}
        while i < len(other):
            words, place = runs.get(i, (range(i, i + 1), None))
            start, end = other.spans[words[0]][0], other.spans[words[-1]][1]
            text += other.text[at:start]
            spelling = other.text[start:end] if place is None else self.one[place.start : place.stop].text
            spans += [(len(text), len(text) + len(spelling))] * len(words)
            text, at, i = text + spelling, end, words.stop
        return Wording(text, tuple(spans), other.keys, other.stems)


def _is_rewording(a: Literal, ours: Wording, words: range, b: Literal, theirs: Wording, place: range) -> bool:
    fills_words = all(
        (wording.spans[run[0]][0], wording.spans[run[-1]][1]) == (literal.start, literal.end)
        for literal, wording, run in ((a, ours, words), (b, theirs, place))
    )
    dimensions = {x.value.unit.dimension if isinstance(x.value, Amount) else None for x in (a, b)}
    is_reworded = ours.text[a.start : a.end].lower() != theirs.text[b.start : b.end].lower()
    return fills_words and is_reworded and len(dimensions) == 1 and (a.is_firm or b.is_firm) and a.implies(b)


def _equal(ones: Sequence[str], others: Sequence[str]) -> NDArray[np.bool_]:
    codes = {"": -1}
    rows, columns = (np.array([codes.setdefault(key, len(codes)) for key in keys]) for keys in (ones, others))
    return np.asarray((rows[:, None] == columns) & (columns >= 0))
