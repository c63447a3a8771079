"""A study's pairs: adding them, and the owner's review."""

import json
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Literal

from sentfuse._collect.cleaning import one_line
from sentfuse._collect.study import Settings, Study, new_study
from sentfuse._formats.json_values import to_json
from sentfuse._models.checks import check_group
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import MODES, Mode
from sentfuse._results.instance import Instance
from sentfuse._text.normalise import plain

Status = Literal["pending", "accepted", "rejected"]


@dataclass(frozen=True, slots=True)
class Pair:
    """`number` is the study's own key, and `id` the one that the pair came with."""

    number: int
    id: Any
    sentences: tuple[str, ...]
    meta: Mapping[str, Any]
    status: Status

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> "Pair":
        name, sentences, meta = (json.loads(row[column]) for column in ("name", "sentences", "meta"))
        return cls(row["id"], name, tuple(sentences), meta, row["status"])


def create_study(
    path: Path,
    instances: Sequence[Instance],
    settings: Settings,
    mode: Mode | None = None,
    accept_all: bool = False,
) -> int:
    """Return the number of distinct pairs. With no mode of its own or here, a pair gets both tasks."""
    status: Status = "accepted" if accept_all else "pending"
    with new_study(path, settings) as study, study.writing() as db:
        for instance in instances:
            sentences = [line for line in map(one_line, instance.sentences) if line]
            try:
                if len(sentences) < 2:
                    raise InputError("a task needs at least two sentences")
                check_group(sentences)
            except InputError as error:
                raise InputError(f"pair {instance.id!r}: {error}") from None
            pair = find_pair(db, sentences) or add_pair(db, instance.id, sentences, instance.meta, status)
            chosen = instance.mode or mode
            for task_mode in [chosen] if chosen else MODES:
                ensure_task(db, pair.number, task_mode)
        return count_pairs(db).total()


def pair_key(sentences: Sequence[str]) -> str:
    return to_json(sorted(plain(one_line(sentence)) for sentence in sentences))


def find_pair(db: sqlite3.Connection, sentences: Sequence[str]) -> Pair | None:
    row = db.execute("SELECT * FROM pairs WHERE key = ?", [pair_key(sentences)]).fetchone()
    return Pair.from_row(row) if row else None


def add_pair(
    db: sqlite3.Connection, id: Any, sentences: Sequence[str], meta: Mapping[str, Any], status: Status
) -> Pair:
    """An id that another pair has gets a number after it."""
    names = (to_json(id if copy == 1 else f"{id}-{copy}") for copy in count(1))
    name = next(n for n in names if not db.execute("SELECT 1 FROM pairs WHERE name = ?", [n]).fetchone())
    added = db.execute(
        "INSERT INTO pairs (name, key, sentences, meta, status) VALUES (?, ?, ?, ?, ?)",
        [name, pair_key(sentences), to_json(list(sentences)), to_json(dict(meta)), status],
    )
    return Pair.from_row(db.execute("SELECT * FROM pairs WHERE id = ?", [added.lastrowid]).fetchone())


def ensure_task(db: sqlite3.Connection, pair: int, mode: Mode) -> int:
    db.execute("INSERT OR IGNORE INTO tasks (pair, mode) VALUES (?, ?)", [pair, mode])
    return int(db.execute("SELECT id FROM tasks WHERE pair = ? AND mode = ?", [pair, mode]).fetchone()[0])


def count_pairs(db: sqlite3.Connection) -> Counter[Status]:
    return Counter(dict(db.execute("SELECT status, count(*) FROM pairs GROUP BY status").fetchall()))


def get_pair(study: Study, number: int) -> Pair | None:
    with study.reading() as db:
        row = db.execute("SELECT * FROM pairs WHERE id = ?", [number]).fetchone()
    return Pair.from_row(row) if row else None


def next_pending(study: Study, after: int = 0) -> Pair | None:
    """The next pair to review, going round to the start."""
    with study.reading() as db:
        row = db.execute(
            "SELECT * FROM pairs WHERE status = 'pending' ORDER BY id <= ?, id LIMIT 1", [after]
        ).fetchone()
    return Pair.from_row(row) if row else None


def last_reviewed(study: Study, before: int) -> int | None:
    """The number of the nearest earlier pair that is reviewed, going round to the end."""
    with study.reading() as db:
        row = db.execute(
            "SELECT id FROM pairs WHERE status != 'pending' ORDER BY id >= ?, id DESC LIMIT 1", [before]
        ).fetchone()
    return row[0] if row else None


def review(study: Study, number: int, status: Status) -> None:
    """A rejected pair keeps its responses, which count again if it is accepted later."""
    with study.writing() as db:
        db.execute("UPDATE pairs SET status = ? WHERE id = ?", [status, number])
