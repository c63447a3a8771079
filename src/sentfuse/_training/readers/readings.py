"""The candidates that have a reading. `pairs/README.md` gives the file's format."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.default import ranking, scrutiny
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.intersection import evidence as intersection
from sentfuse._models.default.intersection.candidates import shared_candidates
from sentfuse._models.default.intersection.word_features import word_features
from sentfuse._models.default.shortening.pruning import Pruner
from sentfuse._models.default.union import evidence as union
from sentfuse._models.default.union.candidates import merges
from sentfuse._text.analysis import analyse_groups
from sentfuse._text.sentence import Word
from sentfuse._training.comparer.public_sets import records


@dataclass(frozen=True)
class Read:
    """A candidate with its features, and the letters of the tests that it passed."""

    mode: str
    group: int
    words: Sequence[Word]
    beside: Sequence[Word] | None
    """The text that the encoder reads it with, if it needs a pass."""
    features: NDArray[np.float32]
    overlap: float
    doubts: scrutiny.Doubts | None
    passed: str


def key(text: str) -> str:
    return hashlib.sha256("".join(re.findall(r"[\w,;]", text.lower())).encode()).hexdigest()[:6]


def read_candidates(data: Path, own: Path, forests: Mapping[str, Forest]) -> Iterator[Read]:
    """A reading of a candidate that the rules no longer propose is passed over."""
    sets = [own / "groups.jsonl", *(data / "fusion" / f"{name}-train.jsonl" for name in ("union", "pyramid"))]
    texts = {record["id"]: record["sentences"] for path in sets for record in records(path)}
    for path in own.glob("*.txt"):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            texts[f"{path.name}:{number}"] = re.sub("[⟦⟧]", "", line).split(" | ")[1:]
    rows = records(own / "readings.jsonl")
    for number, (row, sentences) in enumerate(
        zip(rows, analyse_groups([texts[r["id"]] for r in rows]), strict=True)
    ):
        finder = _unions if row["mode"] == "union" else _intersections
        yield from finder(number, ComparedGroup(sentences), forests, dict(row["passed"]))


def _taken(passed: dict[str, str], words: Sequence[Word]) -> str | None:
    return passed.pop(key(" ".join(word.text for word in words)), None)


def _unions(
    number: int, group: ComparedGroup, forests: Mapping[str, Forest], passed: dict[str, str]
) -> Iterator[Read]:
    found = merges(group.alignment(0, 1))
    rows = union.features(found)
    for merge, row, overlap in zip(found, rows, forests["union"].predict(rows).tolist(), strict=True):
        if (letters := _taken(passed, merge.tree.words)) is not None:
            beside = next(iter(scrutiny.edited_parts(merge)), None)
            yield Read(
                "union", number, merge.tree.words, beside, row, overlap, scrutiny.of_merge(merge), letters
            )


def _intersections(
    number: int, group: ComparedGroup, forests: Mapping[str, Forest], passed: dict[str, str]
) -> Iterator[Read]:
    likely = ranking.chances(forests, *word_features(group))
    if not (found := shared_candidates(group, likely, Pruner("search"), strict=False, top=1)):
        return
    rows = intersection.features(group, likely, found)
    for candidate, row, overlap in zip(
        found, rows, forests["intersection"].predict(rows).tolist(), strict=True
    ):
        if (letters := _taken(passed, candidate.tree.words)) is not None:
            beside, doubts = scrutiny.witness(group, candidate), scrutiny.of_intersection(group, candidate)
            yield Read("intersection", number, candidate.tree.words, beside, row, overlap, doubts, letters)
