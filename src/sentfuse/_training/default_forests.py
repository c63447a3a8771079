"""Learning the forests of a default-kind model from parsed groups and their references."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._evaluation.overlap import stems
from sentfuse._models.default import ranking
from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.editor.editing import Editing
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.intersection import evidence as intersection
from sentfuse._models.default.intersection.candidates import shared_candidates
from sentfuse._models.default.intersection.word_features import spoken, word_features
from sentfuse._models.default.shortening.pruning import Pruner
from sentfuse._models.default.union import evidence as union
from sentfuse._models.default.union.candidates import merges
from sentfuse._text.content import is_content
from sentfuse._text.sentence import Sentence, Word
from sentfuse._text.tree import Tree
from sentfuse._training.boosting import Table, fit

_FOLDS = 3


@dataclass(frozen=True, slots=True)
class Example:
    sentences: Sequence[Sentence]
    references: Sequence[str]


Tracker = Callable[[Sequence[Example], str], Iterable[Example]]


@dataclass(frozen=True, slots=True)
class _Labelled:
    group: ComparedGroup
    words: list[Word]
    rows: NDArray[np.float32]
    labels: NDArray[np.float64]
    """For each word: whether the reference has it, and whether it has it after the word before."""


def learn_intersection(
    train: Sequence[Example], dev: Sequence[Example], seed: int, track: Tracker
) -> dict[str, Forest]:
    """Nothing if no group of `train` offers a choice to learn from."""
    ours = [_labelled(example) for example in track(train, "Aligning training groups")]
    theirs = [_labelled(example) for example in track(dev, "Aligning dev groups")]
    forests = _word_forests(ours, theirs, seed)
    # The ranker must see word chances as they come out on groups that were not trained on.
    # Folds go by reference, since corpora repeat a group with other inputs.
    folds = [zlib.crc32(ascii(stems(example.references[0])).encode()) % _FOLDS for example in train]
    held_out = {
        fold: _word_forests([x for x, f in zip(ours, folds, strict=True) if f != fold] or ours, theirs, seed)
        for fold in sorted(set(folds))
    }
    tracked = zip(track(train, "Scoring candidates"), ours, folds, strict=True)
    table = _stacked([_candidate_table(held_out[fold], x, example) for example, x, fold in tracked])
    if table is None:
        return {}
    dev_table = _stacked(
        [_candidate_table(forests, x, example) for example, x in zip(dev, theirs, strict=True)]
    )
    return forests | {"intersection": fit(table, dev_table, binary=False, depth=4, rounds=200, seed=seed)}


def learn_union(
    train: Sequence[Example], dev: Sequence[Example], seed: int, track: Tracker
) -> dict[str, Forest]:
    """Nothing if no group of `train` offers a choice to learn from."""
    table = _stacked([_merge_table(example) for example in track(train, "Weaving training groups")])
    if table is None:
        return {}
    dev_table = _stacked([_merge_table(example) for example in track(dev, "Weaving dev groups")])
    return {"union": fit(table, dev_table, binary=False, depth=4, rounds=200, seed=seed)}


def _labelled(example: Example) -> _Labelled:
    group = ComparedGroup(example.sentences)
    words, rows = word_features(group)
    reference = stems(example.references[0])
    labels = [label for a in group.anchors for label in _word_labels(spoken(group.trees[a]), reference)]
    return _Labelled(group, words, rows, np.array(labels, np.float64).reshape(-1, 2))


def _word_labels(words: list[Word], reference: list[str]) -> list[tuple[bool, bool]]:
    """A function word counts only where it stands in the same run of words as in the reference."""
    parts = [(n, part) for n, word in enumerate(words) for part in stems(word.norm) or [word.norm]]
    blocks = SequenceMatcher(
        None, [part for _, part in parts], reference, autojunk=False
    ).get_matching_blocks()
    matched = {parts[block.a + k][0] for block in blocks for k in range(block.size)}
    known = set(pairwise(reference))
    following = {n for (_, first), (n, second) in pairwise(parts) if (first, second) in known}
    present = {n for n, part in parts if part in reference and is_content(words[n])}
    return [
        (n in matched | present or n in following or n + 1 in following, n in following)
        for n in range(len(words))
    ]


def _word_forests(train: list[_Labelled], dev: list[_Labelled], seed: int) -> dict[str, Forest]:
    def table(examples: list[_Labelled], column: int) -> Table:
        return np.vstack([x.rows for x in examples]), np.concatenate([x.labels[:, column] for x in examples])

    return {
        name: fit(
            table(train, column),
            table(dev, column) if dev else None,
            binary=True,
            depth=5,
            rounds=150,
            seed=seed,
        )
        for column, name in enumerate(("word", "pair"))
    }


def _candidate_table(forests: dict[str, Forest], labelled: _Labelled, example: Example) -> Table | None:
    likely = ranking.chances(forests, labelled.words, labelled.rows)
    found = shared_candidates(labelled.group, likely, Pruner("search"), strict=False, top=1)
    if len(found) < 2:
        return None
    return intersection.features(labelled.group, likely, found), _advantages([c.tree for c in found], example)


def _merge_table(example: Example) -> Table | None:
    """A larger group teaches through its two longest statements."""
    trees = sorted(ComparedGroup(example.sentences).trees, key=lambda tree: -tree.length)
    found = merges(Editing(Alignment(trees[0], trees[1]))) if len(trees) > 1 else []
    if len(found) < 2:
        return None
    return union.features(found), _advantages([merge.tree for merge in found], example)


def _advantages(trees: list[Tree], example: Example) -> NDArray[np.float64]:
    """Each candidate's bigram F1 above the group's mean: how hard the group is says nothing about order."""
    references = [Counter(pairwise(stems(reference))) for reference in example.references]
    scores = []
    for tree in trees:
        pairs = Counter(pairwise(stems(" ".join(word.norm for word in tree.words))))
        scores.append(max(2 * (pairs & r).total() / max(pairs.total() + r.total(), 1) for r in references))
    return np.array([score - sum(scores) / len(scores) for score in scores])


def _stacked(tables: list[Table | None]) -> Table | None:
    present = [table for table in tables if table is not None]
    if not present:
        return None
    return np.vstack([rows for rows, _ in present]), np.concatenate([labels for _, labels in present])
