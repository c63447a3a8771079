"""`check` beside facebook/bart-large-mnli, on a seeded sample and one thread. It needs the `nli` extra.

    python -m benchmarks.check_rival DATA

BART reads the whole article as its premise. Run `benchmarks.check_quality` first, for our cross-validated
scores. Times are CPU times, without loading, and passes are those of our encoder.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import torch
import transformers

import sentfuse
from benchmarks.check_examples import Example, for_fitting
from benchmarks.check_quality import SCORES, SETS, area
from sentfuse._compare.reading import read

RIVAL = "facebook/bart-large-mnli"

Measured = tuple[float, float, float, int]
"""The rival's score and seconds, and our seconds and passes."""


def sample(examples: Sequence[Example], name: str, size: int) -> list[int]:
    return random.Random(0).sample([i for i, example in enumerate(examples) if example.set == name], size)


def measured(examples: Sequence[Example]) -> Iterator[Measured]:
    torch.set_num_threads(1)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(RIVAL).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(RIVAL)
    sentfuse.check("The ferry left.", ["The boat sailed."])
    for example in examples:
        start = time.process_time()
        pair = tokenizer(
            " ".join(example.documents), example.text, truncation="only_first", return_tensors="pt"
        )
        with torch.inference_mode():
            chance = model(**pair).logits.softmax(-1)[0, model.config.label2id["entailment"]]
        read.cache_clear()
        middle = time.process_time()
        sentfuse.check(example.text, example.documents)
        yield float(chance), middle - start, time.process_time() - middle, read.cache_info().misses


def line(examples: Sequence[Example], ours: Sequence[float], rows: Sequence[Measured]) -> str:
    labels = [example.is_supported for example in examples]
    theirs, their_seconds, seconds, passes = zip(*rows, strict=True)
    return (
        f"area {area(labels, ours):.1f} against {area(labels, theirs):.1f}, "
        f"{fmean(seconds):.2f} s against {fmean(their_seconds):.2f} s, "
        f"{fmean(passes):.1f} passes (at most {max(passes)}), "
        f"{fmean(len(' '.join(example.documents).split()) for example in examples):.0f} words"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("--size", type=int, default=50, help="texts of each set")
    arguments = parser.parse_args()
    examples, scores = for_fitting(arguments.data), json.loads(SCORES.read_bytes())
    for name in SETS:
        numbers = sample(examples, name, arguments.size)
        chosen = [examples[i] for i in numbers]
        print(f"{name:11} {line(chosen, [scores[i] for i in numbers], list(measured(chosen)))}", flush=True)


if __name__ == "__main__":
    main()
