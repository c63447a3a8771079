"""Scoring weights on the dev set, and setting their word penalty there."""

from collections.abc import Sequence
from statistics import fmean

from sentfuse._decode.solve import solve
from sentfuse._evaluation.overlap import ngram_f1
from sentfuse._models.paper.examples import Example
from sentfuse._models.paper.features import Floats
from sentfuse._models.paper.layout import WORD_PENALTY
from sentfuse._models.writer import render

_BUDGET = 2_000_000
_TUNING_EXAMPLES = 300
_DOUBLINGS = 10
_HALVINGS = 5


def dev_scores(weights: Floats, examples: Sequence[Example]) -> dict[str, float]:
    outputs = _outputs(weights, examples)
    pairs = [(output, example.references) for output, example in zip(outputs, examples, strict=True)]
    return {
        "unigram_f1": 100 * fmean(ngram_f1(*pair, 1) for pair in pairs),
        "bigram_f1": 100 * fmean(ngram_f1(*pair, 2) for pair in pairs),
        "words": _mean_words(outputs),
        "reference_words": _reference_words(examples),
    }


def with_tuned_length(weights: Floats, examples: Sequence[Example]) -> Floats:
    """Shift the word penalty until outputs are as long as references, on average.

    The perceptron's own weights are noisy, and decoding picks up the words that the noise favours, so the
    penalty is learnt too high for the averaged weights.
    """
    examples = examples[:_TUNING_EXAMPLES]
    wanted = _reference_words(examples)

    def shifted(shift: float) -> Floats:
        result = weights.copy()
        result[WORD_PENALTY] += shift
        return result

    excess: dict[float, float] = {}

    def is_short(shift: float) -> bool:
        excess[shift] = _mean_words(_outputs(shifted(shift), examples)) - wanted
        return excess[shift] < 0

    starts_short = is_short(0)
    near, far = 0.0, (1 if starts_short else -1) * float(abs(weights).max()) / 16
    for _ in range(_DOUBLINGS):
        if is_short(far) != starts_short:
            break
        near, far = far, 2 * far
    else:
        return weights
    for _ in range(_HALVINGS):
        middle = (near + far) / 2
        near, far = (middle, far) if is_short(middle) == starts_short else (near, middle)
    return shifted(min(excess, key=lambda shift: abs(excess[shift])))


def _outputs(weights: Floats, examples: Sequence[Example]) -> list[str]:
    outputs = []
    for example in examples:
        paths = solve(example.description.problem(weights), budget=_BUDGET).paths
        words = [example.description.graph.words[node] for path in paths for node in path.nodes]
        outputs.append(render(words, example.sentences))
    return outputs


def _mean_words(texts: Sequence[str]) -> float:
    return fmean(len(text.split()) for text in texts)


def _reference_words(examples: Sequence[Example]) -> float:
    return fmean(_mean_words(example.references) for example in examples)
