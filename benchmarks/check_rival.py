"""`check` beside facebook/bart-large-mnli, on a seeded sample and one thread. It needs the `nli` extra.

    python -m benchmarks.check_rival DATA

BART is scored on the two passages that our search finds for each sentence, and is also timed on a few whole
articles, which it cuts at 1,024 tokens. Run `benchmarks.check_quality` first, for our cross-validated scores.
Times are CPU times, without loading.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
import transformers

import sentfuse
from benchmarks.check_examples import Example, for_fitting
from benchmarks.check_quality import SCORES, SETS, area
from sentfuse._check.claims import parse
from sentfuse._check.cutting import all_passages
from sentfuse._check.search import Index

RIVAL = "facebook/bart-large-mnli"


@cache
def _rival() -> tuple[Any, Any]:
    torch.set_num_threads(1)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(RIVAL).eval()
    return model, transformers.AutoTokenizer.from_pretrained(RIVAL)


def rival_score(premise: str, text: str) -> float:
    model, tokenizer = _rival()
    with torch.inference_mode():
        logits = model(**tokenizer(premise, text, truncation="only_first", return_tensors="pt")).logits
    return float(logits.softmax(-1)[0, model.config.label2id["entailment"]])


def found_for(example: Example) -> str:
    best = Index(map(all_passages, example.documents)).matches(parse(example.text).words).covering()[:2]
    passages = {found for passage in best for found in passage.in_context()}
    return " ".join(found.passage.text for found in sorted(passages, key=lambda found: found.number))


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def quality_line(examples: Sequence[Example], ours: Sequence[float]) -> str:
    labels = [example.is_supported for example in examples]
    theirs, seconds = zip(*(timed(partial(rival_score, found_for(e), e.text)) for e in examples), strict=True)
    return (
        f"{len(labels)} texts: area {area(labels, ours):.1f} against {area(labels, theirs):.1f}, "
        f"BART {fmean(seconds):.2f} s on two passages"
    )


def speed_line(examples: Sequence[Example]) -> str:
    articles = [" ".join(example.documents) for example in examples]
    theirs = [timed(partial(rival_score, a, e.text))[1] for a, e in zip(articles, examples, strict=True)]
    ours = [timed(partial(sentfuse.check, e.text, e.documents))[1] for e in examples]
    return (
        f"{len(examples)} articles of {fmean(len(article.split()) for article in articles):.0f} words: "
        f"{fmean(ours):.2f} s against {fmean(theirs):.2f} s, {sum(theirs) / sum(ours):.1f} times as fast"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("--size", type=int, default=80, help="texts of each set that are scored")
    parser.add_argument("--whole", type=int, default=5, help="texts of each set that are timed")
    arguments = parser.parse_args()
    examples, scores = for_fitting(arguments.data), json.loads(SCORES.read_bytes())
    sentfuse.check("The ferry left.", ["The boat sailed."])
    rival_score("The boat sailed.", "The ferry left.")
    for name in SETS:
        numbers = random.Random(0).sample(
            [i for i, e in enumerate(examples) if e.set == name], arguments.size
        )
        chosen = [examples[i] for i in numbers]
        print(f"{name:11} {speed_line(chosen[: arguments.whole])}", flush=True)
        print(f"{name:11} {quality_line(chosen, [scores[i] for i in numbers])}", flush=True)


if __name__ == "__main__":
    main()
