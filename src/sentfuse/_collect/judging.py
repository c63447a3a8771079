"""Judges' verdicts on responses, and their ratings of a case's difficulty."""

import hashlib
from collections import Counter
from collections.abc import Mapping

from sentfuse._collect.cases import Case, answered_cases
from sentfuse._collect.study import Study
from sentfuse._results.errors import InputError

CORRECT, WRONG_TASK = "correct", "wrong_task"
# The rows of Table 2 in McKeown et al. (2010), in its order.
ERRORS = {
    "missing_clause": "Missing clause",
    WRONG_TASK: "Union/Intersection",
    "copied_input": "S1/S2",
    "additional_clause": "Additional clause",
    "lexical": "Lexical",
}
DIFFICULTIES = ("easy", "medium", "hard")


def settled(opinions: Mapping[str, str]) -> str | None:
    """The majority's opinion, or the earlier judge's in a tie."""
    return Counter(opinions.values()).most_common(1)[0][0] if opinions else None


def settled_verdict(verdicts: Mapping[str, str]) -> str | None:
    """Judges who name different errors still agree that the response is wrong."""
    errors = {judge: verdict for judge, verdict in verdicts.items() if verdict != CORRECT}
    sides = {judge: "error" if judge in errors else CORRECT for judge in verdicts}
    return CORRECT if settled(sides) == CORRECT else settled(errors)


def judging_order(study: Study) -> list[Case]:
    """A random order that is the same for every judge, with complete cases first.

    A judge who stops early has thus seen a random sample, and a second judge sees the same cases.
    """

    def rank(case: Case) -> tuple[bool, bytes]:
        shuffled = hashlib.sha256(f"{study.settings.join_token} {case.number}".encode()).digest()
        return case.workers < study.settings.responses, shuffled

    return sorted(answered_cases(study), key=rank)


def is_judged_by(case: Case, judge: str) -> bool:
    return all(judge in response.verdicts for response in case.responses)


def record_judgement(
    study: Study, task: int, judge: str, verdicts: Mapping[int, str], difficulty: str | None
) -> None:
    """`verdicts` is keyed by response number. A judge's earlier opinion is replaced."""
    if not {*verdicts.values()} <= {CORRECT, *ERRORS} or difficulty not in (None, *DIFFICULTIES):
        raise InputError("the verdict or the difficulty is not one of the choices")
    with study.writing() as db:
        known = {number for (number,) in db.execute("SELECT id FROM responses WHERE task = ?", [task])}
        if not verdicts or not verdicts.keys() <= known:
            raise InputError("the verdicts are not for this case's responses")
        db.executemany(
            "INSERT INTO verdicts (response, judge, verdict) VALUES (?, ?, ?) "
            "ON CONFLICT (response, judge) DO UPDATE SET verdict = excluded.verdict",
            [(number, judge, verdict) for number, verdict in verdicts.items()],
        )
        if difficulty:
            db.execute(
                "INSERT INTO ratings (task, judge, difficulty) VALUES (?, ?, ?) "
                "ON CONFLICT (task, judge) DO UPDATE SET difficulty = excluded.difficulty",
                [task, judge, difficulty],
            )
