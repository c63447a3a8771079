"""A case is a pair, a task and the responses to it."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sentfuse._collect.pairs import Pair
from sentfuse._collect.study import Study
from sentfuse._results.fusion import Mode


@dataclass(frozen=True, slots=True, kw_only=True)
class Response:
    """`flags` holds the checks' codes. `verdicts` maps judges to verdicts, the first judge first."""

    text: str
    worker: str | None = None
    flags: tuple[str, ...] = ()
    number: int = 0
    source: str = ""
    verdicts: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Case:
    """`number` is the task's key in a study. `ratings` maps judges to difficulties, the first judge first."""

    id: Any
    responses: tuple[Response, ...]
    sentences: tuple[str, ...] = ()
    mode: Mode | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    number: int = 0
    ratings: Mapping[str, str] = field(default_factory=dict)

    @property
    def workers(self) -> int:
        """How many people answered. Each response without a worker counts as another person's."""
        return len({response.worker or position for position, response in enumerate(self.responses)})


def load_cases(study: Study) -> list[Case]:
    """Every task of an accepted pair, answered or not."""
    verdicts: defaultdict[int, dict[str, str]] = defaultdict(dict)
    ratings: defaultdict[int, dict[str, str]] = defaultdict(dict)
    responses: defaultdict[int, list[Response]] = defaultdict(list)
    with study.reading() as db:
        for row in db.execute("SELECT * FROM verdicts ORDER BY id"):
            verdicts[row["response"]][row["judge"]] = row["verdict"]
        for row in db.execute("SELECT * FROM ratings ORDER BY id"):
            ratings[row["task"]][row["judge"]] = row["difficulty"]
        answers = db.execute("SELECT * FROM responses WHERE NOT withdrawn ORDER BY id").fetchall()
        tasks = db.execute(
            "SELECT pairs.*, tasks.id AS task, mode FROM tasks JOIN pairs ON pairs.id = tasks.pair "
            "WHERE status = 'accepted' ORDER BY tasks.id"
        ).fetchall()
    for row in answers:
        responses[row["task"]].append(
            Response(
                text=row["text"],
                worker=row["worker"] or None,
                flags=tuple(json.loads(row["flags"])),
                number=row["id"],
                source=row["source"],
                verdicts=verdicts[row["id"]],
            )
        )
    return [
        Case(
            id=f"{pair.id}-{row['mode']}",
            responses=tuple(responses[row["task"]]),
            sentences=pair.sentences,
            mode=row["mode"],
            meta={**pair.meta, "pair": pair.id},
            number=row["task"],
            ratings=ratings[row["task"]],
        )
        for row, pair in zip(tasks, map(Pair.from_row, tasks), strict=True)
    ]


def answered_cases(study: Study) -> list[Case]:
    return [case for case in load_cases(study) if case.responses]
