"""Fit the digest's appraiser on `document_sets/`, and save its weights.

    python -m scripts.fit_appraiser

It first prints how well it does on each file's sentences when that file is left out.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from scripts.document_sets import DocumentSet, Label, document_sets
from sentfuse._compare.embeddings import embed, missing_embeddings
from sentfuse._digest.appraisal import WEIGHTS, Regression
from sentfuse._digest.cues import Cues, cues_of
from sentfuse._digest.excerpts import excerpts_of
from sentfuse._digest.features import Array

_PENALTY_ON_CUES, _PENALTY_ON_THE_EMBEDDING = 5.0, 0.8
_FEWEST_USES = 4
_NEWTON_STEPS = 8
_HIGHEST_WORTH = 3


@dataclass(frozen=True)
class Example:
    cues: Cues
    vector: Array
    label: Label
    file: str


def examples_of(labelled: DocumentSet) -> Iterator[Example]:
    passages = [
        p for i, text in enumerate(labelled.texts) for p in excerpts_of(text, i, keep_connectives=False)
    ]
    vectors = embed([passage.text for passage in passages])
    for passage, cues, vector in zip(passages, cues_of(passages, vectors), vectors, strict=True):
        if (
            label := labelled.label(passage.document, passage.start, passage.end)
        ) and not passage.is_fragment:
            yield Example(cues, vector, label, labelled.file)


def regression(examples: Sequence[Example], targets: Sequence[float]) -> Regression:
    uses = Counter(name for example in examples for name in example.cues)
    names = sorted(name for name, count in uses.items() if count >= _FEWEST_USES)
    x = np.array([[1, *(e.cues.get(name, 0) for name in names), *e.vector.tolist()] for e in examples])
    penalty = np.repeat(
        [0, _PENALTY_ON_CUES, _PENALTY_ON_THE_EMBEDDING], [1, len(names), len(examples[0].vector)]
    )
    weights = np.zeros(len(penalty))
    for _ in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * chance * (1 - chance)) @ x + np.diag(penalty)
        weights += np.linalg.solve(curvature, x.T @ (targets - chance) - penalty * weights)
    bias, *rest = weights.round(3).tolist()
    return Regression(bias, rest[len(names) :], dict(zip(names, rest, strict=False)))


def fit(examples: Sequence[Example]) -> dict[str, Regression]:
    # Junk was not marked for leaning.
    told = [example for example in examples if example.label.worth]
    return {
        "worth": regression(examples, [example.label.worth / _HIGHEST_WORTH for example in examples]),
        "leaning": regression(told, [example.label.leans for example in told]),
        "opening": regression(examples, [example.label.opens for example in examples]),
    }


def area_under_curve(scores: Array, is_positive: Array) -> float:
    return float((scores[is_positive, None] > scores[~is_positive]).mean())


def report(examples: Sequence[Example]) -> None:
    rows: list[tuple[float, ...]] = []
    for file in sorted({example.file for example in examples}):
        models = fit([example for example in examples if example.file != file])
        held = [example for example in examples if example.file == file]
        inputs = [example.cues for example in held], np.array([example.vector for example in held])
        labels = zip(*((e.label.worth, e.label.leans, e.label.opens) for e in held), strict=True)
        rows += zip(*(model.predict(*inputs) for model in models.values()), *labels, strict=True)
    worth, leaning, opening, label, leans, opens = np.array(rows).T
    print(f"{len(rows)} sentences. Area under the ROC curve:")
    print(f"  junk {area_under_curve(-worth, label == 0):.2f}")
    print(f"  main facts {area_under_curve(worth, label == _HIGHEST_WORTH):.2f}")
    print(f"  leaning {area_under_curve(leaning[label > 0], leans[label > 0] > 0):.2f}")
    main = label == _HIGHEST_WORTH
    print(f"  openings among main facts {area_under_curve(opening[main], opens[main] > 0):.2f}")


def save(models: dict[str, Regression], path: Path) -> None:
    record = {"format_version": 1, "models": {name: asdict(model) for name, model in models.items()}}
    path.write_text(json.dumps(record) + "\n", encoding="utf-8")


def main() -> None:
    if note := missing_embeddings():
        raise SystemExit(note.message)
    examples = [example for labelled in document_sets() for example in examples_of(labelled)]
    report(examples)
    save(fit(examples), WEIGHTS)


if __name__ == "__main__":
    main()
