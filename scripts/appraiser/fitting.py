"""Teaching the appraiser the labels of the sets."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from torch import Tensor
from torch.nn import functional

from scripts.appraiser.labelled import DocumentSet, Label
from scripts.appraiser.network import Appraiser
from sentfuse._digest.appraiser.sheet import Sheet, sheet
from sentfuse._digest.excerpts import excerpts_of
from sentfuse._digest.features import Array
from sentfuse._digest.judge import Judge
from sentfuse._digest.scopes import Scopes
from sentfuse._training.descent import compact, descend, padded

_FEWER_DOCUMENTS, _FEWER_PASSAGES = 0.3, 0.2
_PAIRS_WEIGHT = 0.6


class Targets(NamedTuple):
    is_labelled: Array
    grades: Array
    opens: Array
    leans: Array
    has_facts: Array
    tells: Array
    prepares: Array


class Example(NamedTuple):
    sheet: Sheet
    targets: Targets
    documents: Array

    def drawn(self, generator: random.Random) -> "Example":
        """Users bring one document too, or a few lines. Of a large collection it sees only a part."""
        if (draw := generator.random()) > _FEWER_DOCUMENTS + _FEWER_PASSAGES:
            return self
        units = self.documents if draw < _FEWER_DOCUMENTS else np.arange(len(self.documents))
        numbers = sorted(set(units.tolist()))
        rows = np.flatnonzero(np.isin(units, generator.sample(numbers, generator.randint(1, len(numbers)))))
        tokens, matches, cues, relations = (array[rows] for array in self.sheet)
        targets = (a[np.ix_(*[rows] * a.ndim)] for a in self.targets)
        return Example(
            Sheet(tokens, matches[:, :, rows], cues, relations[:, rows]),
            Targets(*targets),
            self.documents[rows],
        )


def example(labelled: DocumentSet) -> Example:
    documents = [excerpts_of(text, n, keep_connectives=False) for n, text in enumerate(labelled.texts)]
    passages, scopes = [p for document in documents for p in document], Scopes(documents, Judge())
    labels = labelled.labels_of(passages)
    facts = [{fact for label in own for fact in label.facts} for own in labels]
    rows = [
        (
            bool(own),
            max((label.worth for label in own), default=0),
            any(label.opens for label in own[:1]),
            any(label.leans(has_a_heading=bool(scopes.headings(passage))) for label in own[:1]),
            labelled.has_facts,
            [len(told & theirs) / max(len(told), 1) for theirs in facts],
            [_prepares(theirs, own) for theirs in labels],
        )
        for passage, own, told in zip(passages, labels, facts, strict=True)
    ]
    targets = Targets(*(np.array(column, np.float32) for column in zip(*rows, strict=True)))
    shown = Sheet(*map(compact, sheet(passages, scopes)))
    return Example(shown, targets, np.array([passage.document for passage in passages]))


def _prepares(earlier: Sequence[Label], later: Sequence[Label]) -> bool:
    return any(label.prepares(first) for label in earlier for first in later[:1])


def losses(appraiser: Appraiser, batch: Sequence[Example]) -> list[Tensor]:
    """One for each field of `Odds`."""
    odds = appraiser(*map(padded, zip(*(e.sheet for e in batch), strict=True)))
    columns = map(padded, zip(*(e.targets for e in batch), strict=True))
    known, grades, opens, leans, has_facts, tells, prepares = columns
    pairs = _PAIRS_WEIGHT * (known * has_facts)[:, :, None] * known[:, None]
    pairs.diagonal(dim1=1, dim2=2).zero_()

    def missed(found: Tensor, right: Tensor, weights: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(found, right, weights, reduction="sum")

    graded = functional.cross_entropy(odds.grades.transpose(1, 2), grades.long(), reduction="none")
    return [
        (graded * known).sum(),
        missed(odds.opens, opens, known),
        missed(odds.leans, leans, known),
        missed(odds.tells, tells, pairs),
        missed(odds.prepares, prepares, pairs * leans[..., None]),
    ]


def fit(appraiser: Appraiser, examples: Sequence[Example], epochs: int) -> Iterator[int]:
    generator = random.Random(0)

    def loss(batch: Sequence[Example]) -> Tensor:
        first, *rest = losses(appraiser, [example.drawn(generator) for example in batch])
        return sum(rest, first) / 8

    return descend(appraiser, examples, lambda e: len(e.documents), loss, epochs=epochs, batch_size=4)
