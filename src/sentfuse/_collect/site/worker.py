"""A worker's pages. None of them shows a stored answer, not even the worker's own."""

import hashlib
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Cookie, Depends, Form, Query, Request
from fastapi.responses import Response
from starlette.exceptions import HTTPException

from sentfuse._collect import work
from sentfuse._collect.checks import check_answer
from sentfuse._collect.cleaning import MAX_ANSWER_CHARACTERS, clean_answer
from sentfuse._collect.instructions import EXAMPLE, INSTRUCTIONS
from sentfuse._collect.site.pages import Number, TheStudy, message_page, page, redirect, require
from sentfuse._collect.study import Study
from sentfuse._results.errors import LimitError
from sentfuse._results.fusion import Note

_COOKIE = "worker"
_COOKIE_SECONDS = 180 * 24 * 3600
_NOTICES = {
    "saved": "Your answer was saved.",
    "already_saved": "Your first answer to that task was saved, and it stands.",
    "no_place": "Your answer was not saved: the task timed out and was taken, or was withdrawn.",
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
def welcome(study: TheStudy, pid: Annotated[str, Query(alias="PROLIFIC_PID")] = "") -> Response:
    # Joining takes a click, so that a link's preview holds no task.
    values = {"instructions": INSTRUCTIONS, "example": EXAMPLE, "limit": study.settings.tasks_per_worker}
    return page("welcome.html", home=home(study), pid=pid, **values)


@router.post("/join")
def join(request: Request, study: TheStudy, worker: Worker, pid: Annotated[str, Form()] = "") -> Response:
    response = redirect(f"{home(study)}/task")
    if pid.strip() or not worker:
        session = work.join(study, pid.strip() or None)
        secure = request.url.scheme == "https"
        response.set_cookie(_COOKIE, session, _COOKIE_SECONDS, path=home(study), httponly=True, secure=secure)
    return response


@router.get("/task")
def next_task(study: TheStudy, worker: Worker, last: str = "") -> Response:
    if not worker:
        return _unknown_worker()
    notice = {"notice": _NOTICES.get(last), "lost": last == "no_place"}
    if task := work.claim(study, worker):
        return _task_page(study, worker, task, 200, (), **notice)
    answered = len(work.answered_modes(study, worker))
    code = study.settings.completion_code if answered else None
    return page("done.html", answered=answered, code=code, is_guest=worker.startswith(work.GUEST), **notice)


@router.post("/task/{number}")
def answer(
    study: TheStudy,
    worker: Worker,
    number: Number,
    text: Annotated[str, Form()] = "",
    warned: Annotated[str, Form()] = "",
) -> Response:
    """`warned` is the digest of the text that the worker was last warned about."""
    if not worker:
        return _unknown_worker()
    if not (task := work.assigned(study, worker, number)):
        raise HTTPException(404)
    try:
        written = clean_answer(text)
    except LimitError as error:
        return _task_page(study, worker, task, 422, text=text, error=f"Please shorten it: {error}.")
    if not any(map(str.isalnum, written)):
        return _task_page(study, worker, task, 422, text=text, error="Please write a sentence.")
    notes = check_answer(task.sentences, task.mode, written)
    digest = hashlib.sha256(written.encode()).hexdigest()
    if notes and warned != digest:
        return _task_page(study, worker, task, text=written, notes=notes, warned=digest)
    outcome = work.submit(study, worker, number, written, [note.code for note in notes])
    return redirect(f"{home(study)}/task?last={outcome.name.lower()}")


@router.post("/task/{number}/skip")
def skip(study: TheStudy, worker: Worker, number: Number) -> Response:
    if worker:
        work.skip(study, worker, number)
    return redirect(f"{home(study)}/task")


def _unknown_worker() -> Response:
    return message_page(
        "Please start from the study's link",
        "This site needs one cookie to know which task is yours. Allow it, and open the link again.",
        403,
    )


def _task_page(
    study: Study,
    worker: str,
    task: work.Task,
    status: int = 200,
    notes: Sequence[Note] = (),
    **values: object,
) -> Response:
    answered = work.answered_modes(study, worker)
    return page(
        "task.html",
        status,
        home=home(study),
        task=task,
        told=INSTRUCTIONS[task.mode],
        example=EXAMPLE,
        position=len(answered) + 1,
        limit=study.settings.tasks_per_worker,
        changed=bool(answered) and answered[-1] != task.mode,
        max_characters=MAX_ANSWER_CHARACTERS,
        notes=notes,
        **{"text": "", "warned": "", "error": None, "notice": None, "lost": False} | values,
    )
