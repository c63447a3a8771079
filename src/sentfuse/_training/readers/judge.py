"""The judge's network, and its training on readings."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sentfuse._compare.encoder_files import LAYERS
from sentfuse._models.default.editor.choices import LABELS
from sentfuse._models.default.judge.exhibit import Encoded, Exhibit, exhibit
from sentfuse._training.attention import ABSENT, Attention
from sentfuse._training.descent import descend, padded

TESTS = "GFCNSU"
"""The letters of the fields of `Doubts`."""
_WIDTH, _MEANING = 96, 64
_RIVALRY = 3.0


class Case(NamedTuple):
    candidate: Encoded
    mode: str
    passed: str


class Judge(nn.Module):
    """Gives the log-odds of failing each test. A candidate's odds are the sum of its words'."""

    def __init__(self, example: Exhibit) -> None:
        super().__init__()
        self.meanings = nn.Linear(example.now.shape[1], 2 * _MEANING, bias=False)
        self.labels = nn.Embedding(LABELS, _WIDTH // 8)
        rest = example.labels.shape[1] * _WIDTH // 8 + example.cues.shape[1] + len(LAYERS)
        self.words = nn.Linear(4 * _MEANING + rest, _WIDTH)
        self.neighbours = nn.Conv1d(_WIDTH, _WIDTH, 3, padding=1)
        self.attention = Attention(_WIDTH, example.relations.shape[2])
        self.faults = nn.Linear(_WIDTH, 2 * len(TESTS))
        self.drop = nn.Dropout(0.2)
        nn.init.normal_(self.labels.weight, std=0.3)

    def forward(self, now: Tensor, before: Tensor, labels: Tensor, cues: Tensor, relations: Tensor) -> Tensor:
        layers = [
            functional.normalize(side.reshape(*side.shape[:2], len(LAYERS), -1), dim=3)
            for side in (now, before)
        ]
        ours, theirs = (10 * self.meanings(side.flatten(2)) for side in layers)
        change = 2 * (ours - theirs)[..., _MEANING:] * (now[..., :1] != 0)
        meanings = [ours[..., :_MEANING], theirs[..., :_MEANING], change, change.abs()]
        likeness = 4 * (layers[0] * layers[1]).sum(3) - 3
        parts = [self.drop(torch.cat(meanings, 2)), self.labels(labels).flatten(2), 2 * cues, likeness]
        is_padding = labels.sum(2) == 0
        words = self.words(torch.cat(parts, 2)) * ~is_padding[..., None]
        words = words + self.neighbours(words.relu().transpose(1, 2)).transpose(1, 2)
        local, general = self.faults(self.attention(words, relations, is_padding)).split(len(TESTS), 2)
        present = (~is_padding)[..., None].float()
        return (2 * local - 4 + ABSENT * (1 - present)).logsumexp(1) + (general * present).sum(
            1
        ) / present.sum(1)

    def judge(self, cases: Sequence[Case]) -> Tensor:
        return self(*map(padded, zip(*(exhibit(case.candidate) for case in cases), strict=True)))


def failures(cases: Sequence[Case]) -> tuple[Tensor, Tensor]:
    """Which tests each case failed, and which it was put to."""
    failed = [[test not in case.passed for test in TESTS] for case in cases]
    asked = [[test != ("S" if case.mode == "union" else "N") for test in TESTS] for case in cases]
    return torch.tensor(failed).float(), torch.tensor(asked).float()


def fit(judge: Judge, contests: Sequence[Sequence[Case]], epochs: int) -> Iterator[int]:
    """A contest has the candidates for one pair and mode. The judge must above all tell those apart."""

    def loss(batch: Sequence[Sequence[Case]]) -> Tensor:
        cases = [case for contest in batch for case in contest]
        odds, (failed, asked) = judge.judge(cases), failures(cases)
        rivals = torch.block_diag(*(torch.ones(len(c), len(c)) / len(c) for c in batch))[..., None]
        misordered = functional.softplus(odds - odds[:, None]) * failed[:, None] * (1 - failed) * asked
        missed = functional.binary_cross_entropy_with_logits(odds, failed, asked, reduction="sum")
        return (missed + _RIVALRY * (rivals * misordered).sum()) / 4

    def size(contest: Sequence[Case]) -> int:
        editings = [case.candidate.editing for case in contest]
        return max(len(e.words) if contest[0].mode == "union" else e.second for e in editings)

    return descend(judge, contests, size, loss, epochs=epochs, batch_size=10)


def export(judge: Judge, example: Exhibit, path: Path) -> None:
    axes = {name: {1: "words"} for name in Exhibit._fields} | {"relations": {1: "words", 2: "words"}}
    torch.onnx.export(
        judge,
        tuple(padded([array]) for array in example),
        path,
        input_names=Exhibit._fields,
        output_names=("odds",),
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
