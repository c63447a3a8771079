"""Handing out tasks and taking in answers. Each step is one transaction, so no task gets too many."""

import json
import re
import secrets
import sqlite3
import time
from collections.abc import Sequence
from enum import Enum, auto

from sentfuse._collect.endings import Ending, end_turn, load_endings, resume_turn
from sentfuse._collect.places import HAS_ROOM, NEW, OPEN, SKIPPED, Places, Record, Task
from sentfuse._collect.study import Study
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import MODES, Mode

_GUEST = "guest-"
_PARTICIPANT_ID = re.compile(rf"(?!{_GUEST})[A-Za-z0-9][\w.@-]{{0,79}}", re.ASCII)
_THIS_TASK = "tasks.id = :task"


class Outcome(Enum):
    SAVED = auto()
    CORRECTED = auto()
    ALREADY_SAVED = auto()
    FIRST_STANDS = auto()
    NO_PLACE = auto()


def join(study: Study, participant_id: str | None = None) -> str:
    """The session of a new guest, or of the participant with this id, who may have been here before."""
    if participant_id is not None and not _PARTICIPANT_ID.fullmatch(participant_id):
        raise InputError("the link's PROLIFIC_PID is not a participant's id. Open the study from Prolific")
    name = participant_id or _GUEST + secrets.token_hex(6)
    with study.writing() as db:
        db.execute("INSERT OR IGNORE INTO workers VALUES (?, ?)", [name, secrets.token_hex(20)])
        return str(db.execute("SELECT session FROM workers WHERE name = ?", [name]).fetchone()[0])


def worker_of(study: Study, session: str) -> str | None:
    with study.reading() as db:
        row = db.execute("SELECT name FROM workers WHERE session = ?", [session]).fetchone()
    return row[0] if row else None


def is_guest(worker: str) -> bool:
    return worker.startswith(_GUEST)


def record_of(study: Study, worker: str) -> Record:
    with study.reading() as db:
        return Places(study, db, worker).record()


def claim(study: Study, worker: str, take_skipped: bool = False) -> Task | Ending:
    """The task that the worker holds, or else another one, or else why there is none."""
    with study.writing() as db:
        places = Places(study, db, worker)
        if (ending := load_endings(db).get(worker)) and ending.got_code:
            return ending
        if places.is_at_limit() or not (task := _next_task(places, take_skipped)):
            return end_turn(places)
        resume_turn(places)
        # Replacing the row gives it the highest id, so ids keep the order in which a worker saw their tasks.
        db.execute(
            "REPLACE INTO assignments (task, worker, expires, state) VALUES (?, ?, ?, 'open')",
            [task.number, worker, time.time() + 60 * study.settings.minutes],
        )
        return task


def assigned(study: Study, worker: str, number: int) -> Task | None:
    """The task, if it was ever handed to this worker."""
    with study.reading() as db:
        return Places(study, db, worker).first(_THIS_TASK, f"NOT {NEW}", task=number)


def saved_text(study: Study, worker: str, number: int) -> str | None:
    with study.reading() as db:
        saved = _saved_answer(db, worker, number)
    return saved["text"] if saved else None


def submit(study: Study, worker: str, number: int, text: str, flags: Sequence[str]) -> Outcome:
    """Store an answer, or its correction. A late answer is taken unless its place has gone to another."""
    with study.writing() as db:
        places = Places(study, db, worker)
        if saved := _saved_answer(db, worker, number):
            if saved["text"] == text:
                return Outcome.ALREADY_SAVED
            if db.execute("SELECT 1 FROM verdicts WHERE response = ?", [saved["id"]]).fetchone():
                return Outcome.FIRST_STANDS
            # A judge may have the old text on screen, so the new text must not take over its number.
            db.execute("UPDATE responses SET withdrawn = 1 WHERE id = ?", [saved["id"]])
        elif places.is_at_limit() or not places.first(_THIS_TASK, OPEN, HAS_ROOM, task=number):
            return Outcome.NO_PLACE
        db.execute(
            "INSERT INTO responses (task, worker, text, source, flags, received) "
            "VALUES (?, ?, ?, 'site', ?, ?) "
            "ON CONFLICT (task, worker, text, copy) DO UPDATE SET withdrawn = 0",
            [number, worker, text, json.dumps(list(flags)), time.time()],
        )
        _close(db, worker, number, "answered")
        return Outcome.CORRECTED if saved else Outcome.SAVED


def skip(study: Study, worker: str, number: int) -> None:
    with study.writing() as db:
        _close(db, worker, number, "skipped")


def _next_task(places: Places, take_skipped: bool) -> Task | None:
    task = places.first(OPEN, HAS_ROOM)
    # Changing between the two tasks invites mixing them up, so a worker keeps to one while it lasts.
    modes = dict.fromkeys([*places.record().modes[-1:], *_modes_by_need(places.db)])
    for mode in modes:
        task = task or places.first(NEW, "mode = :mode", HAS_ROOM, mode=mode)
    return task or (places.first(SKIPPED, HAS_ROOM) if take_skipped else None)


def _saved_answer(db: sqlite3.Connection, worker: str, number: int) -> sqlite3.Row | None:
    saved: sqlite3.Row | None = db.execute(
        "SELECT id, text FROM responses WHERE task = ? AND worker = ? AND source = 'site' AND NOT withdrawn",
        [number, worker],
    ).fetchone()
    return saved


def _close(db: sqlite3.Connection, worker: str, number: int, state: str) -> None:
    db.execute(
        "UPDATE assignments SET state = ? WHERE task = ? AND worker = ? AND state = 'open'",
        [state, number, worker],
    )


def _modes_by_need(db: sqlite3.Connection) -> list[Mode]:
    query = "SELECT mode, count(*) FROM assignments JOIN tasks ON tasks.id = task GROUP BY mode"
    handed_out = dict(db.execute(query).fetchall())
    return sorted(MODES, key=lambda mode: handed_out.get(mode, 0))
