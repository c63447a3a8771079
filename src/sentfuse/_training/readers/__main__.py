"""Retrain the head that judges seams and the ranking's charges, and write them over the shipped ones."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from sentfuse._compare.reading import SEAM_HEAD
from sentfuse._models.default import scrutiny
from sentfuse._models.default.model import DefaultModel
from sentfuse._models.default.ranking import CHARGES, FEATURES
from sentfuse._models.files import SHIPPED, read_model
from sentfuse._results.fusion import MODES
from sentfuse._training.readers import charges, seams
from sentfuse._training.readers.damage import versions
from sentfuse._training.readers.readings import Read, read_candidates

_FOLDS = 3


def damaged_texts(data: Path) -> list[seams.Text]:
    return [
        seams.Text(*side, torch.tensor([is_broken, -1.0]))
        for pair in versions(data)
        for side, (_, is_broken) in zip(seams.encoded(pair[0][0], pair[1][0]), pair, strict=True)
    ]


def read_texts(read: Sequence[Read]) -> dict[int, seams.Text]:
    """By position, each on the side of the encoder where a fusion has it."""
    texts = {}
    for number, item in enumerate(read):
        if item.beside is not None:
            is_union = item.mode == "union"
            sides = (
                seams.encoded(item.words, item.beside) if is_union else seams.encoded(item.beside, item.words)
            )
            labels = torch.tensor([float(test not in item.passed) for test in "GF"])
            texts[number] = seams.Text(*sides[not is_union], labels)
    return texts


def with_held_out_flaws(
    read: Sequence[Read], texts: dict[int, seams.Text], damaged: list[seams.Text]
) -> list[Read]:
    """The charges must see the head's verdicts as they come out on groups that it was not trained on."""
    judged = list(read)
    for fold in range(_FOLDS):
        head = seams.fit(damaged, [text for n, text in texts.items() if read[n].group % _FOLDS != fold])
        for n, text in texts.items():
            if read[n].group % _FOLDS == fold and (doubts := read[n].doubts):
                broken, misleading = head.judge([text])[0].sigmoid().tolist()
                judged[n] = replace(read[n], doubts=(broken, misleading, *doubts[2:]))
    return [item for item in judged if item.doubts]


def fitted_charges(mode: str, read: Sequence[Read]) -> dict[str, float]:
    best = [
        item
        for fold in range(_FOLDS)
        for item in charges.chosen(
            [item for item in read if item.group % _FOLDS == fold],
            charges.fit([item for item in read if item.group % _FOLDS != fold]),
        )
    ]
    shares = (f"{test} {100 * sum(test in item.passed for item in best) / len(best):.0f}" for test in "GFCNU")
    print(f"{mode}: of {len(best)} choices in cross-validation, the percentage that pass", *shares)
    return dict(zip([*FEATURES[mode], *scrutiny.NAMES], charges.fit(read).round(5).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("--pairs", type=Path, default=Path("pairs"), help="the project's own pairs")
    arguments = parser.parse_args()
    forests = DefaultModel.from_file(read_model(SHIPPED / "default.model"), FEATURES).forests
    read = list(read_candidates(arguments.data, arguments.pairs, forests))
    texts, damaged = read_texts(read), damaged_texts(arguments.data)
    judged = with_held_out_flaws(read, texts, damaged)
    table = {mode: fitted_charges(mode, [item for item in judged if item.mode == mode]) for mode in MODES}
    seams.export(seams.fit(damaged, list(texts.values())), SEAM_HEAD)
    CHARGES.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
