"""Fit the scorer of `check`, and write it over the shipped one.

    python -m scripts.fit_checker DATA

Run it again whenever the comparer's head changes. `benchmarks.check_quality` cross-validates `fit`.
"""

import argparse
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from scipy.special import expit

from benchmarks.check_examples import Example, for_fitting
from sentfuse._check import scorer
from sentfuse._check.examining import Examined
from sentfuse._check.features import claim_features, word_features

Labelled = tuple[Example, list[Examined]]
Array = NDArray[np.float64]

# How much an example of each set counts. The pairs are many and easy.
_CLAIM_SETS = {"wice": 1.0, "qags-cnndm": 1.0, "qags-xsum": 1.0, "cases": 1.0, "pairs": 0.2}
_WORD_SETS = {"wice-tokens": 1.0, "cases": 1.0, "pairs": 0.2}
_PENALTY, _PENALTY_ON_OFFSETS = 1.0, 5.0
# A word is marked from this probability on, which suits F1 better than a half does.
_MARKED_FROM = 0.4


def fit(labelled: Sequence[Labelled]) -> scorer.Scorer:
    """The sets differ in how strict their judges were, and the scorer must not learn to tell them apart.

    So in each set the supported and the other texts count alike, and each has an offset that is then dropped.
    """
    sizes = Counter(example.set for example, _ in labelled)
    classes = Counter((example.set, example.is_supported) for example, _ in labelled)
    claims, words = [], []
    for example, sentences in labelled:
        last = sentences[-1]  # Any before it are there for its pronoun.
        if last.findings is None:
            continue
        if example.set in _CLAIM_SETS:
            count = (
                _CLAIM_SETS[example.set] * sizes[example.set] / 2 / classes[example.set, example.is_supported]
            )
            offsets = {f"{name}.offset": float(name == example.set) for name in _CLAIM_SETS}
            claims.append(
                (claim_features(last.findings, last.changes) | offsets, example.is_supported, count)
            )
        if example.set in _WORD_SETS and example.marks:
            features = word_features(last.findings)
            for i in np.flatnonzero(last.findings.weights):
                row = {name: values[i] for name, values in features.items()}
                words.append((row, is_marked(last.claim.places[i], example.marks), _WORD_SETS[example.set]))
    word = _regression(words)
    word["bias"] -= float(np.log(_MARKED_FROM / (1 - _MARKED_FROM)))
    claim = _regression(claims, least=0)
    return scorer.Scorer({name: claim[name] for name in claim if not name.endswith("offset")}, word)


def is_marked(place: tuple[int, int], marks: Sequence[Any]) -> bool:
    return any(mark.start < place[1] and place[0] < mark.stop for mark in marks)


def _regression(
    rows: Sequence[tuple[Mapping[str, float], bool, float]], least: float = -np.inf
) -> dict[str, float]:
    """Each row has its features, its label and how much it counts. `least` bounds all but the biases."""
    names = list(rows[0][0])
    x = np.array([[features[name] for name in names] for features, _, _ in rows])
    y, counts = np.array([row[1:] for row in rows], np.float64).T
    is_bias, is_offset = (np.char.endswith(names, ending) for ending in ("bias", "offset"))
    penalty = np.where(is_offset, _PENALTY_ON_OFFSETS, _PENALTY * x.var(axis=0) * ~is_bias)

    def loss(weights: Array) -> tuple[float, Array]:
        odds = x @ weights
        value = counts @ (np.logaddexp(0, odds) - y * odds) + penalty @ weights**2 / 2
        return value, x.T @ (counts * (expit(odds) - y)) + penalty * weights

    best = minimize(
        loss,
        np.zeros(len(names)),
        jac=True,
        method="SLSQP",
        bounds=Bounds(np.where(is_bias | is_offset, -np.inf, least)),
    )
    return dict(zip(names, best.x.tolist(), strict=True))


def write(fitted: scorer.Scorer) -> None:
    rounded = {
        part: {name: round(weight, 4) for name, weight in weights.items()}
        for part, weights in asdict(fitted).items()
    }
    scorer.FILE.write_text(json.dumps({"format_version": scorer.FORMAT_VERSION, **rounded}, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    write(fit([(example, example.examine()) for example in for_fitting(parser.parse_args().data)]))


if __name__ == "__main__":
    main()
