"""The editor's network. Tensors have a batch of pairs first, and padding is a choice without labels."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sentfuse._models.default.editor.choices import LABELS, NEW, WEIGHT
from sentfuse._models.default.editor.search import STATE
from sentfuse._training.attention import ABSENT, Attention

_WIDTH, _HIDDEN = 128, 48
_CUES, _STEPS, _SURROUNDINGS = 28, 24, 8


class Pair(NamedTuple):
    """What the reader makes of the choices, and those of their features that the pointer uses too."""

    words: Tensor
    following: Tensor
    keys: Tensor
    cues: Tensor
    steps: Tensor
    links: Tensor
    surroundings: Tensor


class Moments(NamedTuple):
    """The fields of `Progress`, with an axis of moments after that of the pairs."""

    latest: Tensor
    word: Tensor
    before: Tensor
    left_off: Tensor
    written: Tensor
    open: Tensor


class Reader(nn.Module):
    """Gives the first fields of `Pair`, and for each choice the log-odds that a union and a cut hold it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.words = nn.Linear(width, _WIDTH, bias=False)
        self.labels = nn.Embedding(LABELS, _WIDTH // 4)
        self.rest = nn.Linear(5 * _WIDTH // 4 + _CUES, _WIDTH)
        self.attention = Attention(_WIDTH, _STEPS)
        self.held = nn.Linear(_WIDTH, 2)
        self.keys = nn.Linear(2 * _WIDTH + 2, 2 * _HIDDEN)
        self.drop = nn.Dropout(0.2)
        nn.init.normal_(self.labels.weight, std=0.3)

    def forward(self, vectors: Tensor, labels: Tensor, cues: Tensor, steps: Tensor) -> tuple[Tensor, ...]:
        meanings = self.words(functional.layer_norm(vectors, (self.words.in_features,))) / 2
        words = self.drop(meanings) + self.rest(torch.cat([self.labels(labels).flatten(2), 2 * cues], 2))
        words = self.attention(words, steps, labels.sum(2) == 0)
        held = self.held(words)
        keys = self.keys(torch.cat([words, words.roll(1, 1), held.sigmoid()], 2))
        return words, words.roll(-1, 1), keys, held


class Pointer(nn.Module):
    """Scores the next choice at each moment of a text."""

    def __init__(self) -> None:
        super().__init__()
        self.tasks = nn.Embedding(2, _WIDTH)
        self.taken = nn.Linear(2 * _WIDTH + _STEPS, _WIDTH)
        self.memory = nn.GRU(_WIDTH, STATE, batch_first=True)
        self.query = nn.Sequential(
            nn.Linear(STATE + 4 * _WIDTH + 3, 3 * _HIDDEN), nn.ReLU(), nn.Linear(3 * _HIDDEN, 2 * _HIDDEN)
        )
        self.situation = nn.Linear(2 * _STEPS + 3 * _SURROUNDINGS, _HIDDEN)
        self.score = nn.Linear(_HIDDEN, 1)
        self.drop = nn.Dropout(0.15)

    def forward(self, pair: Pair, is_cut: Tensor, moments: Moments) -> Tensor:
        return self.scores(pair, self.memory(self.news(pair, is_cut, moments))[0], moments)

    def news(self, pair: Pair, is_cut: Tensor, moments: Moments) -> Tensor:
        """What the memory learns from the latest choice."""
        step = _at(pair.steps.flatten(1, 2), moments.before * pair.words.shape[1] + moments.latest)
        parts = [_at(pair.words, moments.latest), _at(pair.following, moments.word), 2 * step]
        return self.drop(self.taken(torch.cat(parts, 2))) + self.tasks(is_cut)[:, None]

    def scores(self, pair: Pair, states: Tensor, moments: Moments) -> Tensor:
        written, weights, new = moments.written, pair.cues[:, None, :, WEIGHT], pair.cues[:, None, :, NEW]
        covered = (written @ pair.links).clamp(max=1)
        pending = weights * (1 - written) * (1 - covered * (1 - new))
        around = torch.stack([written, covered, pending], 2).flatten(1, 2)[:, None]
        around = (around @ pair.surroundings.transpose(2, 3)).log1p()
        around = around.reshape(written.shape[0], _SURROUNDINGS, -1, 3, written.shape[2])
        situation = [
            _at(pair.steps, moments.word),
            _at(pair.steps, moments.left_off),
            around.permute(0, 2, 4, 1, 3).flatten(3),
        ]
        untold = pending * new
        context = [
            states,
            _at(pair.words, moments.latest),
            _at(pair.following, moments.word),
            _at(pair.following, moments.left_off),
            untold @ pair.words / (1 + untold.sum(2, keepdim=True)),
            torch.stack([pending.sum(2), untold.sum(2), written.sum(2)], 2).log1p(),
        ]
        query, probe = self.query(self.drop(torch.cat(context, 2))).split(_HIDDEN, 2)
        key, target = pair.keys.split(_HIDDEN, 2)
        hidden = 2 * self.situation(torch.cat(situation, 3)) + query[:, :, None] + key[:, None]
        scores = 2 * self.score(hidden.relu())[..., 0] + probe @ target.transpose(1, 2) / _HIDDEN**0.5
        return (scores + ABSENT * (1 - moments.open)).log_softmax(2)


class Editor(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.reader, self.pointer = Reader(width), Pointer()


def _at(table: Tensor, rows: Tensor) -> Tensor:
    """For each pair, the given rows of its table."""
    return table[torch.arange(table.shape[0])[:, None], rows]
