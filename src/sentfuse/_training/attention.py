"""Attention between words that is biased by how they stand to each other."""

from torch import Tensor, nn

_HEADS, _LAYERS = 4, 2
ABSENT = -1e4


class _Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))
        self.parts = nn.Linear(width, 3 * width)
        self.mixed = nn.Linear(width, width)
        self.inner = nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))
        self.drop = nn.Dropout(0.15)

    def forward(self, words: Tensor, bias: Tensor) -> Tensor:
        size = self.mixed.in_features // _HEADS
        parts = self.parts(self.norms[0](words)).reshape(words.shape[0], -1, 3, _HEADS, size)
        queries, keys, values = parts.permute(2, 0, 3, 1, 4).unbind()
        attention = (queries / size**0.5 @ keys.transpose(2, 3) + bias).softmax(3)
        words = words + self.drop(self.mixed((attention @ values).transpose(1, 2).flatten(2)))
        return words + self.drop(self.inner(self.norms[1](words)))


class Attention(nn.Module):
    def __init__(self, width: int, relations: int) -> None:
        super().__init__()
        self.biases = nn.Linear(relations, _LAYERS * _HEADS)
        self.layers = nn.ModuleList(_Layer(width) for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(width)

    def forward(self, words: Tensor, relations: Tensor, is_padding: Tensor) -> Tensor:
        biases = 8 * self.biases(relations).permute(0, 3, 1, 2) + ABSENT * is_padding[:, None, None]
        for layer, bias in zip(self.layers, biases.split(_HEADS, 1), strict=True):
            words = layer(words, bias)
        return self.norm(words)
