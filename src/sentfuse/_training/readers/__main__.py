"""Retrain the judge and the ranking's charges, and write them over the shipped ones."""

import argparse
import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import torch

from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.judge.exhibit import exhibit
from sentfuse._models.default.judge.verdicts import JUDGE
from sentfuse._models.default.model import DefaultModel
from sentfuse._models.default.ranking import CHARGES, FEATURES, FORESTS
from sentfuse._models.files import SHIPPED, read_model
from sentfuse._training import written
from sentfuse._training.readers import charges, judge, readings

_EPOCHS = 3

Pairs = Iterable[tuple[written.Row, ComparedGroup]]


def train_judge(pairs: Pairs) -> None:
    contests = [
        list(contest)
        for pair in pairs
        for _, contest in groupby(readings.cases(*pair), lambda case: case.mode)
    ]
    torch.manual_seed(0)
    example = exhibit(contests[0][0].candidate)
    network = judge.Judge(example)
    for epoch in judge.fit(network, contests, _EPOCHS):
        print(f"epoch {epoch + 1} of {_EPOCHS}", flush=True)
    judge.export(network, example, JUDGE)


def evidence(pairs: Pairs) -> dict[str, list[readings.Read]]:
    forests = DefaultModel.from_file(read_model(SHIPPED / "default.model"), FEATURES).forests
    read: dict[str, list[readings.Read]] = {aim: [] for aim in FORESTS}
    for number, pair in enumerate(pairs):
        for aim in FORESTS:
            read[aim] += readings.ranked(aim, number, *pair, forests)
    return read


def write_charges(read: dict[str, Sequence[readings.Read]]) -> None:
    table = {
        aim: {stage: charges.fit(aim, stage, read[aim]) for stage in ("first", "judged")} for aim in read
    }
    CHARGES.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["judge", "charges"])
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("--pairs", type=Path, default=Path("pairs"), help="the project's own pairs")
    arguments = parser.parse_args()
    # The charges must see the editor and the judge as they do on pairs that neither was trained on.
    name = "readings.jsonl" if arguments.part == "judge" else "readings-held-out.jsonl"
    pairs = written.pairs(arguments.data, arguments.pairs, name)
    if arguments.part == "judge":
        train_judge(pairs)
    else:
        write_charges(dict(evidence(pairs)))


if __name__ == "__main__":
    main()
