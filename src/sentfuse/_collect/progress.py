"""How far a study has come."""

import time
from collections import Counter
from dataclasses import dataclass

from sentfuse._collect.cases import load_cases
from sentfuse._collect.pairs import count_pairs
from sentfuse._collect.study import Study
from sentfuse._collect.tables import Table
from sentfuse._results.fusion import MODES, Mode

_ROWS = {
    "cases": "Cases",
    "complete": "Cases complete",
    "judged": "Cases judged",
    "responses": "Responses",
    "flagged": "Responses with a warning",
    "needed": "Responses still needed",
    "in_hand": "Being written now",
}


@dataclass(frozen=True, slots=True)
class Progress:
    pairs: dict[str, int]
    tasks: dict[Mode, dict[str, int]]
    workers: dict[str, dict[str, int]]

    def tables(self) -> list[Table]:
        pairs = [(status.capitalize(), count) for status, count in self.pairs.items()]
        tasks = [(label, *(self.tasks[mode][key] for mode in MODES)) for key, label in _ROWS.items()]
        return [
            Table("Pairs", ["Status", "Pairs"], pairs),
            Table("Tasks", ["", *map(str.capitalize, MODES)], tasks, f"Workers so far: {len(self.workers)}"),
        ]

    def worker_table(self) -> Table:
        rows = [(name, *counts.values()) for name, counts in self.workers.items()]
        return Table("Workers", ["Worker", "Responses", "With a warning", "Skipped"], rows)


def measure_progress(study: Study) -> Progress:
    cases = load_cases(study)
    with study.reading() as db:
        pairs = count_pairs(db)
        open_now = db.execute(
            "SELECT task FROM assignments WHERE state = 'open' AND expires > ?", [time.time()]
        )
        in_hand = Counter(task for (task,) in open_now)
        # Work on a pair that was rejected afterwards still has to be paid for.
        workers = db.execute(
            """
            SELECT worker, count(*) AS responses, sum(flags != '[]') AS flagged,
                (SELECT count(*) FROM assignments
                 WHERE assignments.worker = responses.worker AND state = 'skipped') AS skipped
            FROM responses WHERE worker != '' AND NOT withdrawn GROUP BY worker ORDER BY 2 DESC, 1
            """
        ).fetchall()
    tasks = {mode: dict.fromkeys(_ROWS, 0) for mode in MODES}
    for case in cases:
        assert case.mode
        counts = tasks[case.mode]
        needed = max(study.settings.responses - case.workers, 0)
        counts["cases"] += 1
        counts["complete"] += not needed
        counts["judged"] += bool(case.responses) and all(response.verdicts for response in case.responses)
        counts["responses"] += len(case.responses)
        counts["flagged"] += sum(bool(response.flags) for response in case.responses)
        counts["needed"] += needed
        counts["in_hand"] += in_hand[case.number]
    return Progress(
        {"pending": pairs["pending"], "accepted": pairs["accepted"], "rejected": pairs["rejected"]},
        tasks,
        {row["worker"]: {key: row[key] for key in ("responses", "flagged", "skipped")} for row in workers},
    )
