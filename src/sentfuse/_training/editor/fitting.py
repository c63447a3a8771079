"""Teaching the editor to write the fusions of its examples."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sentfuse._models.default.editor.choices import END, GLUE, Choices
from sentfuse._models.default.editor.progress import Progress
from sentfuse._training.descent import Array, descend, padded
from sentfuse._training.editor.network import Editor, Moments, Pair

_HELD_WEIGHT = 0.3


class Text(NamedTuple):
    """A fusion as the choices that write it, and how far it has come before each."""

    chosen: Array
    moments: Progress


class Example(NamedTuple):
    vectors: Sequence[Sequence[Array]]
    """Each statement's vectors as the premise and as the hypothesis. Using both keeps the editor general."""
    choices: Choices
    texts: Sequence[Text | None]
    """The union, and the cut of each statement. A cut with no words says that there is none."""

    def drawn(self, generator: random.Random) -> Array:
        sides = generator.choice([(0, 1), (1, 0), (1, 1)])
        words = np.vstack([both[side] for both, side in zip(self.vectors, sides, strict=True)])
        return np.pad(words, ((len(GLUE), 0), (0, 0)))


def text(chosen: Sequence[int], size: int, second: int, cut: range | None) -> Text:
    moments = [Progress.start(size, cut)]
    for choice in chosen:
        moments.append(moments[-1].after(np.array([0]), np.array([choice]), second, is_cut=cut is not None))
    return Text(np.array([*chosen, END]), Progress(*map(np.concatenate, zip(*moments, strict=True))))


def fit(editor: Editor, examples: Sequence[Example], epochs: int) -> Iterator[int]:
    generator = random.Random(0)

    def loss(batch: Sequence[Example]) -> Tensor:
        unions, cuts, held = losses(editor, batch, generator)
        return unions + cuts + _HELD_WEIGHT * held

    return descend(editor, examples, lambda e: len(e.choices.cues), loss, epochs=epochs, batch_size=16)


def losses(editor: Editor, batch: Sequence[Example], generator: random.Random) -> tuple[Tensor, ...]:
    """The surprise at the unions, at the cuts, and at which words each holds."""
    vectors = padded([example.drawn(generator) for example in batch])
    labels, cues, steps, links, surroundings = map(padded, zip(*(e.choices for e in batch), strict=True))
    words, following, keys, held = editor.reader(vectors, labels, cues, steps)
    pair = Pair(words, following, keys, cues, steps, links, surroundings)
    surprises, missed = [torch.zeros(()), torch.zeros(())], torch.zeros(())
    for is_cut, kinds in enumerate([[0], [1, 2]]):
        known = [(n, found) for n, e in enumerate(batch) for kind in kinds if (found := e.texts[kind])]
        if not known:
            continue
        rows = torch.tensor([n for n, _ in known])
        *places, written, allowed = map(padded, zip(*(found.moments for _, found in known), strict=True))
        room = (0, links.shape[1] - written.shape[2])
        moments = Moments(*[*places, functional.pad(written, room), functional.pad(allowed, room)])
        chosen = padded([found.chosen + 1 for _, found in known]) - 1
        scores = editor.pointer(Pair(*(part[rows] for part in pair)), torch.full_like(rows, is_cut), moments)
        surprises[is_cut] = functional.nll_loss(
            scores.flatten(0, 1), chosen.flatten(), ignore_index=-1, reduction="sum"
        )
        holds, counts = moments.written.amax(1), moments.open[:, 0] * (chosen[:, :1] != END)
        odds, holds, counts = (part[:, len(GLUE) :] for part in (held[rows, :, is_cut], holds, counts))
        missed = missed + functional.binary_cross_entropy_with_logits(odds, holds, counts, reduction="sum")
    return *surprises, missed
