"""The set of sentences that together would come closest to a person's summary.

Taking the best sentence for its length, one at a time, leaves words unused and passes over full openings.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nlargest

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.ranking import Salience

_WIDTH = 6
_CANDIDATES = 60
_LONGEST_PLAN = 12


@dataclass(frozen=True, slots=True)
class _Plan:
    passages: tuple[Excerpt, ...]
    chances: dict[int, float]
    worth: float
    length: int


def plan(
    passages: Sequence[Excerpt],
    ranking: Salience,
    limit: int,
    may_join: Callable[[Excerpt, Sequence[Excerpt]], bool],
) -> tuple[Excerpt, ...]:
    """A beam search for the highest expected F-score against a summary as long as the limit."""
    fitting = [passage for passage in passages if passage.length <= limit]
    openings = nlargest(_WIDTH, filter(ranking.opens, fitting), key=ranking.merit)
    candidates = {
        p: ranking.chances(p) for p in [*openings, *nlargest(_CANDIDATES, fitting, key=ranking.merit)]
    }
    beam = [_Plan((), {}, 0.0, 0)]
    best = 0.0, beam[0].passages
    for _ in range(_LONGEST_PLAN):
        steps = {
            frozenset([*so_far.passages, passage]): (_worth(so_far, candidates[passage]), so_far, passage)
            for so_far in beam
            for passage in (candidates if so_far.passages or not openings else openings)
            if passage not in so_far.passages
            and so_far.length + passage.length <= limit
            and may_join(passage, so_far.passages)
        }
        chosen = nlargest(_WIDTH, steps.values(), key=lambda s: s[0] / (s[1].length + s[2].length + limit))
        beam = [_joined(so_far, passage, candidates[passage], worth) for worth, so_far, passage in chosen]
        if beam and (score := beam[0].worth / (beam[0].length + limit)) > best[0]:
            best = score, beam[0].passages
    return best[1]


def _worth(so_far: _Plan, chances: dict[int, float]) -> float:
    return so_far.worth + sum(
        max(chance - so_far.chances.get(pair, 0.0), 0.0) for pair, chance in chances.items()
    )


def _joined(so_far: _Plan, passage: Excerpt, chances: dict[int, float], worth: float) -> _Plan:
    merged = so_far.chances | {pair: max(c, so_far.chances.get(pair, 0.0)) for pair, c in chances.items()}
    return _Plan((*so_far.passages, passage), merged, worth, so_far.length + passage.length)
