"""Labelled pairs from the project's own files. `pairs/README.md` gives their format."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import cast

import numpy as np

from sentfuse._compare.comparison import Relation
from sentfuse._text.analysis import analyse_groups
from sentfuse._text.sentence import Word
from sentfuse._training.comparer.labelled import UNKNOWN, LabelledPair, Labels, fully_marked, unknown
from sentfuse._training.comparer.public_sets import records

_BRACKET = re.compile("[⟦⟧]")
_DEV_EVERY = 10


def written(folder: Path, *, dev: bool) -> Iterator[LabelledPair]:
    lines = [line for path in sorted(folder.glob("*.txt")) for line in path.read_text("utf-8").splitlines()]
    rows = [line.split(" | ") for number, line in enumerate(lines) if (number % _DEV_EVERY == 0) == dev]
    groups = analyse_groups([[_BRACKET.sub("", text) for text in row[1:]] for row in rows], entities=False)
    for (relation, *marked), (one, other) in zip(rows, groups, strict=True):
        new = _marks(marked[0], one.words), _marks(marked[1], other.words)
        links = _links(one.words, other.words, new, is_contrast=relation in ("conflict", "distinct"))
        yield fully_marked(one.words, other.words, links, new, [cast(Relation, relation)])


def marked(marks: Path, sets: Iterable[Path], *, dev: bool) -> Iterator[LabelledPair]:
    """Pairs of the public fusion sets, whose new phrases `marks` gives as offsets."""
    texts = {record["id"]: record["sentences"][:2] for path in sets for record in records(path)}
    rows = [row for number, row in enumerate(records(marks)) if (number % _DEV_EVERY == 0) == dev]
    for row, parsed in zip(
        rows, analyse_groups([texts[row["id"]] for row in rows], entities=False), strict=True
    ):
        one, other = (sentence.words for sentence in parsed)
        new = _within(row["new"][0], one), _within(row["new"][1], other)
        yield fully_marked(one, other, unknown(len(one), len(other)), new, [row["relation"]])


def _within(spans: list[list[int]], words: list[Word]) -> Labels:
    return np.array(
        [not w.is_punct and any(start < w.end and w.start < end for start, end in spans) for w in words],
        np.float32,
    )


def _marks(marked: str, words: list[Word]) -> Labels:
    inside = [number % 2 for number, part in enumerate(_BRACKET.split(marked)) for _ in part]
    return np.array([UNKNOWN if w.is_punct else max(inside[w.start : w.end]) for w in words], np.float32)


def _links(one: list[Word], other: list[Word], new: tuple[Labels, Labels], *, is_contrast: bool) -> Labels:
    """Two new words between the same neighbours fill one slot."""
    links = unknown(len(one), len(other))
    for i in np.flatnonzero(new[0] == 1).tolist() if is_contrast else ():
        for j in np.flatnonzero(new[1] == 1).tolist():
            if _neighbours(one, i) == _neighbours(other, j):
                links[i, j] = 1
    return links


def _neighbours(words: list[Word], i: int) -> list[str]:
    return [words[k].norm if 0 <= k < len(words) else "" for k in (i - 1, i + 1)]
