"""The set of sentences that together would come closest to a person's summary.

Taking the best sentence for its length, one at a time, leaves words unused and passes over full openings.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.ranking import Salience
from sentfuse._digest.scopes import Scopes
from sentfuse._documents.blocks import Kind

_WIDTH = 6
_CANDIDATES = 60
_LONGEST_PLAN = 12
_AFTER_A_JUMP = 0.7
"""The share of its worth that a sentence keeps without the one before it."""
_NEXT_ROW = 3
"""A reader takes the first rows of a table for all of it."""

_Headings = dict[tuple[str, ...], int]
"""The words and the length of each heading that a sentence is shown with."""


@dataclass(frozen=True, slots=True)
class _Plan:
    passages: tuple[Excerpt, ...]
    chances: dict[int, float]
    worth: float
    length: int
    headings: frozenset[tuple[str, ...]] = frozenset()


def plan(
    opening: Excerpt | None,
    passages: Sequence[Excerpt],
    ranking: Salience,
    limit: int,
    may_join: Callable[[Excerpt, Sequence[Excerpt]], bool],
    scopes: Scopes,
) -> tuple[Excerpt, ...]:
    """A beam search for the highest expected F-score against a summary as long as the limit."""
    fitting = (passage for passage in passages if passage.length <= limit)
    candidates = {p: ranking.chances(p) for p in nlargest(_CANDIDATES, fitting, key=ranking.merit)}

    # The opening's own sequel is always worth a look.
    sequel = (p for p in passages if opening and p.document == opening.document and p.start > opening.start)
    candidates |= {p: ranking.chances(p) for p in islice(sequel, _LONGEST_PLAN)}

    headings = {
        p: {tuple(heading.words): heading.length for heading in scopes.headings(p)}
        for p in [*candidates, *filter(None, [opening])]
    }

    def score(plan: _Plan) -> float:
        return plan.worth / (plan.length + limit)

    best = _Plan((), {}, 0.0, 0)
    if opening:
        best = _joined(best, opening, ranking.chances(opening), headings[opening], ranking)
    beam = [best]
    for _ in range(_LONGEST_PLAN):
        steps = [
            (
                _worth(so_far, passage, chances, ranking) / (length + limit),
                so_far,
                passage,
            )
            for so_far in beam
            for passage, chances in candidates.items()
            if passage not in so_far.passages
            and (length := _length(so_far, passage, headings[passage])) <= limit
        ]
        plans: dict[frozenset[Excerpt], _Plan] = {}
        # `may_join` may cost a parse, so only the best steps are put to it.
        for _, so_far, passage in sorted(steps, key=lambda step: -step[0]):
            if len(plans) < _WIDTH and may_join(passage, so_far.passages):
                longer = _joined(so_far, passage, candidates[passage], headings[passage], ranking)
                plans.setdefault(frozenset(longer.passages), longer)
        beam = list(plans.values())
        best = max([best, *beam], key=score)
    return best.passages


def _worth(so_far: _Plan, passage: Excerpt, chances: dict[int, float], ranking: Salience) -> float:
    gain = sum(max(chance - so_far.chances.get(pair, 0.0), 0.0) for pair, chance in chances.items())
    if jumps(passage, so_far.passages, ranking):
        gain *= _AFTER_A_JUMP
    elif passage.kind is Kind.TABLE_ROW and passage.previous in so_far.passages:
        gain *= _NEXT_ROW
    return so_far.worth + gain


def jumps(passage: Excerpt, chosen: Sequence[Excerpt], ranking: Salience) -> bool:
    """Whether it enters a report midway, where the writer counts on what came before."""
    is_connected = passage.document in ranking.reports and ranking.is_led[passage.document]
    return bool(chosen) and is_connected and passage.previous not in chosen


def _length(so_far: _Plan, passage: Excerpt, headings: _Headings) -> int:
    unshown = (length for words, length in headings.items() if words not in so_far.headings)
    return so_far.length + passage.length + sum(unshown)


def _joined(
    so_far: _Plan, passage: Excerpt, chances: dict[int, float], headings: _Headings, ranking: Salience
) -> _Plan:
    merged = so_far.chances | {pair: max(c, so_far.chances.get(pair, 0.0)) for pair, c in chances.items()}
    return _Plan(
        (*so_far.passages, passage),
        merged,
        _worth(so_far, passage, chances, ranking),
        _length(so_far, passage, headings),
        so_far.headings.union(headings),
    )
