"""The figures of McKeown et al. (2010), section 4, from a study's judgements."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np

from sentfuse._collect.cases import Case, Response, answered_cases
from sentfuse._collect.judging import CORRECT, DIFFICULTIES, ERRORS, WRONG_TASK, settled, settled_verdict
from sentfuse._collect.selection import Method, select
from sentfuse._collect.study import Study
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import MODES, Mode


@dataclass(frozen=True, slots=True)
class Accuracy:
    correct: int
    total: int
    accuracy: float | None


@dataclass(frozen=True, slots=True)
class Accuracies:
    responses: Accuracy
    representatives: Accuracy


@dataclass(frozen=True, slots=True)
class TaskReport:
    """`cases_by_correct[x]` counts the cases with x correct responses."""

    accuracy: Accuracies
    without_wrong_task: Accuracies
    by_difficulty: dict[str, Accuracies]
    p_value: float | None
    errors: dict[str, int]
    cases_by_correct: list[int]


@dataclass(frozen=True, slots=True)
class Agreement:
    """Over every two judges of one item. Kappa is None where chance alone would give full agreement."""

    comparisons: int
    observed: float | None
    kappa: float | None


@dataclass(frozen=True, slots=True)
class Report:
    """`cases` counts the answered ones, of which only the `judged` are used.

    `late_responses` came after their case was judged, and are left out until they have a verdict too.
    """

    method: Method
    cases: int
    judged: int
    late_responses: int
    responses_per_case: list[int]
    tasks: dict[Mode, TaskReport]
    agreement: dict[str, Agreement]


@dataclass(frozen=True, slots=True)
class _Judged:
    case: Case
    verdicts: list[str | None]
    representative: str | None


def judged_report(path: Path, method: Method) -> Report:
    with Study(path) as study:
        report = build_report(answered_cases(study), method)
    if not report.judged:
        raise InputError(
            f"{path}: no case is judged yet. Judge responses on the owner's page of 'collect serve'"
        )
    return report


def build_report(cases: Sequence[Case], method: Method = "default") -> Report:
    as_judged = [_as_judged(case) for case in cases]
    judged = [
        _Judged(case, [_verdict(response) for response in case.responses], _verdict(chosen))
        for case, chosen in zip(as_judged, select(as_judged, method), strict=True)
        if all(response.verdicts for response in case.responses)
    ]
    sizes = sorted({len(item.verdicts) for item in judged})
    verdicts = [response.verdicts for case in cases for response in case.responses]
    sides = [{judge: str(verdict == CORRECT) for judge, verdict in item.items()} for item in verdicts]
    return Report(
        method=method,
        cases=len(cases),
        judged=len(judged),
        late_responses=_count_responses(cases) - _count_responses(as_judged),
        responses_per_case=sizes,
        tasks={
            mode: _task_report([item for item in judged if item.case.mode == mode], max(sizes, default=0))
            for mode in MODES
        },
        agreement={
            "correct": agreement(sides),
            "verdict": agreement(verdicts),
            "difficulty": agreement(case.ratings for case in cases),
        },
    )


def _as_judged(case: Case) -> Case:
    """The case without the responses that came after its judging."""
    seen = tuple(response for response in case.responses if response.verdicts)
    return replace(case, responses=seen) if seen else case


def _count_responses(cases: Sequence[Case]) -> int:
    return sum(len(case.responses) for case in cases)


def _verdict(response: Response) -> str | None:
    return settled_verdict(response.verdicts)


def _task_report(judged: Sequence[_Judged], most_responses: int) -> TaskReport:
    errors = Counter(verdict for item in judged for verdict in item.verdicts)
    correct = Counter(item.verdicts.count(CORRECT) for item in judged)
    accuracy = _accuracies(judged)
    chances = [item.verdicts.count(CORRECT) / len(item.verdicts) for item in judged]
    return TaskReport(
        accuracy=accuracy,
        without_wrong_task=_accuracies(judged, ignored=WRONG_TASK),
        by_difficulty={
            level: _accuracies([item for item in judged if settled(item.case.ratings) == level])
            for level in DIFFICULTIES
        },
        p_value=chance_of_at_least(accuracy.representatives.correct, chances) if judged else None,
        errors={error: errors[error] for error in ERRORS},
        cases_by_correct=[correct[count] for count in range(most_responses + 1)],
    )


def _accuracies(judged: Sequence[_Judged], ignored: str | None = None) -> Accuracies:
    def accuracy(verdicts: Iterable[str | None]) -> Accuracy:
        counted = [verdict for verdict in verdicts if verdict != ignored]
        correct = counted.count(CORRECT)
        return Accuracy(correct, len(counted), correct / len(counted) if counted else None)

    return Accuracies(
        accuracy(verdict for item in judged for verdict in item.verdicts),
        accuracy(item.representative for item in judged),
    )


def chance_of_at_least(successes: int, chances: Sequence[float]) -> float:
    """The exact upper tail of a sum of independent trials.

    Representatives are among the responses, so a test for two independent samples would not hold. The
    null hypothesis is that each one was drawn at random from its case.
    """
    distribution = np.ones(1)
    for chance in chances:
        distribution = np.convolve(distribution, [1 - chance, chance])
    return min(float(distribution[successes:].sum()), 1.0)


def agreement(items: Iterable[Mapping[str, str]]) -> Agreement:
    """Cohen's kappa. With more than two judges, chance agreement is worked out for each two and pooled."""
    by_judges: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for opinions in items:
        for first, second in combinations(sorted(opinions), 2):
            by_judges.setdefault((first, second), []).append((opinions[first], opinions[second]))
    total = sum(map(len, by_judges.values()))
    if not total:
        return Agreement(0, None, None)
    observed = sum(one == other for pairs in by_judges.values() for one, other in pairs) / total
    expected = 0.0
    for pairs in by_judges.values():
        firsts, seconds = (Counter(side) for side in zip(*pairs, strict=True))
        expected += sum(count * seconds[label] for label, count in firsts.items()) / len(pairs) / total
    return Agreement(total, observed, (observed - expected) / (1 - expected) if 1 - expected > 1e-9 else None)
