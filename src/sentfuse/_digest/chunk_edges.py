"""Retrieved passages often start or end inside a sentence that another passage has whole."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sentfuse._digest.excerpts import Excerpt
from sentfuse._documents.blocks import Kind
from sentfuse._documents.lines import is_finished

_TELLING_LENGTH = 10
_ENDS_COMPARED = 50


@dataclass(frozen=True, slots=True)
class _End:
    """A wording's words and its neighbour's, both read away from the point where they meet."""

    wording: int
    words: str
    neighbour: str

    @property
    def long_key(self) -> str:
        return self.words[:_TELLING_LENGTH]

    @property
    def short_key(self) -> str:
        return f"{self.neighbour[:1]}|{self.words[:1]}"

    def has_the_neighbour_of(self, other: "_End") -> bool:
        shorter, longer = sorted((self.neighbour, other.neighbour), key=len)
        return bool(shorter) and longer.startswith(shorter)


def with_cut_copies(wordings: list[list[Excerpt]]) -> list[list[Excerpt]]:
    """Each cut piece joins the copies of its whole sentence.

    A piece is known by its first or last characters. One that is too short for that, or that looks whole,
    must also stand next to the same sentence as the whole does.
    """
    following = {passage.previous: passage for copies in wordings for passage in copies}
    heads = [_End(i, _words(c[0]), _words(c[0].previous)[::-1]) for i, c in enumerate(wordings)]
    tails = [_End(i, _words(c[0])[::-1], _words(following.get(c[0]))) for i, c in enumerate(wordings)]
    by_head, by_tail = _index(heads), _index(tails)
    absorbed = set()
    for i in sorted(range(len(wordings)), key=lambda i: len(heads[i].words)):
        piece = wordings[i][0]
        if piece.is_verbatim or (piece.kind is Kind.HEADING and piece.previous):
            continue
        wholes: list[int] = []
        # A title may be the end of a cut sentence, but never the start of one.
        if piece.kind is not Kind.HEADING and (
            not is_finished(piece.text) or piece.text.endswith(("...", "…"))
        ):
            # The last words of a writer who uses stops were cut off, and those of a reviewer may not be.
            is_last = piece not in following and piece.kind is Kind.SENTENCE
            is_cut = piece.is_fragment or bool(
                is_last and piece.previous and is_finished(piece.previous.text)
            )
            wholes += _wholes(heads[i], by_head, is_cut) if is_cut else ()
        if piece.previous is None:
            found = _wholes(tails[i], by_tail, piece.is_fragment)
            # "It fell" is no part of "He denied that it fell".
            wholes += (j for j in found if piece.is_fragment or wordings[j][0].text.endswith(piece.text))
        if wholes:
            wordings[wholes[0]] += wordings[i]
            absorbed.add(i)
    return [copies for i, copies in enumerate(wordings) if i not in absorbed]


def _words(passage: Excerpt | None) -> str:
    return " ".join(passage.words) if passage else ""


def _index(ends: list[_End]) -> dict[str, list[_End]]:
    index = defaultdict(list)
    for end in ends:
        for key in (end.long_key, end.short_key):
            index[key].append(end)
    return index


def _wholes(end: _End, index: dict[str, list[_End]], looks_cut: bool) -> Iterator[int]:
    is_telling = looks_cut and len(end.words) >= _TELLING_LENGTH
    key = end.short_key if len(end.words) < _TELLING_LENGTH else end.long_key
    for other in index[key][:_ENDS_COMPARED]:
        goes_on = other.words.startswith(end.words) and len(other.words) > len(end.words)
        if goes_on and (is_telling or end.has_the_neighbour_of(other)):
            yield other.wording
