"""Writing the appraiser as an ONNX graph that gives chances."""

from pathlib import Path

import torch
from torch import Tensor, nn

from scripts.appraiser.network import Appraiser, Odds
from sentfuse._digest.appraiser.sheet import Sheet
from sentfuse._training.descent import padded

_PASSAGES, _TOKENS = "passages", "tokens"


class _Chances(nn.Module):
    def __init__(self, appraiser: Appraiser) -> None:
        super().__init__()
        self.appraiser = appraiser

    def forward(self, *sheet: Tensor) -> tuple[Tensor, ...]:
        grades, *rest = self.appraiser(*sheet)
        return grades.softmax(2), *(odds.sigmoid() for odds in rest)


def export(appraiser: Appraiser, example: Sheet, path: Path) -> None:
    axes = {name: {1: _PASSAGES} for name in (*Sheet._fields, *Odds._fields)}
    axes |= {name: {1: _PASSAGES, 2: _PASSAGES} for name in ("relations", "tells", "prepares")}
    axes |= {"tokens": {1: _PASSAGES, 2: _TOKENS}, "matches": {1: _PASSAGES, 2: _TOKENS, 3: _PASSAGES}}
    torch.onnx.export(
        _Chances(appraiser).eval(),
        tuple(padded([array]) for array in example),
        path,
        input_names=Sheet._fields,
        output_names=Odds._fields,
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
