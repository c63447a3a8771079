"""Training the head that judges a text's cuts and joins."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from sentfuse._compare.encoder import encoder
from sentfuse._compare.fluency import seams
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._text.sentence import Word

_HIDDEN, _BATCH, _EPOCHS = 64, 32, 5


class Text(NamedTuple):
    vectors: Tensor
    seams: Tensor
    labels: Tensor
    """Whether it is ungrammatical, and whether it is unfaithful, or -1 where that is not known."""


def encoded(premise: Sequence[Word], hypothesis: Sequence[Word]) -> list[tuple[Tensor, Tensor]]:
    """The vectors and the seams of each side."""
    inputs = encoder().read(Sameness(Wording.of(premise), Wording.of(hypothesis)))
    sides = (inputs["premise"], premise), (inputs["hypothesis"], hypothesis)
    return [
        (torch.tensor(vectors, dtype=torch.float16), torch.tensor(seams(words))) for vectors, words in sides
    ]


class SeamHead(nn.Module):
    """From word vectors, with a batch first, to two log-odds for the start, each gap and the end."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.drop = nn.Dropout(0.25)
        self.words = nn.Linear(width, _HIDDEN, bias=False)
        self.gaps = nn.Conv1d(_HIDDEN, _HIDDEN, 4, padding=2)
        self.verdicts = nn.Linear(_HIDDEN, 2)

    def forward(self, vectors: Tensor) -> Tensor:
        words = functional.gelu(self.words(functional.layer_norm(vectors, (self.words.in_features,)) / 2))
        gaps = functional.gelu(self.gaps(self.drop(words).transpose(1, 2))).transpose(1, 2)
        return self.verdicts(self.drop(gaps)) - 3

    def judge(self, texts: Sequence[Text]) -> Tensor:
        """The log-odds of each text, whose odds are the sum of its seams'."""
        gaps = self(pad_sequence([text.vectors.float() for text in texts], batch_first=True))
        counted = pad_sequence([text.seams for text in texts], batch_first=True)
        return gaps.masked_fill(~counted[..., None], -1e4).logsumexp(1)


def fit(damaged: Sequence[Text], read: Sequence[Text]) -> SeamHead:
    """The last epochs see only the readings, which say how often our own candidates are broken."""
    torch.manual_seed(0)
    generator = random.Random(0)
    head = SeamHead(read[0].vectors.shape[1])
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.2)
    for epoch in range(_EPOCHS):
        optimiser.param_groups[0]["lr"] = 1e-3 * 0.5**epoch
        texts = [*read, *(damaged if epoch < _EPOCHS - 2 else [])]
        generator.shuffle(texts)
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            labels = torch.stack([text.labels for text in batch])
            missed = functional.binary_cross_entropy_with_logits(
                head.judge(batch), labels.clamp(min=0), labels >= 0
            )
            optimiser.zero_grad()
            missed.backward()
            optimiser.step()
    head.eval()
    return head


def export(head: SeamHead, path: Path) -> None:
    torch.onnx.export(
        head,
        (torch.ones(1, 5, head.words.in_features),),
        path,
        input_names=["vectors"],
        output_names=["gaps"],
        dynamic_axes={"vectors": {1: "words"}, "gaps": {1: "gaps"}},
        opset_version=17,
        dynamo=False,
    )
