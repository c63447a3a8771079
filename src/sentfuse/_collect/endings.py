"""Why a worker has no task, and whether that earns the completion code. Only answers count as work."""

import math
import sqlite3
from dataclasses import dataclass
from enum import StrEnum, auto

from sentfuse._collect.pairs import count_pairs
from sentfuse._collect.places import HAS_ROOM, NEW, OPEN, SKIPPED, Places
from sentfuse._collect.study import schema_version

_STORED_SINCE_VERSION = 2


class Reason(StrEnum):
    """Studies store these names."""

    FINISHED = auto()
    RAN_OUT = auto()
    REST_TAKEN = auto()
    TIMED_OUT = auto()
    SKIPS_LEFT = auto()
    SKIPPED_MOST = auto()
    MOST_OFF_TOPIC = auto()
    AWAITING_REVIEW = auto()
    FULL = auto()


_EARNS_CODE = (Reason.FINISHED, Reason.RAN_OUT, Reason.REST_TAKEN, Reason.TIMED_OUT)


@dataclass(frozen=True, slots=True)
class Ending:
    """What a worker was last told. Once they have the code, their turn is over for good."""

    reason: Reason
    got_code: bool


def end_turn(places: Places) -> Ending:
    """Note why a worker who can be handed no new task has none."""
    reason = _reason(places)
    ending = Ending(reason, reason in _EARNS_CODE and bool(places.study.settings.completion_code))
    places.db.execute("REPLACE INTO endings VALUES (?, ?, ?)", [places.worker, reason, ending.got_code])
    return ending


def resume_turn(places: Places) -> None:
    places.db.execute("DELETE FROM endings WHERE worker = ?", [places.worker])


def load_endings(db: sqlite3.Connection) -> dict[str, Ending]:
    if schema_version(db) < _STORED_SINCE_VERSION:
        return {}
    rows = db.execute("SELECT * FROM endings ORDER BY worker")
    return {row["worker"]: Ending(Reason(row["reason"]), bool(row["got_code"])) for row in rows}


def _reason(places: Places) -> Reason:
    record = places.record()
    # The check can be wrong about one answer, so only most of a worker's answers cost them the code.
    is_mostly_off_topic = 2 * record.off_topic > record.answered
    if places.is_at_limit():
        return Reason.MOST_OFF_TOPIC if is_mostly_off_topic else Reason.FINISHED
    if places.first(SKIPPED, HAS_ROOM):
        return Reason.SKIPS_LEFT
    if count_pairs(places.db)["pending"]:
        return Reason.AWAITING_REVIEW
    # Or else skipping, and waiting for others to do the skipped tasks, would earn the code.
    if record.skipped > record.answered:
        return Reason.SKIPPED_MOST
    if is_mostly_off_topic:
        return Reason.MOST_OFF_TOPIC
    if not record.answered:
        return Reason.FULL
    if places.first(OPEN, "status = 'accepted'"):
        return Reason.TIMED_OUT
    has_room_once_holds_expire = places.first(NEW, HAS_ROOM, now=math.inf)
    return Reason.REST_TAKEN if has_room_once_holds_expire else Reason.RAN_OUT
