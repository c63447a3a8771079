"""How often `check` is right.

    python -m benchmarks.check_quality DATA

The sets that the scorer is fitted on are cross-validated in five folds, and examples with the same documents
share a fold. The areas are taken for five shuffles of the folds, and the rest for the first. The held-out
cases are judged by the shipped scorer.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.check_examples import Example, cases, for_fitting
from scripts.fit_checker import Labelled, fit, is_marked
from sentfuse._check.checker import checked
from sentfuse._check.claims import parse
from sentfuse._check.scorer import Scorer, shipped
from sentfuse._results.check import VERDICTS, CheckedSentence
from sentfuse._text.analysis import stem
from sentfuse._text.content import is_content
from sentfuse._text.similarity import plain_words

SETS = ("wice", "qags-cnndm", "qags-xsum")
SCORES = Path("build/check-scores.json")
_FOLDS, _SHUFFLES, _RESAMPLES = 5, 5, 500
_THRESHOLDS = (0.25, 0.75)

Result = tuple[Example, list[CheckedSentence]]


def cross_validated(labelled: Sequence[Labelled], seed: int = 0) -> list[Result]:
    groups = list(dict.fromkeys(example.documents for example, _ in labelled))
    random.Random(seed).shuffle(groups)
    folds = {documents: number % _FOLDS for number, documents in enumerate(groups)}
    scorers = [fit([pair for pair in labelled if folds[pair[0].documents] != k]) for k in range(_FOLDS)]
    return [_result(pair, scorers[folds[pair[0].documents]]) for pair in labelled]


def area(labels: Sequence[bool], scores: Sequence[float]) -> float:
    """Under the ROC curve, in percent."""
    is_true, values = np.array(labels), np.array(scores)
    wins = mannwhitneyu(values[is_true], values[~is_true], method="asymptotic").statistic
    return float(100 * wins / (is_true.sum() * (~is_true).sum()))


def claim_lines(results: Sequence[Result]) -> Iterator[str]:
    for name in (*SETS, "pairs"):
        labels, scores = map(np.array, _labels_and_scores(results, name))
        draws = np.random.default_rng(0).integers(len(labels), size=(_RESAMPLES, len(labels)))
        low, high = np.percentile([area(labels[draw], scores[draw]) for draw in draws], [2.5, 97.5])
        verdicts = [
            (example.is_supported, _verdict(found)) for example, found in results if example.set == name
        ]
        passed = np.array([verdict == "supported" for _, verdict in verdicts])
        yield (
            f"{name:11} {len(labels)} texts, {labels.sum()} supported: "
            f"area {area(labels.tolist(), scores.tolist()):.1f} ({low:.0f} to {high:.0f}), "
            f"wrong {np.mean(passed != labels):.0%}, supported but flagged {np.mean(~passed[labels]):.0%}, "
            f"unsupported but passed {np.mean(passed[~labels]):.0%}, "
            f"supported but called contradicted {verdicts.count((True, 'contradicted')) / labels.sum():.0%}"
        )


def word_lines(results: Sequence[Result]) -> Iterator[str]:
    """The rival marks each content word whose stem the evidence lacks."""
    counts: dict[str, Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for example, found in (result for result in results if result[0].set == "wice-tokens"):
        stems = {stem(word) for word in plain_words(" ".join(example.documents))}
        for word in filter(is_content, parse(example.text).words):
            place = word.start, word.end
            is_new = is_marked(place, example.marks or ())
            counts["check"][is_new, is_marked(place, _marks(found))] += 1
            counts["stems"][is_new, not stems.issuperset(map(stem, plain_words(word.text)))] += 1
    for name, count in counts.items():
        right, extra, missed = count[True, True], count[False, True], count[True, False]
        yield (
            f"unsupported content words, {name}: F1 {200 * right / (2 * right + extra + missed):.1f}, "
            f"precision {right / (right + extra):.0%}, recall {right / (right + missed):.0%}"
        )


def case_lines(results: Sequence[Result]) -> Iterator[str]:
    for kind in dict.fromkeys(example.kind for example, _ in results):
        own = [result for result in results if result[0].kind == kind]
        verdicts = dict(Counter(_verdict(found) for _, found in own))
        yield f"{kind:9} {sum(map(is_right, own))} of {len(own)} right {verdicts}"


def is_right(result: Result) -> bool:
    """A faithful text is passed, and in any other some of the unsupported words are marked."""
    example, found = result
    if example.is_supported:
        return _verdict(found) == "supported"
    return any(is_marked((mark.start, mark.stop), _marks(found)) for mark in example.marks or ())


def spread_lines(runs: Sequence[Sequence[Result]]) -> Iterator[str]:
    for name in SETS:
        areas = [area(*_labels_and_scores(results, name)) for results in runs]
        yield f"{name:11} area: {np.mean(areas):.1f} ({min(areas):.1f} to {max(areas):.1f})"


def threshold_lines(results: Sequence[Result]) -> Iterator[str]:
    for name, least in product(SETS, _THRESHOLDS):
        labels, scores = map(np.array, _labels_and_scores(results, name))
        flagged, passed = np.mean(scores[labels] < least), np.mean(scores[~labels] >= least)
        yield f"{name:11} from {least}: wrongly flagged {flagged:.0%}, wrongly passed {passed:.0%}"


def report(labelled: Sequence[Labelled]) -> None:
    runs = [cross_validated(labelled, seed) for seed in range(_SHUFFLES)]
    results = runs[0]
    print(
        *spread_lines(runs), *claim_lines(results), *threshold_lines(results), *word_lines(results), sep="\n"
    )
    print("Cases for development:", *case_lines([r for r in results if r[0].set == "cases"]), sep="\n  ")
    held_out = [_result((example, example.examine()), shipped()) for example in cases("held_out")]
    print("Held-out cases:", *case_lines(held_out), sep="\n  ")
    SCORES.parent.mkdir(exist_ok=True)
    SCORES.write_text(json.dumps([_score(found) for _, found in results]))


def _result(labelled: Labelled, scorer: Scorer) -> Result:
    return labelled[0], [checked(sentence, scorer) for sentence in labelled[1]]


def _labels_and_scores(results: Sequence[Result], name: str) -> tuple[list[bool], list[float]]:
    own = [result for result in results if result[0].set == name]
    return [example.is_supported for example, _ in own], [_score(found) for _, found in own]


def _score(found: Sequence[CheckedSentence]) -> float:
    return min(sentence.score for sentence in found)


def _verdict(found: Sequence[CheckedSentence]) -> str:
    return max((sentence.verdict for sentence in found), key=VERDICTS.index)


def _marks(found: Sequence[CheckedSentence]) -> list[range]:
    return [range(span.start, span.end) for sentence in found for span in sentence.unsupported]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    report([(example, example.examine()) for example in for_fitting(parser.parse_args().data)])


if __name__ == "__main__":
    main()
