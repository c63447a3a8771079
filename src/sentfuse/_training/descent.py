"""Gradient descent over examples of uneven size, for the networks on the encoder's vectors."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Example = TypeVar("Example")
Array = NDArray[np.generic]

_LEARNING_RATE = 2e-3


def descend(
    network: nn.Module,
    examples: Sequence[Example],
    size: Callable[[Example], int],
    loss: Callable[[Sequence[Example]], Tensor],
    *,
    epochs: int,
    batch_size: int,
) -> Iterator[int]:
    """Pauses after each epoch. A batch holds examples of about one size, so that little of it is padding."""
    generator = random.Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, weight_decay=0.1, fused=True)
    steps = epochs * (len(examples) // batch_size + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, steps, pct_start=0.1)
    for epoch in range(epochs):
        order = sorted(examples, key=lambda example: size(example) + 4 * generator.random())
        batches = [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
        generator.shuffle(batches)
        network.train()
        for batch in batches:
            optimiser.zero_grad()
            torch.autograd.backward(loss(batch) / batch_size)
            nn.utils.clip_grad_norm_(network.parameters(), 10)
            optimiser.step()
            schedule.step()
        network.eval()
        yield epoch


def compact(array: Array) -> NDArray[Any]:
    """All the examples are held in memory."""
    return array.astype(np.float16) if array.dtype.kind == "f" else array


def padded(arrays: Sequence[Array]) -> Tensor:
    shape = map(max, zip(*(array.shape for array in arrays), strict=True))
    batch = torch.zeros(len(arrays), *shape, dtype=torch.long if arrays[0].dtype.kind == "i" else torch.float)
    for row, array in zip(batch, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = torch.from_numpy(array)
    return batch
