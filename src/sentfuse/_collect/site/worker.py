"""A worker's pages. None of them shows a stored answer, not even the worker's own."""

import hashlib
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Cookie, Depends, Form, Query, Request
from fastapi.responses import Response
from starlette.exceptions import HTTPException

from sentfuse._collect import work
from sentfuse._collect.checks import OFF_TOPIC, check_answer
from sentfuse._collect.cleaning import MAX_ANSWER_CHARACTERS, clean_answer
from sentfuse._collect.instructions import EXAMPLE, INSTRUCTIONS
from sentfuse._collect.places import Task
from sentfuse._collect.site.pages import Number, TheStudy, message_page, page, redirect, remember, require
from sentfuse._collect.study import Study
from sentfuse._results.errors import LimitError
from sentfuse._results.fusion import Note

PROLIFIC = "https://app.prolific.com"
_COOKIE = "worker"
_SAVED = {
    "saved": "Your answer was saved.",
    "corrected": "Your correction was saved.",
    "already_saved": "That answer was already saved.",
}
_NOT_SAVED = {
    "first_stands": "Your correction was not saved: your first answer has been judged, so it stands.",
    "no_place": "Your answer was not saved: the task was skipped, timed out and was taken, or was withdrawn.",
}


def _has_link(token: str, study: TheStudy) -> None:
    require(token, study.settings.join_token)


def _worker(study: TheStudy, session: Annotated[str, Cookie(alias=_COOKIE)] = "") -> str | None:
    return work.worker_of(study, session)


router = APIRouter(prefix="/study/{token}", dependencies=[Depends(_has_link)])
Worker = Annotated[str | None, Depends(_worker)]


def home(study: Study) -> str:
    return f"/study/{study.settings.join_token}"


@router.get("")
def welcome(
    study: TheStudy, worker: Worker, pid: Annotated[str, Query(alias="PROLIFIC_PID")] = ""
) -> Response:
    # Joining takes a click, so that a link's preview holds no task.
    return page(
        "welcome.html",
        home=home(study),
        pid=pid.strip(),
        came_from_prolific=bool(worker and not work.is_guest(worker)),
        instructions=INSTRUCTIONS,
        example=EXAMPLE,
        limit=study.settings.tasks_per_worker,
    )


@router.post("/join")
def join(request: Request, study: TheStudy, worker: Worker, pid: Annotated[str, Form()] = "") -> Response:
    response = redirect(f"{home(study)}/task")
    if pid.strip() or not (worker and work.is_guest(worker)):
        remember(request, response, _COOKIE, work.join(study, pid.strip() or None), home(study))
    return response


@router.get("/task")
def next_task(study: TheStudy, worker: Worker, last: str = "") -> Response:
    if not worker:
        return _unknown_worker(study)
    notice = {"notice": (_SAVED | _NOT_SAVED).get(last), "lost": last in _NOT_SAVED}
    found = work.claim(study, worker)
    if isinstance(found, Task):
        return _task_page(study, worker, found, 200, (), **notice)
    return page(
        "done.html",
        home=home(study),
        reason=found.reason,
        record=work.record_of(study, worker),
        limit=study.settings.tasks_per_worker,
        has_code=bool(study.settings.completion_code),
        code=study.settings.completion_code if found.got_code else None,
        prolific=None if work.is_guest(worker) else PROLIFIC,
        **notice,
    )


@router.get("/task/{number}")
def task_again(study: TheStudy, worker: Worker, number: Number) -> Response:
    """Where reloading and going back lead: an answered task can be corrected."""
    if worker and work.saved_text(study, worker, number) and (task := work.assigned(study, worker, number)):
        return _task_page(study, worker, task)
    return redirect(f"{home(study)}/task")


@router.post("/task/{number}")
def answer(
    study: TheStudy,
    worker: Worker,
    number: Number,
    text: Annotated[str, Form()] = "",
    warned: Annotated[str, Form()] = "",
    writer: Annotated[str, Form()] = "",
) -> Response:
    """`warned` is the digest of the text last warned about, and `writer` that of the page's worker."""
    if not worker:
        return _unknown_worker(study)
    if writer and writer != _digest(worker):
        return _other_worker()
    if not (task := work.assigned(study, worker, number)):
        raise HTTPException(404)
    try:
        written = clean_answer(text)
    except LimitError as error:
        return _task_page(study, worker, task, 422, text=text, error=f"Please shorten it: {error}.")
    if not any(map(str.isalnum, written)):
        return _task_page(study, worker, task, 422, text=text, error="Please write a sentence.")
    notes = check_answer(task.sentences, task.mode, written)
    if notes and warned != _digest(written) and written != work.saved_text(study, worker, number):
        return _task_page(study, worker, task, text=written, notes=notes, warned=_digest(written))
    outcome = work.submit(study, worker, number, written, [note.code for note in notes])
    return redirect(f"{home(study)}/task?last={outcome.name.lower()}")


@router.post("/task/{number}/skip")
def skip(study: TheStudy, worker: Worker, number: Number, writer: Annotated[str, Form()] = "") -> Response:
    if worker and writer and writer != _digest(worker):
        return _other_worker()
    if worker:
        work.skip(study, worker, number)
    return redirect(f"{home(study)}/task")


@router.post("/skipped")
def take_skipped(study: TheStudy, worker: Worker) -> Response:
    if worker:
        work.claim(study, worker, take_skipped=True)
    return redirect(f"{home(study)}/task")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _unknown_worker(study: Study) -> Response:
    return message_page(
        "Please start from the study's link",
        "This site needs one cookie to know which task is yours, so allow it. "
        "If you came from Prolific, open the study from there again, so that your work counts.",
        403,
        home(study),
    )


def _other_worker() -> Response:
    return message_page(
        "Nothing was saved",
        "This browser has joined the study under another id since that page was opened. "
        "Open your own link again, and your task will be there.",
        409,
    )


def _task_page(
    study: Study,
    worker: str,
    task: Task,
    status: int = 200,
    notes: Sequence[Note] = (),
    **values: object,
) -> Response:
    record = work.record_of(study, worker)
    is_saved = work.saved_text(study, worker, task.number) is not None
    return page(
        "task.html",
        status,
        home=home(study),
        task=task,
        told=INSTRUCTIONS[task.mode],
        example=EXAMPLE,
        writer=_digest(worker),
        is_saved=is_saved,
        position=record.answered + 1,
        limit=study.settings.tasks_per_worker,
        changed=not is_saved and len(set(record.modes[-2:])) > 1,
        max_characters=MAX_ANSWER_CHARACTERS,
        notes=notes,
        risks_code=study.settings.completion_code and any(note.code == OFF_TOPIC for note in notes),
        **{"text": "", "warned": "", "error": None, "notice": None, "lost": False} | values,
    )
