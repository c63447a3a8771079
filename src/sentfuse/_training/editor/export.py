"""Writing the editor as two ONNX graphs: one that reads a pair, and one that takes a step."""

from pathlib import Path

import torch
from torch import Tensor, nn

from sentfuse._models.default.editor.search import STATE
from sentfuse._training.descent import padded
from sentfuse._training.editor.fitting import Example
from sentfuse._training.editor.network import Editor, Moments, Pair, Pointer

_READ = ("vectors", "labels", "cues", "steps")
_CHOICES, _RIVALS = "choices", "rivals"


class _Step(nn.Module):
    """Several rival texts for one pair stand where training has the moments of one text."""

    def __init__(self, pointer: Pointer) -> None:
        super().__init__()
        self.pointer = pointer

    def forward(self, is_cut: Tensor, states: Tensor, *rest: Tensor) -> tuple[Tensor, Tensor]:
        pair, moments = Pair(*rest[: len(Pair._fields)]), Moments(*rest[len(Pair._fields) :])
        _, states = self.pointer.memory(self.pointer.news(pair, is_cut, moments).transpose(0, 1), states)
        return self.pointer.scores(pair, states, moments), states


def export(editor: Editor, example: Example, reader: Path, pointer: Path) -> None:
    labels, cues, steps, links, surroundings = (padded([array]) for array in example.choices)
    inputs = (torch.ones(1, labels.shape[1], editor.reader.words.in_features), labels, cues, steps)
    _write(editor.reader, inputs, _READ, (*Pair._fields[:3], "held"), reader)
    words, following, keys, _ = (part.detach() for part in editor.reader(*inputs))
    pair = Pair(words, following, keys, cues, steps, links, surroundings)
    found = next(filter(None, example.texts))
    moments = Moments(*(padded([array[:2]]) for array in found.moments))
    arguments = (torch.tensor([0]), torch.zeros(1, 2, STATE), *pair, *moments)
    names = ("is_cut", "states", *Pair._fields, *Moments._fields)
    _write(_Step(editor.pointer).eval(), arguments, names, ("scores", "next_states"), pointer)


def _write(
    module: nn.Module,
    example: tuple[Tensor, ...],
    inputs: tuple[str, ...],
    outputs: tuple[str, ...],
    path: Path,
) -> None:
    axes = {name: {1: _RIVALS} for name in ("states", "next_states", *Moments._fields)}
    axes |= {name: {1: _RIVALS, 2: _CHOICES} for name in ("written", "open", "scores")}
    axes |= {name: {1: _CHOICES, 2: _CHOICES} for name in ("steps", "links")}
    axes |= {"surroundings": {2: _CHOICES, 3: _CHOICES}, "is_cut": {}}
    torch.onnx.export(
        module,
        example,
        path,
        input_names=inputs,
        output_names=outputs,
        dynamic_axes={name: axes.get(name, {1: _CHOICES}) for name in (*inputs, *outputs)},
        opset_version=17,
        dynamo=False,
    )
