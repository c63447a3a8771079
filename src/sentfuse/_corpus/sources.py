"""Finding the summary sentence in which each contributor stands."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from sentfuse._corpus.ducview import Pyramid, Unit
from sentfuse._documents.lines import Offsets, is_finished
from sentfuse._documents.splitting import split_sentences

# A rule, a summary's id such as D0701.M.250.A.C, or a title between rules.
_USUAL_HEADER = re.compile(
    r"^[ \t]*(?:[-=*_]{3,}[^\n]{0,60}?[-=*_]{3,}[ \t]*$|(?:[-=*_]{3,}[ \t]*|D\d{3,5}[-.]\S+[ \t]*)+)", re.M
)
_PATTERN_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Source:
    """A summary sentence, with the offsets in it of a unit's contributor."""

    sentence: str
    spans: tuple[Offsets, ...]

    @property
    def contributor(self) -> str:
        return " ... ".join(self.sentence[start:end] for start, end in self.spans)


class SentenceFinder:
    def __init__(self, pyramid: Pyramid) -> None:
        parts = [part for unit in pyramid.units for parts in unit.contributors for part in parts]
        self._text = _without_headers(pyramid.text, pyramid.header_pattern, parts)
        self._sentences = _rejoined(self._text, split_sentences(self._text), parts)
        self._ends = [end for _, end in self._sentences]

    def sources(self, unit: Unit) -> list[Source]:
        """One for each sentence. A contributor that covers several sentences has no single source."""
        parts_by_sentence: dict[Offsets, list[Offsets]] = {}
        for parts in unit.contributors:
            covered = {sentence for part in parts for sentence in self._covered_by(part)}
            if len(covered) == 1:
                parts_by_sentence.setdefault(covered.pop(), []).extend(parts)
        return [self._source(sentence, parts) for sentence, parts in sorted(parts_by_sentence.items())]

    def _covered_by(self, part: Offsets) -> Iterable[Offsets]:
        for start, end in self._sentences[bisect_right(self._ends, part[0]) :]:
            if start >= part[1]:
                return
            if any(char.isalnum() for char in self._text[max(start, part[0]) : min(end, part[1])]):
                yield start, end

    def _source(self, sentence: Offsets, parts: Sequence[Offsets]) -> Source:
        first, last = sentence
        text = self._text[first:last].replace("\n", " ")
        spans: list[Offsets] = []
        for part_start, part_end in sorted(parts):
            start, end = max(part_start - first, 0), max(part_end - first, 0)
            if piece := text[start:end].strip():
                start = text.index(piece, start)
                end = start + len(piece)
                if spans and not text[spans[-1][1] : start].strip():
                    start, end = spans[-1][0], max(spans.pop()[1], end)
                spans.append((start, end))
        return Source(text, tuple(spans))


def _without_headers(text: str, pattern: str, parts: Sequence[Offsets]) -> str:
    """The text with line ends in place of the summaries' headers, so that every offset holds."""
    declared = [
        (start, end)
        for start, end in _matches(pattern, text)
        # A loose pattern, such as "-+", also matches inside the summaries.
        if not text[text.rfind("\n", 0, start + 1) + 1 : start].strip()
        and not text[end - 1 : end + 1].isalnum()
        and not any(start < part_end and part_start < end for part_start, part_end in parts)
    ]
    characters = list(text)
    for start, end in [*declared, *(match.span() for match in _USUAL_HEADER.finditer(text))]:
        characters[start:end] = "\n" * (end - start)
    return "".join(characters)


def _matches(pattern: str, text: str) -> list[Offsets]:
    """The pattern comes from the file and was written for Java, so it may be invalid or never finish."""
    try:
        return [match.span() for match in regex.finditer(pattern, text, regex.M, timeout=_PATTERN_SECONDS)]
    except (regex.error, TimeoutError, RecursionError, MemoryError):
        return []


def _rejoined(text: str, sentences: Sequence[Offsets], parts: Sequence[Offsets]) -> list[Offsets]:
    """A line that has no stop, and that a part runs past, was only wrapped."""
    joined: list[Offsets] = []
    for start, end in sentences:
        if joined:
            first, last = joined[-1]
            wrapped = text.count("\n", last, start) == 1 and not is_finished(text[first:last])
            if wrapped and any(part_start < last and start < part_end for part_start, part_end in parts):
                start = joined.pop()[0]
        joined.append((start, end))
    return joined
