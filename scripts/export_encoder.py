"""Write the encoder's graph without its weights. Needs torch, transformers and onnx.

python scripts/export_encoder.py

The graph takes one pair, so it needs no mask, and it scores only the relative positions that the pair can
hold. That saves a third of the time. The script stops unless it gives the logits of the original model.
"""

import io
import math
from typing import Any

import onnx
import torch
import transformers
from torch import Tensor

from sentfuse._compare.encoder_files import GRAPH, LAYERS, REPOSITORY, REVISION

_HEADS, _HEAD_SIZE, _POSITIONS = 6, 64, 256
_LONGEST = 512


class OnePair(torch.nn.Module):
    """From the word embeddings of a pair to its logits and the hidden states of `LAYERS`."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.deberta, self.pooler, self.classifier = model.deberta, model.pooler, model.classifier
        distances = model.deberta.encoder.get_rel_pos(torch.zeros(1, _LONGEST, 1))[0].long()
        self.buckets = torch.cat([distances[0].flip(0), distances[1:, 0]])

    def forward(self, embeddings: Tensor) -> tuple[Tensor, Tensor]:
        length = embeddings.shape[0]
        steps = torch.arange(length)
        reach = torch.minimum(steps[-1] + 1, torch.tensor(_POSITIONS))
        offsets = self.buckets[steps[:, None] - steps[None] + _LONGEST - 1]
        there, back = (
            (reach + o).clamp(min=0).minimum(2 * reach - 1).expand(_HEADS, -1, -1)
            for o in (offsets, -offsets)
        )
        positions = self.deberta.encoder.get_rel_embedding()
        near = slice(_POSITIONS - reach, _POSITIONS + reach)
        # With a batch of one, each dense layer is exported as a MatMul, which can be quantised.
        states = [self.deberta.embeddings.LayerNorm(embeddings[None])]
        for layer in self.deberta.encoder.layer:
            own, hidden = layer.attention.self, states[-1]
            query, key, value = (_heads(f(hidden)) for f in (own.query_proj, own.key_proj, own.value_proj))
            position_key, position_query = (
                _heads(f(positions)).transpose(1, 2)[:, :, near] for f in (own.key_proj, own.query_proj)
            )
            scores = (
                query @ key.transpose(1, 2)
                + (query @ position_key).gather(2, there)
                + (key @ position_query).gather(2, back).transpose(1, 2)
            )
            attended = (scores / math.sqrt(3 * _HEAD_SIZE)).softmax(-1) @ value
            hidden = layer.attention.output(
                attended.transpose(0, 1).reshape(1, -1, _HEADS * _HEAD_SIZE), hidden
            )
            states.append(layer.output(layer.intermediate(hidden), hidden))
        logits = self.classifier(self.pooler(states[-1]))[0]
        return logits, torch.stack([states[n][0] for n in LAYERS], 1)


def _heads(states: Tensor) -> Tensor:
    return states.reshape(-1, _HEADS, _HEAD_SIZE).transpose(0, 1)


def main() -> None:
    model = transformers.AutoModelForSequenceClassification.from_pretrained(REPOSITORY, revision=REVISION)
    pair = OnePair(model.eval()).eval()
    torch.manual_seed(0)
    for length in (400, 30):
        ids = torch.randint(5, 20_000, (length,))
        embeddings = model.deberta.embeddings.word_embeddings(ids).detach()
        torch.testing.assert_close(pair(embeddings)[0], model(ids[None]).logits[0], atol=1e-3, rtol=0)
    exported = io.BytesIO()
    torch.onnx.export(
        pair,
        (embeddings,),
        exported,
        input_names=["embeddings"],
        output_names=["logits", "states"],
        dynamic_axes={"embeddings": {0: "tokens"}, "states": {0: "tokens"}},
        do_constant_folding=False,
        opset_version=17,
        dynamo=False,
    )
    graph = onnx.load_from_string(exported.getvalue())
    for weight in graph.graph.initializer:
        weight.ClearField("raw_data")
    for node in graph.graph.node:
        node.ClearField("doc_string")
    onnx.save(graph, GRAPH)


if __name__ == "__main__":
    main()
