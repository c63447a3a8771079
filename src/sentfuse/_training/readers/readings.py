"""The candidates that have a reading, as the judge and as the ranking see them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.default import ranking, scrutiny
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.editor.editing import spelled
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.intersection import evidence as intersection
from sentfuse._models.default.intersection.candidates import Candidate, shared_candidates
from sentfuse._models.default.intersection.word_features import word_features
from sentfuse._models.default.judge.exhibit import encoded_cut, encoded_union
from sentfuse._models.default.shortening.pruning import Pruner
from sentfuse._models.default.union import evidence as union
from sentfuse._models.default.union.candidates import Merge, merges
from sentfuse._training import written
from sentfuse._training.descent import compact
from sentfuse._training.readers.judge import Case


@dataclass(frozen=True)
class Read:
    """A candidate with all that is charged for, and the letters of the tests that it passed."""

    group: int
    evidence: NDArray[np.float64]
    overlap: float
    passed: str


def cases(row: written.Row, group: ComparedGroup) -> Iterator[Case]:
    for field, statement in (("union", 0), ("a", 0), ("b", 1)):
        editing = group.editing(statement, 1 - statement)
        for spans, passed in row.get(field, {}).items():
            encode = encoded_union if field == "union" else encoded_cut
            candidate = encode(editing, written.words(spans, group))
            mode = "union" if field == "union" else "intersection"
            yield Case(candidate._replace(vectors=compact(candidate.vectors)), mode, passed)
            editing.vectors = compact(editing.vectors)
            editing.choices = editing.choices._replace(steps=compact(editing.choices.steps))


def ranked(
    aim: str, number: int, row: written.Row, group: ComparedGroup, forests: Mapping[str, Forest]
) -> Iterator[Read]:
    """A reading of a candidate that is no longer proposed is passed over."""
    passed = {
        spelled(written.words(spans, group)): letters
        for field in (["union"] if aim == "union" else ["a", "b"])
        for spans, letters in row.get(field, {}).items()
    }
    found: list[Merge | Candidate]
    if aim == "union":
        united = merges(group.editing(0, 1))
        found, rows = [*united], union.features(united)
    else:
        likely = ranking.chances(forests, *word_features(group))
        if not (cuts := shared_candidates(group, likely, Pruner("search"), strict=aim == "strict", top=1)):
            return
        found, rows = [*cuts], intersection.features(group, likely, cuts)
    overlaps = forests[ranking.FORESTS[aim]].predict(rows).tolist()
    for at, item in enumerate(found):
        if (letters := passed.pop(spelled(item.tree.words), None)) is None:
            continue
        if isinstance(item, Merge):
            doubts = scrutiny.of_merge(group.editing(0, 1), item)
        else:
            doubts = scrutiny.of_intersection(group, item, strict=aim == "strict")
        if doubts:
            yield Read(number, np.array([*rows[at], *item.belief, *doubts]), overlaps[at], letters)
