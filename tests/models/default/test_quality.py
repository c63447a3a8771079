"""Floors under the shipped model, on small model-labelled corpora that it was not trained on."""

import json
from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

import sentfuse
from benchmarks.contrast_pairs import faults
from sentfuse._evaluation.baselines import BASELINES
from sentfuse._evaluation.overlap import rouge

FLOORS = {"intersection": 0.85, "union": 0.88}
MOST_FAULTS = {"missed conflict": 2, "false conflict": 2, "said twice": 2, "false agreement": 1}


def corpus(name):
    return [
        json.loads(line) for line in (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    ]


@pytest.mark.parametrize("mode", FLOORS)
def test_fusions_are_near_the_references_where_no_simple_baseline_is(mode):
    groups = corpus("quality.jsonl")

    def score(system):
        return mean(rouge(system(group["sentences"]), [group[mode]]) for group in groups)

    assert score(lambda sentences: sentfuse.fuse(sentences, mode=mode).text) >= FLOORS[mode]
    assert max(map(score, BASELINES[mode].values())) < FLOORS[mode]


def test_few_unions_fall_back_to_a_join():
    groups = [group["sentences"] for group in corpus("quality.jsonl")]
    assert sum(union.fallback for union in sentfuse.Fuser().fuse_many(groups, mode="union")) <= 3


def test_same_is_told_from_different_and_nothing_is_lost():
    failed = Counter(
        name for pair in corpus("contrasts.jsonl") for name, fails in faults(pair).items() if fails
    )
    assert {name: count for name, count in failed.items() if count > MOST_FAULTS.get(name, 0)} == {}
