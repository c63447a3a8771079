"""What the judge is shown of a candidate: its words, and then those that it leaves out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare import vectors
from sentfuse._compare.comparer import support
from sentfuse._models.default.editor.choices import END, GLUE, NEW, WEIGHT, Floats
from sentfuse._models.default.editor.editing import Editing
from sentfuse._text.sentence import Word

_OFFSETS = (-2, -1, 1, 2)


class Exhibit(NamedTuple):
    """Each array has a row for each word."""

    now: Floats
    """The encoder's vectors in the candidate. A word that is left out has zeros."""
    before: Floats
    """Its vectors in the statements. A change between the two shows that a word is read otherwise."""
    labels: NDArray[np.int64]
    cues: Floats
    relations: Floats


class Encoded(NamedTuple):
    """A candidate after its pass of the encoder."""

    editing: Editing
    words: Sequence[Word]
    vectors: Floats
    backing: Floats
    """For each word of a cut, how far the other statement bears it out. A union has zeros."""


def encoded_union(editing: Editing, words: Sequence[Word]) -> Encoded:
    return Encoded(editing, words, vectors.alone(words), np.zeros((len(words), 6), np.float32))


def encoded_cut(editing: Editing, words: Sequence[Word]) -> Encoded:
    """A cut of the first statement is read after the other, which should say all of it."""
    premise = editing.alignment.other.words
    found = support(premise, words)
    columns = (1, found.new, found.unmatched, found.entailment, found.inference, found.contradiction)
    backing = np.stack(np.broadcast_arrays(*columns), 1, dtype=np.float32)
    return Encoded(editing, words, vectors.after(premise, words), backing)


def exhibit(candidate: Encoded) -> Exhibit:
    editing, words, now, backing = candidate
    choices, chosen = editing.choices, np.array(editing.numbered(words))
    sources = range(len(GLUE), editing.second if backing.any() else len(editing.words))
    rows = np.concatenate([chosen, np.setdiff1d(sources, chosen)])
    written = np.isin(np.arange(len(choices.cues)), chosen[chosen >= len(GLUE)]).astype(np.float32)
    covered = np.minimum(written @ choices.links, 1)
    weights, new = choices.cues[:, WEIGHT], choices.cues[:, NEW]
    around = np.log1p(choices.surroundings[1:6] @ np.stack([written, covered], 1)).transpose(1, 0, 2)
    standing = np.column_stack(
        [
            written,
            covered,
            written * covered * weights * (1 - new),
            (1 - written) * weights * new,
            (1 - written) * (1 - covered) * weights,
            around.reshape(len(written), -1),
        ]
    )
    places = np.arange(len(chosen))
    latest = np.maximum.accumulate(np.where(chosen >= len(GLUE), places, -1))
    previous = np.append(chosen, END)[np.append(-1, latest[:-1])]
    follows = np.append(False, np.diff(chosen) == 1) & (chosen >= len(GLUE))
    own = [
        np.ones(len(chosen)),
        ~follows,
        np.append(~follows[1:], True),
        places == 0,
        places / len(chosen),
        choices.steps[previous, chosen],
        backing,
    ]
    left_out = ((0, len(rows) - len(chosen)), (0, 0))
    return Exhibit(
        np.pad(now, left_out),
        editing.vectors[rows],
        choices.labels[rows],
        np.hstack(
            [choices.cues[rows], standing[rows], np.pad(np.column_stack(own), left_out)], dtype=np.float32
        ),
        _relations(choices.steps[np.ix_(rows, rows)], len(chosen)),
    )


def _relations(steps: Floats, length: int) -> Floats:
    """How two words stood in the statements, and how they stand in the candidate."""
    places = np.arange(len(steps))
    offset = places - places[:, None]
    order = [*(offset == k for k in _OFFSETS), offset > 0, np.log1p(np.abs(offset)) / 2, offset == offset]
    are_written = np.maximum(places, places[:, None]) < length
    return np.concatenate([steps, np.stack(order, 2) * are_written[..., None]], 2, dtype=np.float32)
