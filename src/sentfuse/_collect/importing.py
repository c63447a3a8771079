"""Adding other platforms' results to a study. Importing the same work again adds nothing."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sentfuse._collect import label_studio, mturk
from sentfuse._collect.checks import check_answer
from sentfuse._collect.cleaning import clean_answer
from sentfuse._collect.pairs import add_pair, ensure_task, find_pair, pair_key
from sentfuse._collect.study import Settings, Study, is_database, new_study
from sentfuse._collect.submissions import Choices, Submission, answers_of, pair_id_of, sentences_of
from sentfuse._formats.files import display_name
from sentfuse._formats.records import BadRecord, Record, read_records
from sentfuse._models.checks import check_group
from sentfuse._results.errors import InputError, LimitError
from sentfuse._results.fusion import Mode


@dataclass(slots=True)
class Imported:
    """What became of the files' answers. `errors` names each row that could not be read."""

    created: bool = False
    added: int = 0
    known: int = 0
    outdated: int = 0
    rejected: int = 0
    empty: int = 0
    withdrawn: int = 0
    new_pairs: int = 0
    without_worker: int = 0
    for_rejected_pairs: int = 0
    flags: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)

    def summary(self) -> list[str]:
        flags = ", ".join(f"{count} {code}" for code, count in self.flags.most_common())
        details = {
            "already in the study": self.known,
            "skipped, because the study has a later version": self.outdated,
            "skipped as rejected or cancelled": self.rejected,
            "skipped as empty": self.empty,
            "withdrawn, as rejected or rewritten since an earlier import": self.withdrawn,
            "added without a worker's id": self.without_worker,
            "added to pairs that you rejected, and so not used": self.for_rejected_pairs,
            "pairs new to the study": self.new_pairs,
            "warnings": flags,
        }
        lines = [f"  {label}: {value}" for label, value in details.items() if value]
        return [f"Responses added: {self.added}", *lines]


@dataclass(frozen=True, slots=True)
class _Answer:
    submission: Submission
    sentences: tuple[str, ...]
    mode: Mode
    text: str
    copy: int


def import_files(path: Path, files: Sequence[Path], choices: Choices) -> Imported:
    """All the files go in together or not at all. A study that does not exist yet is created."""
    result = Imported(created=not path.exists())
    with new_study(path, Settings()) if result.created else Study(path) as study:
        answers = [answer for file in files for answer in _read(file, study, choices, result)]
        # Checking takes a while, and a running site must not wait for it.
        with study.reading() as db:
            fresh = [answer for answer in answers if _is_wanted(answer) and not _is_known(db, answer)]
        flags = {
            key: [note.code for note in check_answer(*key)]
            for key in sorted({(answer.sentences, answer.mode, answer.text) for answer in fresh})
        }
        with study.writing() as db:
            for answer in answers:
                _store(db, answer, flags.get((answer.sentences, answer.mode, answer.text), []), result)
    return result


def _read(file: Path, study: Study, choices: Choices, result: Imported) -> list[_Answer]:
    name = display_name(file)
    if is_database(file):
        raise InputError(f"{name}: this is a database. Name the study first, and then the results files")
    answers, errors, rows = [], [], 0
    copies: Counter[tuple[str, Mode, str]] = Counter()
    for record in read_records(file, known=[*mturk.KNOWN_FIELDS, *label_studio.KNOWN_FIELDS]):
        rows += 1
        try:
            if isinstance(record, BadRecord):
                raise ValueError(record.cause)
            for submission, sentences, mode, text in list(_answers_in(record, study, choices, result)):
                # Without a worker's id, only their order tells two equal answers apart.
                key = pair_key(sentences), mode, text
                answers.append(
                    _Answer(submission, sentences, mode, text, copies[key] * (not submission.worker))
                )
                copies[key] += not submission.worker
        except ValueError as error:
            message = f"{name}: {record.place}: {error}"
            if isinstance(error, InputError) and not isinstance(error, LimitError):
                raise InputError(message) from None
            errors.append(message)
    if len(errors) == rows:
        raise InputError(errors[0] if errors else f"{name}: the file holds no results")
    result.errors += errors
    return answers


def _answers_in(
    record: Record, study: Study, choices: Choices, result: Imported
) -> Iterator[tuple[Submission, tuple[str, ...], Mode, str]]:
    """Raises InputError where the user must choose, and ValueError where only this row is at fault."""
    for submission in _submissions(record, choices):
        sentences = sentences_of(submission, choices)
        if not sentences:
            raise ValueError("the row has no sentences")
        check_group(sentences)
        written = list(answers_of(submission, choices))
        if not written:
            result.rejected += submission.rejected
            result.empty += not submission.rejected
        for mode, text in written:
            yield submission, sentences, mode or _only_mode(study, sentences), clean_answer(text)


