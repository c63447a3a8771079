"""How far a study has come."""

import time
from collections import Counter
from dataclasses import dataclass

from sentfuse._collect.cases import load_cases
from sentfuse._collect.endings import Ending, Reason, load_endings
from sentfuse._collect.pairs import count_pairs
from sentfuse._collect.study import Study
from sentfuse._collect.tables import Table
from sentfuse._results.fusion import MODES, Mode

_ROWS = {
    "cases": "Cases",
    "complete": "Cases complete",
    "judged": "Cases judged in full",
    "responses": "Responses",
    "flagged": "Responses with a warning",
    "needed": "Responses still needed",
    "in_hand": "Being written now",
}
_REASONS = {
    Reason.RAN_OUT: "No task was left",
    Reason.REST_TAKEN: "Others held the rest",
    Reason.TIMED_OUT: "Timed out, then none left",
    Reason.SKIPS_LEFT: "Skipped the rest",
    Reason.SKIPPED_MOST: "Skipped most, then none left",
    Reason.MOST_OFF_TOPIC: "Most answers were off the topic",
    Reason.AWAITING_REVIEW: "Pairs awaited your review",
    Reason.FULL: "Found the study full",
}


@dataclass(frozen=True, slots=True)
class Progress:
    pairs: dict[str, int]
    tasks: dict[Mode, dict[str, int]]
    workers: dict[str, dict[str, int]]
    endings: dict[str, Ending]
    tasks_per_worker: int | None

    def tables(self) -> list[Table]:
        pairs = [(status.capitalize(), count) for status, count in self.pairs.items()]
        tasks = [(label, *(self.tasks[mode][key] for mode in MODES)) for key, label in _ROWS.items()]
        return [
            Table("Pairs", ["Status", "Pairs"], pairs),
            Table("Tasks", ["", *map(str.capitalize, MODES)], tasks, f"Workers so far: {len(self.workers)}"),
        ]

    def worker_tables(self) -> list[Table]:
        """Those who stopped short of their workload, and then everyone. An empty table is left out."""
        # Without a limit, answering every task is the whole workload.
        whole = Reason.FINISHED if self.tasks_per_worker else Reason.RAN_OUT
        short = [
            (name, self.workers[name]["responses"], _REASONS[ending.reason], self._got_code(name))
            for name, ending in self.endings.items()
            if ending.reason is not whole
        ]
        everyone = [(name, *counts.values(), self._got_code(name)) for name, counts in self.workers.items()]
        tables = [
            Table("Finished short", ["Worker", "Responses", "Why", "Got the code"], short),
            Table("Workers", ["Worker", "Responses", "With a warning", "Skipped", "Got the code"], everyone),
        ]
        return [table for table in tables if table.rows]

    def _got_code(self, worker: str) -> str:
        """A dash for one who is still at work, or whose last page was never recorded."""
        if not (ending := self.endings.get(worker)):
            return "–"
        return "yes" if ending.got_code else "no"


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
            SELECT worker, sum(response) AS responses, sum(flagged) AS flagged, sum(skipped) AS skipped
            FROM (
                SELECT worker, 1 AS response, flags != '[]' AS flagged, 0 AS skipped FROM responses
                WHERE worker != '' AND NOT withdrawn
                UNION ALL SELECT worker, 0, 0, 1 FROM assignments WHERE state = 'skipped'
                UNION ALL SELECT name, 0, 0, 0 FROM workers
            )
            GROUP BY worker ORDER BY 2 DESC, 1
            """
        ).fetchall()
        endings = load_endings(db)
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
        endings,
        study.settings.tasks_per_worker,
    )
