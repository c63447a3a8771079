"""Which tasks have a place for a worker.

A task has as many places as the study wants responses. An answer fills a place for good, and an open
assignment holds one until it expires. The conditions here are SQL, about a task and `:worker`.
"""

import json
import sqlite3
import time
from dataclasses import dataclass

from sentfuse._collect.checks import OFF_TOPIC
from sentfuse._collect.study import Study
from sentfuse._results.fusion import Mode

HAS_ROOM = """
    status = 'accepted'
    AND json_array_length(sentences) > 1
    AND (SELECT count(DISTINCT CASE worker WHEN '' THEN id ELSE worker END) FROM responses
         WHERE task = tasks.id AND NOT withdrawn)
      + (SELECT count(*) FROM assignments
         WHERE task = tasks.id AND state = 'open' AND expires > :now AND worker != :worker) < :places
    AND NOT EXISTS (SELECT 1 FROM responses WHERE task = tasks.id AND worker = :worker)
"""
NEW, OPEN, SKIPPED = "handed.id IS NULL", "handed.state = 'open'", "handed.state = 'skipped'"


@dataclass(frozen=True, slots=True)
class Task:
    number: int
    mode: Mode
    sentences: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Record:
    """`modes` has the mode of each task that the worker was handed, the latest last."""

    answered: int
    off_topic: int
    """How many of those answers do not seem to be about their sentences."""
    skipped: int
    modes: tuple[Mode, ...]


@dataclass(frozen=True, slots=True)
class Places:
    """The study's tasks as one worker finds them, within one transaction."""

    study: Study
    db: sqlite3.Connection
    worker: str

    def first(self, *conditions: str, **values: object) -> Task | None:
        """Of the tasks that meet the conditions, the first that was added or was handed to the worker."""
        row = self.db.execute(
            "SELECT tasks.id, mode, sentences FROM tasks JOIN pairs ON pairs.id = tasks.pair "
            "LEFT JOIN assignments AS handed ON handed.task = tasks.id AND handed.worker = :worker "
            f"WHERE {' AND '.join(conditions)} ORDER BY {'tasks.id' if NEW in conditions else 'handed.id'} "
            "LIMIT 1",
            {"worker": self.worker, "now": time.time(), "places": self.study.settings.responses} | values,
        ).fetchone()
        return Task(row["id"], row["mode"], tuple(json.loads(row["sentences"]))) if row else None

    def record(self) -> Record:
        rows = self.db.execute(
            "SELECT state, mode FROM assignments JOIN tasks ON tasks.id = task "
            "WHERE worker = ? ORDER BY assignments.id",
            [self.worker],
        ).fetchall()
        states = [row["state"] for row in rows]
        [off_topic] = self.db.execute(
            "SELECT count(*) FROM assignments JOIN responses USING (task, worker), json_each(flags) AS flag "
            "WHERE worker = ? AND source = 'site' AND NOT withdrawn AND flag.value = ?",
            [self.worker, OFF_TOPIC],
        ).fetchone()
        modes = tuple(row["mode"] for row in rows)
        return Record(states.count("answered"), off_topic, states.count("skipped"), modes)

    def is_at_limit(self) -> bool:
        limit = self.study.settings.tasks_per_worker
        return limit is not None and self.record().answered >= limit
