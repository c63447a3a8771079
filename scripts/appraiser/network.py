"""The appraiser's network. Tensors have a batch of sheets first."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from sentfuse._digest.appraiser.sheet import EARLIER, ITSELF, OWN_DOCUMENT, PREVIOUS, Sheet
from sentfuse._training.attention import ABSENT, Attention

_TOKEN, _WIDTH, _PAIR, _POOLS, _GRADES = 48, 96, 48, 4, 4


class Odds(NamedTuple):
    grades: Tensor
    opens: Tensor
    leans: Tensor
    tells: Tensor
    prepares: Tensor


class Appraiser(nn.Module):
    def __init__(self, example: Sheet) -> None:
        super().__init__()
        relations = example.relations.shape[2] + 2 * 4 * _POOLS
        self.tokens = nn.Linear(example.tokens.shape[2], _TOKEN)
        self.echoes = nn.Linear(8, _TOKEN)
        self.neighbours = nn.Conv1d(_TOKEN, _TOKEN, 3, padding=1)
        self.pools = nn.Linear(_TOKEN, 2 * _POOLS)
        self.passages = nn.Linear((_POOLS + 1) * _TOKEN + example.cues.shape[1], _WIDTH)
        self.relations = nn.Linear(relations, _PAIR)
        self.likeness = nn.Linear(_PAIR, 6)
        self.support = nn.Linear(18, _WIDTH)
        self.attention = Attention(_WIDTH, _PAIR)
        self.own = nn.Linear(_WIDTH, _GRADES + 2)
        self.sides = nn.Linear(_WIDTH, 4 * _PAIR)
        self.pairs = nn.Sequential(nn.Linear(_PAIR, _PAIR), nn.ReLU(), nn.Linear(_PAIR, 2))
        self.drop = nn.Dropout(0.25)

    def forward(self, tokens: Tensor, matches: Tensor, cues: Tensor, relations: Tensor) -> Odds:
        is_token = (tokens[..., 0] != 0)[..., None].float()
        is_passage = is_token[:, :, 0]
        itself, own, earlier, previous = (
            relations[..., k] for k in (ITSELF, OWN_DOCUMENT, EARLIER, PREVIOUS)
        )
        foreign = (1 - own) * is_passage.transpose(1, 2)
        echoes = [(matches * among[:, :, None, :, None]).amax(3) for among in (earlier, previous, foreign)]
        echoes.append(_mean(matches.relu() ** 3 * 8, foreign[:, :, None, :, None], 3))
        words = self.drop(self.tokens(2 * self.drop(tokens))) + self.echoes(3 * torch.cat(echoes, 3))
        flat = (words * is_token).flatten(0, 1).transpose(1, 2)
        words = words + self.neighbours(flat.relu()).transpose(1, 2).reshape_as(words)
        shares = (self.pools(words) + ABSENT * (1 - is_token)).softmax(2).transpose(2, 3)
        meanings = torch.cat([(shares[:, :, :_POOLS] @ words).flatten(2), words[:, :, 0]], 2)
        passages = self.passages(torch.cat([self.drop(meanings), 2 * cues], 2))

        # Each pool finds the words that matter to it, and how well the other passage matches those.
        graded = torch.cat([matches, 2 * (matches - 0.5).relu()], 4)
        matched = (shares[:, :, _POOLS:] @ graded.flatten(3)).reshape(*shares.shape[:2], _POOLS, -1, 4)
        matched = matched.transpose(2, 3).flatten(3)
        pairs = self.relations(3 * torch.cat([relations, matched, matched.transpose(1, 2)], 3))
        likeness = (self.likeness(pairs.relu()) - 2).sigmoid()
        support = [(likeness * among[..., None]).sum(2).log1p() for among in (foreign, own - itself)]
        support.append((likeness * foreign[..., None]).amax(2))
        passages = passages + self.support(3 * torch.cat(support, 2))
        passages = self.attention(passages, pairs.relu() / 8, is_passage[..., 0] == 0)

        row, column, query, key = self.sides(self.drop(passages)).split(_PAIR, 2)
        pairs = pairs + row[:, :, None] + column[:, None] + query[:, :, None] * key[:, None]
        own, between = self.own(self.drop(passages)), self.pairs(pairs.relu()) - 3
        return Odds(own[..., :_GRADES], *own[..., _GRADES:].unbind(2), *between.unbind(3))


def _mean(values: Tensor, weights: Tensor, axis: int) -> Tensor:
    return (values * weights).sum(axis) / (weights.sum(axis) + 1)
