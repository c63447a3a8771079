"""The averaged structured perceptron (Collins 2002)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sentfuse._decode.solve import solve
from sentfuse._models.paper.examples import Example
from sentfuse._models.paper.features import Floats
from sentfuse._models.paper.model import Description

Inference = Callable[[Description, Floats], Floats]
"""The feature vector of the output that some weights prefer."""

# Early weights make hard problems, and any good wrong answer serves for an update.
_SEARCH_BUDGET = 2_000_000


def by_search(description: Description, weights: Floats) -> Floats:
    paths = solve(description.problem(weights), budget=_SEARCH_BUDGET).paths
    return description.features.of_path((paths or solve(description.problem(weights), "ilp").paths)[0].nodes)


def by_relaxation(description: Description, weights: Floats) -> Floats:
    from sentfuse._decode.ilp import relax

    relaxation = relax(description.problem(weights))
    assert relaxation is not None, "the reference's path is a solution"
    return description.features.totals(relaxation.nodes, relaxation.arcs)


@dataclass(slots=True)
class Perceptron:
    weights: Floats
    summed: Floats
    steps: int = 0

    def averaged(self) -> Floats:
        return self.summed / self.steps

    def run_epoch(self, examples: Sequence[Example], infer: Inference, seed: Sequence[int]) -> Iterator[None]:
        """One update for each example, in an order that `seed` fixes. Yields after each."""
        for i in np.random.default_rng(seed).permutation(len(examples)).tolist():
            description = examples[i].description
            wanted = description.features.of_path(examples[i].target.nodes)
            self.weights += wanted - infer(description, self.weights)
            self.summed += self.weights
            self.steps += 1
            yield
