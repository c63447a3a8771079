"""The head: from the encoder's word vectors to links, new words, entailment and a relation."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sentfuse._compare.comparison import RELATIONS
from sentfuse._compare.encoder_files import LAYERS

INPUTS = ("premise", "hypothesis", "summary", "grid", "premise_unmatched", "hypothesis_unmatched")
_WIDTH, _HIDDEN, _CHANNELS = 384, 96, 12
_CUES = len(LAYERS) + 3 + 2
_ABSENT = -1e4


class Logits(NamedTuple):
    links: Tensor
    premise_new: Tensor
    hypothesis_new: Tensor
    entails: Tensor
    relation: Tensor


class Head(nn.Module):
    """Tensors have a batch first. Padding is a word whose vector is zero."""

    def __init__(self) -> None:
        super().__init__()
        self.drop = nn.Dropout(0.15)
        self.words = nn.Linear(len(LAYERS) * _WIDTH, _HIDDEN)
        self.sides = nn.Embedding(2, _HIDDEN)
        self.bilinear = nn.Linear(_HIDDEN, _HIDDEN, bias=False)
        self.context = nn.Conv2d(_CUES, _CHANNELS, 3, padding=1)
        self.affinity = nn.Conv2d(_CUES + _CHANNELS, 1, 1)
        self.no_link = nn.Linear(_HIDDEN, 1)
        self.refined = nn.Conv2d(_CHANNELS + 4, _CHANNELS, 3, padding=1)
        self.link = nn.Conv2d(_CHANNELS + 2, 1, 1)
        self.summary = nn.Linear(_WIDTH, 24)
        self.evidence = nn.Linear(3 * _HIDDEN + 2 * _CUES + 3 + 3, _HIDDEN)
        self.neighbours = nn.Conv1d(_HIDDEN, _HIDDEN, 3, padding=1)
        self.new = nn.Linear(_HIDDEN, 1)
        self.pooled = nn.Linear(_HIDDEN, 32)
        self.verdict = nn.Linear(2 * (3 * 32 + 3) + 24 + 3, 96)
        self.verdicts = nn.Linear(96 + 3, 1 + len(RELATIONS))

    def forward(
        self, premise: Tensor, hypothesis: Tensor, summary: Tensor, grid: Tensor, *unmatched: Tensor
    ) -> Logits:
        present = [(side[..., :8].abs().sum(-1) > 0).float() for side in (premise, hypothesis)]
        cells = (present[0][:, :, None] * present[1][:, None])[:, None]
        a, b = (
            functional.normalize(s.reshape(s.shape[0], -1, len(LAYERS), _WIDTH), dim=-1)
            for s in (premise, hypothesis)
        )
        words = [self._word(side, number) for number, side in enumerate((a, b))]
        cosines = 3 * a.transpose(1, 2) @ b.permute(0, 2, 3, 1)
        bilinear = self.bilinear(words[0]) @ words[1].transpose(1, 2) / _HIDDEN**0.5
        places = [mask.cumsum(1) / mask.sum(1, keepdim=True) for mask in present]
        distance = (places[0][:, :, None] - places[1][:, None]).abs()
        cues = torch.cat([cosines, grid, bilinear[:, None], distance[:, None]], 1) * cells
        context = functional.gelu(self.context(cues)) * cells
        affinity = (4 * self.affinity(torch.cat([cues, context], 1)) + _ABSENT * (1 - cells))[:, 0]
        rows, columns = (
            torch.cat([scores, self.no_link(side)], 2).log_softmax(2)[..., :-1]
            for scores, side in ((affinity, words[0]), (affinity.transpose(1, 2), words[1]))
        )
        choices = torch.stack([rows, columns.transpose(1, 2)], 1).clamp(min=-12)
        refined = self.refined(torch.cat([context, choices / 4, choices.exp()], 1) * cells)
        links = self.link(torch.cat([3 * functional.gelu(refined), choices], 1))[:, 0]

        inference = summary[:, :3] / 3
        evidence = [
            self._evidence(words[0], words[1], rows.exp(), cues, unmatched[0], inference, present[0]),
            self._evidence(
                words[1], words[0], columns.exp(), cues.transpose(2, 3), unmatched[1], inference, present[1]
            ),
        ]
        new = [2 * self.new(side)[..., 0] for side in evidence]
        pooled = [self._pooled(*side) for side in zip(evidence, new, present, strict=True)]
        whole = torch.cat([*pooled, self.summary(self.drop(summary[:, 3:])), inference], 1)
        verdicts = self.verdicts(torch.cat([self.drop(functional.gelu(self.verdict(whole))), inference], 1))
        entails = verdicts[:, :1] + summary[:, 1:2] - summary[:, [0, 2]].logsumexp(1, keepdim=True)
        return Logits(links, new[0], new[1], entails, verdicts[:, 1:])

    def _word(self, layers: Tensor, side: int) -> Tensor:
        projected = self.words(layers.flatten(2) * 12) + self.sides.weight[side]
        return functional.dropout(functional.gelu(projected), self.drop.p, self.training)

    def _evidence(
        self,
        ours: Tensor,
        theirs: Tensor,
        attention: Tensor,
        cues: Tensor,
        unmatched: Tensor,
        inference: Tensor,
        present: Tensor,
    ) -> Tensor:
        """What is known of each word and of the words that it is linked to."""
        partner = attention @ theirs
        parts = [
            ours,
            partner,
            ours * partner,
            (cues * attention[:, None]).sum(3).transpose(1, 2),
            cues.amax(3).transpose(1, 2),
            torch.stack([2 * attention.sum(2), 2 * attention.amax(2), 3 * unmatched], 2),
            inference[:, None].expand(-1, ours.shape[1], -1),
        ]
        own = functional.gelu(self.evidence(torch.cat(parts, 2))) * present[..., None]
        return own + functional.gelu(self.neighbours(self.drop(own).transpose(1, 2))).transpose(1, 2)

    def _pooled(self, evidence: Tensor, new: Tensor, present: Tensor) -> Tensor:
        """A side as a whole, its new words apart, and how many of them there are."""
        features = functional.gelu(self.pooled(evidence)) * present[..., None]
        chances = (new.sigmoid() * present)[..., None]
        count, length = chances.sum(1), present.sum(1, keepdim=True)
        amounts = [count / length, count.log1p(), chances.amax(1)]
        marked = features * chances
        return torch.cat(
            [features.sum(1) / length, marked.sum(1) / (count + 0.5), marked.amax(1), *amounts], 1
        )