def _submissions(record: Record, choices: Choices) -> Iterator[Submission]:
    if mturk.is_mturk(record):
        return mturk.read_mturk(record)
    if label_studio.is_label_studio(record):
        return label_studio.read_label_studio(record, choices.answer_column)
    raise ValueError(
        "this is neither a Mechanical Turk result (with Input.* and Answer.* columns) nor a Label Studio one"
    )


def _only_mode(study: Study, sentences: Sequence[str]) -> Mode:
    with study.reading() as db:
        query = "SELECT mode FROM tasks JOIN pairs ON pairs.id = pair WHERE key = ?"
        modes: list[Mode] = [mode for (mode,) in db.execute(query, [pair_key(sentences)])]
    if len(modes) == 1:
        return modes[0]
    if len(sentences) == 1:  # The two tasks do not differ for one sentence.
        return "intersection"
    raise InputError("nothing says which task this answers. Pass --mode intersection or --mode union")


def _is_wanted(answer: _Answer) -> bool:
    return bool(answer.text) and not answer.submission.rejected


_OF_TASK = """
    task = (SELECT tasks.id FROM tasks JOIN pairs ON pairs.id = pair WHERE key = :key AND mode = :mode)
"""
_SAME_WORK = "(source = :source AND origin = :origin)"


def _values(answer: _Answer) -> dict[str, object]:
    submission = answer.submission
    return {
        "key": pair_key(answer.sentences),
        "mode": answer.mode,
        "text": answer.text,
        "copy": answer.copy,
        "worker": submission.worker,
        "source": submission.source,
        "origin": submission.origin or None,
        "edited": submission.edited,
    }


def _is_known(db: sqlite3.Connection, answer: _Answer) -> bool:
    # Label Studio's formats name one worker in different ways, so the work's own id counts too.
    same = f"{_OF_TASK} AND text = :text AND (worker = :worker AND copy = :copy OR {_SAME_WORK})"
    return db.execute(f"SELECT 1 FROM responses WHERE {same}", _values(answer)).fetchone() is not None


def _versions(db: sqlite3.Connection, answer: _Answer) -> list[sqlite3.Row]:
    """What the study holds of this piece of work, from files of any format."""
    rows = db.execute(f"SELECT * FROM responses WHERE {_OF_TASK} AND {_SAME_WORK}", _values(answer))
    # Two installations of Label Studio give the same ids to different people's work.
    return [row for row in rows if label_studio.may_be_one_person(row["worker"], answer.submission.worker)]


def _withdraw(db: sqlite3.Connection, versions: Sequence[sqlite3.Row]) -> int:
    numbers = [[row["id"]] for row in versions if not row["withdrawn"]]
    db.executemany("UPDATE responses SET withdrawn = 1 WHERE id = ?", numbers)
    return len(numbers)


def _store(db: sqlite3.Connection, answer: _Answer, flags: list[str], result: Imported) -> None:
    versions = _versions(db, answer)
    if answer.submission.rejected:
        result.withdrawn += _withdraw(db, versions)
        result.rejected += 1
        return
    if not answer.text:
        result.empty += 1
        return
    if name := next((row["worker"] for row in versions if row["worker"]), None):
        answer = replace(answer, submission=replace(answer.submission, worker=name))
    edited = answer.submission.edited
    latest = max((row["edited"] for row in versions if row["edited"]), default=None)
    same = next((row for row in versions if row["text"] == answer.text), None)
    if same and edited and latest and edited > latest and not all(row["withdrawn"] for row in versions):
        # Its writer went back to an earlier text, or saved it again unchanged.
        result.withdrawn += _withdraw(db, [row for row in versions if row is not same])
        db.execute("UPDATE responses SET withdrawn = 0, edited = ? WHERE id = ?", [edited, same["id"]])
    if _is_known(db, answer):
        result.known += 1
    elif edited and latest and edited < latest:
        result.outdated += 1
    else:
        result.withdrawn += _withdraw(db, versions)
        _add(db, answer, flags, result)


def _add(db: sqlite3.Connection, answer: _Answer, flags: list[str], result: Imported) -> None:
    if not (pair := find_pair(db, answer.sentences)):
        pair = add_pair(db, pair_id_of(answer.submission), answer.sentences, {}, "accepted")
        result.new_pairs += 1
    db.execute("UPDATE pairs SET status = 'accepted' WHERE id = ? AND status = 'pending'", [pair.number])
    db.execute(
        "INSERT INTO responses (task, worker, text, copy, source, origin, flags, received, edited) "
        "VALUES (:task, :worker, :text, :copy, :source, :origin, :flags, :now, :edited)",
        _values(answer)
        | {"task": ensure_task(db, pair.number, answer.mode), "flags": json.dumps(flags), "now": time.time()},
    )
    result.added += 1
    result.flags.update(flags)
    result.without_worker += not answer.submission.worker
    result.for_rejected_pairs += pair.status == "rejected"
