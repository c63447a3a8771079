"""Handing out tasks and taking in answers.

A task has as many places as the study wants responses. An answer fills a place for good, and an open
assignment holds one until it expires. Each step is one transaction, so no task gets too many.
"""

import json
import re
import secrets
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from sentfuse._collect.study import Study
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import MODES, Mode

GUEST = "guest-"
_PARTICIPANT_ID = re.compile(r"[A-Za-z0-9][\w.@-]{0,79}", re.ASCII)

# Whether :worker may have a place in the task at hand.
_HAS_ROOM = """
    pairs.status = 'accepted'
    AND (SELECT count(DISTINCT CASE worker WHEN '' THEN id ELSE worker END) FROM responses
         WHERE task = tasks.id AND NOT withdrawn)
      + (SELECT count(*) FROM assignments
         WHERE task = tasks.id AND state = 'open' AND expires > :now AND worker != :worker) < :places
    AND NOT EXISTS (SELECT 1 FROM responses WHERE task = tasks.id AND worker = :worker)
    AND NOT EXISTS (SELECT 1 FROM assignments WHERE task = tasks.id AND worker = :worker AND state != 'open')
"""
_TASKS = "SELECT tasks.id, mode, sentences FROM tasks JOIN pairs ON pairs.id = tasks.pair"
_HANDED_TO_WORKER = "tasks.id IN (SELECT task FROM assignments WHERE worker = :worker)"


@dataclass(frozen=True, slots=True)
class Task:
    number: int
    mode: Mode
    sentences: tuple[str, ...]


class Outcome(Enum):
    SAVED = auto()
    ALREADY_SAVED = auto()
    NO_PLACE = auto()


def join(study: Study, participant_id: str | None = None) -> str:
    """The session of a new guest, or of the participant with this id, who may have been here before."""
    if participant_id is not None and not _PARTICIPANT_ID.fullmatch(participant_id):
        raise InputError("the link's PROLIFIC_PID is not a participant's id. Open the study from Prolific")
    name = participant_id or GUEST + secrets.token_hex(6)
    with study.writing() as db:
        db.execute("INSERT OR IGNORE INTO workers VALUES (?, ?)", [name, secrets.token_hex(20)])
        return str(db.execute("SELECT session FROM workers WHERE name = ?", [name]).fetchone()[0])


def worker_of(study: Study, session: str) -> str | None:
    with study.reading() as db:
        row = db.execute("SELECT name FROM workers WHERE session = ?", [session]).fetchone()
    return row[0] if row else None


def answered_modes(study: Study, worker: str) -> list[Mode]:
    """The mode of each task that the worker answered here, oldest first."""
    with study.reading() as db:
        return _answered_modes(db, worker)


def claim(study: Study, worker: str) -> Task | None:
    """The task that the worker holds, or else a new one. None if there is nothing more for them."""
    with study.writing() as db:
        values = _values(study, worker)
        answered = _answered_modes(db, worker)
        if _is_finished(study, answered):
            return None
        task = _first(db, f"{_HANDED_TO_WORKER} AND {_HAS_ROOM}", values)
        # Changing between the two tasks invites mixing them up, so a worker keeps to one while it lasts.
        for mode in dict.fromkeys([*answered[-1:], *_modes_by_need(db)]):
            condition = f"mode = :mode AND json_array_length(sentences) > 1 AND {_HAS_ROOM}"
            task = task or _first(db, condition, values | {"mode": mode})
        if task:
            db.execute(
                "INSERT INTO assignments (task, worker, expires, state) VALUES (?, ?, ?, 'open') "
                "ON CONFLICT (task, worker) DO UPDATE SET expires = excluded.expires",
                [task.number, worker, time.time() + 60 * study.settings.minutes],
            )
        return task


def assigned(study: Study, worker: str, number: int) -> Task | None:
    """The task, if it was ever handed to this worker."""
    with study.reading() as db:
        return _first(db, f"tasks.id = :task AND {_HANDED_TO_WORKER}", {"task": number, "worker": worker})


def submit(study: Study, worker: str, number: int, text: str, flags: Sequence[str]) -> Outcome:
    """Store an answer once. A late one is taken as long as its place has not gone to someone else."""
    with study.writing() as db:
        if db.execute("SELECT 1 FROM responses WHERE task = ? AND worker = ?", [number, worker]).fetchone():
            return Outcome.ALREADY_SAVED
        condition = f"tasks.id = :task AND {_HANDED_TO_WORKER} AND {_HAS_ROOM}"
        has_place = _first(db, condition, _values(study, worker) | {"task": number})
        if not has_place or _is_finished(study, _answered_modes(db, worker)):
            return Outcome.NO_PLACE
        db.execute(
            "INSERT INTO responses (task, worker, text, source, flags, received) "
            "VALUES (?, ?, ?, 'site', ?, ?)",
            [number, worker, text, json.dumps(list(flags)), time.time()],
        )
        _close(db, worker, number, "answered")
        return Outcome.SAVED


def skip(study: Study, worker: str, number: int) -> None:
    with study.writing() as db:
        _close(db, worker, number, "skipped")


def _close(db: sqlite3.Connection, worker: str, number: int, state: str) -> None:
    db.execute(
        "UPDATE assignments SET state = ? WHERE task = ? AND worker = ? AND state = 'open'",
        [state, number, worker],
    )


def _values(study: Study, worker: str) -> dict[str, object]:
    return {"worker": worker, "now": time.time(), "places": study.settings.responses}


def _first(db: sqlite3.Connection, condition: str, values: dict[str, object]) -> Task | None:
    row = db.execute(f"{_TASKS} WHERE {condition} ORDER BY tasks.id LIMIT 1", values).fetchone()
    return Task(row["id"], row["mode"], tuple(json.loads(row["sentences"]))) if row else None


def _answered_modes(db: sqlite3.Connection, worker: str) -> list[Mode]:
    rows = db.execute(
        "SELECT mode FROM assignments JOIN tasks ON tasks.id = task "
        "WHERE worker = ? AND state = 'answered' ORDER BY assignments.id",
        [worker],
    )
    return [mode for (mode,) in rows]


def _is_finished(study: Study, answered: Sequence[Mode]) -> bool:
    limit = study.settings.tasks_per_worker
    return limit is not None and len(answered) >= limit


def _modes_by_need(db: sqlite3.Connection) -> list[Mode]:
    query = "SELECT mode, count(*) FROM assignments JOIN tasks ON tasks.id = task GROUP BY mode"
    handed_out = dict(db.execute(query).fetchall())
    return sorted(MODES, key=lambda mode: handed_out.get(mode, 0))
