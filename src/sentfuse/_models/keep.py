"""Finding the phrases of `keep` among a group's words."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from sentfuse._results.errors import ImpossibleRequestError
from sentfuse._text.normalise import plain
from sentfuse._text.sentence import Sentence, Word

Occurrence = tuple[Word, ...]
"""Neighbouring words of one input."""


def locate(phrases: Sequence[str], sentences: Sequence[Sentence]) -> list[list[Occurrence]]:
    """Every place where each phrase stands, as whole words. Raises if a phrase stands nowhere.

    Case, the style of quotes and the spacing around marks do not matter. A phrase that is only part of a
    word, like "year" of "three-year", gives that whole word.
    """
    located = []
    for phrase in phrases:
        target = plain(phrase).lower().split()
        occurrences = _find(target, sentences, whole=True) or _find(target, sentences, whole=False)
        if not occurrences:
            raise ImpossibleRequestError(f"cannot keep {phrase!r}: no input holds that phrase")
        located.append(occurrences)
    return located


def holds(pieces: Sequence[Word | str], occurrences: Sequence[Occurrence]) -> bool:
    """Whether the pieces spell one of a phrase's occurrences, whole and contiguous, from any inputs."""
    norms = [piece if isinstance(piece, str) else piece.norm for piece in pieces]
    wanted = {tuple(word.norm for word in occurrence) for occurrence in occurrences}
    return any(tuple(norms[i : i + len(run)]) == run for run in wanted for i in range(len(norms)))


def _find(target: list[str], sentences: Sequence[Sentence], *, whole: bool) -> list[Occurrence]:
    return [run for sentence in sentences for run in _runs(target, sentence.words, whole)]


def _runs(target: list[str], words: Sequence[Word], whole: bool) -> Iterator[Occurrence]:
    text = "".join(word.norm for word in words)
    owner = [i for i, word in enumerate(words) for _ in word.norm]

    def is_edge(at: int) -> bool:
        if at in (0, len(text)) or owner[at - 1] != owner[at]:
            return True
        return not whole and not text[at - 1 : at + 1].isalnum()

    needle = "".join(target)
    start = text.find(needle)
    while start >= 0:
        end = start + len(needle)
        gaps = list(accumulate(map(len, target), initial=start))
        # "no table" must not match "notable", nor the other way round.
        joined = any(
            owner[at - 1] != owner[at]
            and at not in gaps
            and _are_apart(words[owner[at - 1]], words[owner[at]])
            for at in range(start + 1, end)
        )
        if all(map(is_edge, gaps)) and not joined:
            yield tuple(words[owner[start] : owner[end - 1] + 1])
        start = text.find(needle, start + 1)


def _are_apart(left: Word, right: Word) -> bool:
    return left.end < right.start and not (left.binds_right or right.binds_left)
