"""A study: one SQLite file with its settings, pairs, responses and judgements."""

import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import astuple, dataclass, field
from importlib.resources import files
from pathlib import Path

from sentfuse._formats.atomic import prepare_target
from sentfuse._results.errors import InputError, SentfuseError

# The statements that lead to each version of the schema from the one before it.
_UPGRADES = {
    2: [
        "CREATE TABLE endings "
        "(worker TEXT PRIMARY KEY REFERENCES workers, reason TEXT NOT NULL, got_code INTEGER NOT NULL)",
        # When an imported answer was last changed on its platform, if its file says so.
        "ALTER TABLE responses ADD COLUMN edited REAL",
    ],
}
SCHEMA_VERSION = max(_UPGRADES)
_APPLICATION_ID = int.from_bytes(b"SFus")
_SQLITE_HEADER = b"SQLite format 3\0"
_BUSY_SECONDS = 60


class StorageError(SentfuseError):
    """The study's file cannot be read or written. The change that was under way did not happen."""


@dataclass(frozen=True, slots=True)
class Settings:
    """`responses` are wanted for each pair and task. A task is held for a worker for `minutes`."""

    responses: int = 5
    minutes: float = 30
    tasks_per_worker: int | None = None
    completion_code: str | None = None
    owner_secret: str = field(default_factory=lambda: secrets.token_hex(20), repr=False)
    join_token: str = field(default_factory=lambda: secrets.token_hex(8))

    def __post_init__(self) -> None:
        if not 0 < self.minutes < float("inf"):
            raise InputError("--minutes must be above 0")


class Study:
    """An open study, which threads may share. Other processes may use the file at the same time.

    The journal is SQLite's default and not a write-ahead log, so the one file always holds every
    committed answer, even after a crash.
    """

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise InputError(f"{path}: there is no such study. Make one with 'sentfuse collect create'")
        if not is_database(path):
            raise InputError(f"{path}: this is not a study. Make one with 'sentfuse collect create'")
        self.path = path
        self._lock = threading.Lock()
        with _storage_errors(path):
            self._db = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        self._db.row_factory = sqlite3.Row
        try:
            self.settings = self._open()
        except SentfuseError:
            self.close()
            raise

    def _open(self) -> Settings:
        with _storage_errors(self.path):
            self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA")
        with self.reading() as db:
            if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise InputError(f"{self.path}: this database is not a study")
            if (version := schema_version(db)) > SCHEMA_VERSION:
                raise InputError(
                    f"{self.path}: the study has schema version {version}, and this sentfuse reads "
                    f"up to {SCHEMA_VERSION}. Upgrade sentfuse. The file was not changed"
                )
            return Settings(**db.execute("SELECT * FROM study").fetchone())

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """A consistent view."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A change that is on the disk, whole, when the block ends.

        An older study is upgraded here and not on opening, so that one which is only read stays as it is.
        """
        with self._transaction("BEGIN IMMEDIATE") as db:
            for version in range(schema_version(db) + 1, SCHEMA_VERSION + 1):
                for statement in [*_UPGRADES[version], f"PRAGMA user_version = {version}"]:
                    db.execute(statement)
            yield db

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, _storage_errors(self.path), self._db:
            self._db.execute(begin)
            yield self._db

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> "Study":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@contextmanager
def new_study(path: Path, settings: Settings) -> Iterator[Study]:
    """A study to fill, which appears at `path` only if the block succeeds."""
    target = prepare_target(path)
    if target.exists():
        raise InputError(f"{path}: this file exists, and a study is never overwritten. Name another")
    scratch = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    # The file holds the owner's secret and workers' ids.
    os.close(os.open(scratch, os.O_CREAT | os.O_EXCL, 0o600))
    try:
        schema = (files(__package__) / "schema.sql").read_text(encoding="utf-8")
        with _storage_errors(path), closing(sqlite3.connect(scratch)) as db, db:
            db.executescript(
                f"BEGIN; PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = 1; {schema}"
            )
            db.execute("INSERT INTO study VALUES (?, ?, ?, ?, ?, ?)", astuple(settings))
        with Study(scratch) as study:
            yield study
        scratch.rename(target)
    finally:
        scratch.unlink(missing_ok=True)


def schema_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


@contextmanager
def _storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StorageError(f"{path}: the study cannot be used: {error}") from error
