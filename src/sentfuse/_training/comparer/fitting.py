"""Training the head on cached examples, and writing it as ONNX."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from sentfuse._compare.comparison import RELATIONS
from sentfuse._training.comparer.network import INPUTS, Head, Logits
from sentfuse._training.comparer.sources import Example

_BATCH = 24
_LEARNING_RATE = 2.5e-3


def fit(train: Mapping[str, Sequence[Example]], trust: Mapping[str, float], epochs: int) -> Iterator[Head]:
    """The head after each epoch."""
    torch.manual_seed(0)
    generator = random.Random(0)
    head = Head()
    # Each set draws the line between same and new in its own place. Only fully trusted ones move ours.
    leanings = torch.nn.Parameter(torch.zeros(len(train)))
    trusted = torch.tensor([trust[name] for name in train])
    examples = [e | {"set": torch.tensor([n])} for n, name in enumerate(train) for e in train[name]]
    optimiser = torch.optim.AdamW([*head.parameters(), leanings], _LEARNING_RATE, weight_decay=0.05)
    steps = epochs * (len(examples) // _BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, total_steps=steps, pct_start=0.1
    )
    for _ in range(epochs):
        examples.sort(key=lambda example: max(example["links"].shape) + 12 * generator.random())
        starts = list(range(0, len(examples), _BATCH))
        generator.shuffle(starts)
        head.train()
        for start in starts:
            batch = _padded(examples[start : start + _BATCH])
            sets = batch["set"].long()
            logits = head(*(batch[name] for name in INPUTS))
            optimiser.zero_grad()
            torch.autograd.backward(_loss(logits, batch, trusted[sets], (leanings * (trusted < 1))[sets]))
            torch.nn.utils.clip_grad_norm_(head.parameters(), 1)
            optimiser.step()
            schedule.step()
        yield head.eval()


def _padded(examples: Sequence[Example]) -> Example:
    batch = {}
    for name in examples[0]:
        shape = map(max, zip(*(example[name].shape for example in examples), strict=True))
        batch[name] = torch.full((len(examples), *shape), 0.0 if name in INPUTS else -1.0)
        for row, example in zip(batch[name], examples, strict=True):
            row[tuple(map(slice, example[name].shape))] = example[name]
    return batch


def _loss(logits: Logits, batch: Example, trust: Tensor, leaning: Tensor) -> Tensor:
    new = _missed(logits.premise_new + leaning, batch["premise_new"]).sum(1)
    new = new + _missed(logits.hypothesis_new + leaning, batch["hypothesis_new"]).sum(1)
    relation = -(logits.relation.log_softmax(1) - 1e4 * (1 - batch["relations"])).logsumexp(1)
    entails = _missed(logits.entails + leaning, batch["entails"]) * trust
    links = _missed(logits.links, batch["links"]).sum((1, 2))
    return (0.12 * links + 0.25 * new * trust[:, 0] + relation + 0.5 * entails[:, 0]).mean()


def _missed(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, labels.clamp(min=0), reduction="none") * (
        labels >= 0
    )


@torch.no_grad()
def scores(head: Head, examples: Sequence[Example]) -> dict[str, float]:
    """F1 of reworded links and of new words, and the share of right entailments and relations."""
    batch = _padded(examples)
    logits: Logits = head(*(batch[name] for name in INPUTS))
    chosen = batch["relations"].gather(1, logits.relation.argmax(1, keepdim=True))
    judged = batch["entails"] >= 0
    return {
        "reworded links": _f1(logits.links, torch.where(batch["reworded"] > 0, batch["links"], -1)),
        "new words": _f1(logits.hypothesis_new, batch["hypothesis_new"]),
        "entailment": float(((logits.entails > 0) == batch["entails"])[judged].float().mean()),
        "relation": float(chosen[batch["relations"].sum(1) < len(RELATIONS)].mean()),
    }


def _f1(logits: Tensor, labels: Tensor) -> float:
    found, right = (logits > 0) & (labels >= 0), labels > 0
    return float(2 * (found & right).sum() / (found.sum() + right.sum()))


def export(head: Head, example: Example, path: Path) -> None:
    rows, columns = {1: "premise_words"}, {1: "hypothesis_words"}
    axes = {name: rows if name.startswith("premise") else columns for name in (*INPUTS, *Logits._fields)}
    axes |= {"grid": {2: rows[1], 3: columns[1]}, "links": {1: rows[1], 2: columns[1]}}
    torch.onnx.export(
        head,
        tuple(example[name][None].float() for name in INPUTS),
        path,
        input_names=INPUTS,
        output_names=Logits._fields,
        dynamic_axes={name: axes[name] for name in axes if name not in ("summary", "entails", "relation")},
        opset_version=17,
        dynamo=False,
    )
