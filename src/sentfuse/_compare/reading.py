"""What the model makes of a premise and a hypothesis of any length."""

from __future__ import annotations

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.comparison import RELATIONS
from sentfuse._compare.encoder import Inputs, encoder, shipped_network
from sentfuse._compare.repetition import repeats_itself
from sentfuse._compare.wording import Sameness, Wording

HEAD = Path(__file__).parent.parent / "_data" / "comparer-head.onnx"
_PREMISE_WINDOW, _HYPOTHESIS_WINDOW = 160, 80
_WINDOWS_TRIED = 2
_RUN_OF_FIGURES = 8
# Each costs about half a second, and people write no statement that needs more.
_MOST_WINDOWS_READ = 3

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Reading:
    """All are probabilities. `links` has a row for each word of the premise."""

    links: Floats
    premise_new: Floats
    hypothesis_new: Floats
    entailment: float
    relations: Floats
    inference: Floats
    """The encoder's own contradiction, entailment and neutral."""

    def mirrored(self) -> Reading:
        """A guess at the reading with the two texts exchanged."""
        return replace(
            self,
            links=self.links.T,
            premise_new=self.hypothesis_new,
            hypothesis_new=self.premise_new,
            entailment=1 - float(self.premise_new.max()),
        )


@lru_cache(maxsize=256)
def read(premise: Wording, hypothesis: Wording) -> Reading:
    """Raises ModelError if the encoder cannot be had."""
    if len(premise) <= _PREMISE_WINDOW and len(hypothesis) <= _HYPOTHESIS_WINDOW:
        if all(len(side) >= _RUN_OF_FIGURES and _is_all_literals(side) for side in (premise, hypothesis)):
            return read_without_encoder(Sameness(premise, hypothesis), in_any_order=False)
        return _read_whole(premise, hypothesis)
    links = np.zeros((len(premise), len(hypothesis)), np.float32)
    new = np.ones(len(premise), np.float32), np.ones(len(hypothesis), np.float32)
    best: list[Reading] = []
    windows, said = _windows(len(hypothesis), _HYPOTHESIS_WINDOW, overlap=0), set(premise.stems)
    worded = [columns for columns in windows if not _is_all_literals(hypothesis[columns])] or windows[:1]
    worded.sort(key=lambda columns: -len(set(hypothesis.stems[columns]) - said))
    is_monotonous = len(windows) > _MOST_WINDOWS_READ and repeats_itself(hypothesis.text)
    most, tried = (1, 1) if is_monotonous else (_MOST_WINDOWS_READ, _WINDOWS_TRIED)
    for columns in windows:
        readings, window = [], hypothesis[columns]
        for rank, rows in enumerate(_nearest(premise, window, columns.start / len(hypothesis))):
            if columns in worded[:most] and rank < tried:
                readings.append(part := _read_whole(premise[rows], window))
            else:
                part = read_without_encoder(Sameness(premise[rows], window), in_any_order=False)
            links[rows, columns] = np.maximum(links[rows, columns], part.links)
            new[0][rows] = np.minimum(new[0][rows], part.premise_new)
            new[1][columns] = np.minimum(new[1][columns], part.hypothesis_new)
        best += [max(readings, key=lambda part: part.entailment)] if readings else []
    weakest = min(best, key=lambda part: part.entailment)
    entailment, inference = weakest.entailment, weakest.inference
    if len(worded) > most:  # What was not read is not known to follow.
        entailment, inference = 0.0, np.array([inference[0], 0, 1 - inference[0]], np.float32)
    return Reading(links, *new, entailment, weakest.relations, inference)


def read_without_encoder(pair: Sameness, *, in_any_order: bool = True) -> Reading:
    """Only equal words and literals agree. A long text has most words somewhere, so there order counts."""
    links = (pair.equal | pair.implied) * np.float32(0.4)
    # A word that stands twice goes with the twin that has the same neighbours.
    for i, j, size in SequenceMatcher(None, pair.one.keys, pair.other.keys).get_matching_blocks():
        links[range(i, i + size), range(j, j + size)] = 1
    if in_any_order:
        links[(links > 0) & (links.max(axis=1, keepdims=True) < 1) & (links.max(axis=0) < 1)] = 1
    new = (1 - links.max(axis=1)) * pair.one.is_word, (1 - links.max(axis=0)) * pair.other.is_word
    is_same = pair.are_equal
    shares_much = min(side.mean() for side in new) <= 0.5
    relation = "same" if is_same else "overlap" if shares_much else "unrelated"
    relations = np.array([name == relation for name in RELATIONS], np.float32)
    inference = np.array([0, is_same, not is_same], np.float32)
    return Reading(links, new[0], new[1], is_same, relations, inference)


def _is_all_literals(wording: Wording) -> bool:
    """Literals overrule the encoder, so it has nothing to say of a run of figures."""
    covered = {i for literal, words in wording.literals if literal.is_firm for i in words}
    return covered.issuperset(np.flatnonzero(wording.is_word).tolist())


@lru_cache(maxsize=32)
def encoded(premise: Wording, hypothesis: Wording) -> Inputs:
    return encoder().read(Sameness(premise, hypothesis))


@lru_cache(maxsize=16)  # Text that repeats itself has equal windows.
def _read_whole(premise: Wording, hypothesis: Wording) -> Reading:
    inputs = encoded(premise, hypothesis)
    outputs = shipped_network(HEAD).run(None, {name: array[None] for name, array in inputs.items()})
    links, premise_new, hypothesis_new, entails = (
        0.5 + 0.5 * np.tanh(logits[0] / 2) for logits in outputs[:4]
    )
    relations, inference = _softmax(outputs[4][0]), _softmax(inputs["summary"][:3])
    return Reading(links, premise_new, hypothesis_new, float(entails[0]), relations, inference)


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max())
    return np.asarray(powers / powers.sum())


def _windows(length: int, most: int, overlap: int) -> list[slice]:
    """Windows of one size that cover the length."""
    count = max(1, -(-(length - overlap) // (most - overlap)))
    step = -(-(length - overlap) // count)
    return [slice(n * step, min(length, (n + 1) * step + overlap)) for n in range(count)]


def _nearest(premise: Wording, part: Wording, place: float) -> list[slice]:
    """The premise's windows that share most words with the part, so that the cost grows in step."""
    stems = set(part.stems)
    return sorted(
        _windows(len(premise), _PREMISE_WINDOW, overlap=_PREMISE_WINDOW // 2),
        key=lambda rows: (
            -len(stems.intersection(premise.stems[rows])),
            abs(rows.start / len(premise) - place),
        ),
    )[:_WINDOWS_TRIED]
