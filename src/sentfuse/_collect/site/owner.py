"""The owner's pages. The secret is part of their address, so no other site can send a request to them."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Query, Request
from fastapi.responses import Response
from starlette.exceptions import HTTPException

from sentfuse._collect import judging, pairs
from sentfuse._collect.cases import answered_cases
from sentfuse._collect.cleaning import one_line
from sentfuse._collect.progress import measure_progress
from sentfuse._collect.report import build_report
from sentfuse._collect.report_views import page_values
from sentfuse._collect.site import worker
from sentfuse._collect.site.pages import Number, TheStudy, page, redirect, require
from sentfuse._collect.study import Study
from sentfuse._results.errors import InputError

_MEANINGS = {
    "missing_clause": "Leaves out something that it should say",
    "wrong_task": "A union for an intersection, or the reverse",
    "copied_input": "Just one of the input sentences",
    "additional_clause": "Says something that it should not",
    "lexical": "A wrong word changes the meaning",
}


def _is_owner(secret: str, study: TheStudy) -> None:
    require(secret, study.settings.owner_secret)


def _judge(judge: Annotated[str, Query(max_length=80)] = "") -> str:
    return one_line(judge).casefold()


router = APIRouter(prefix="/owner/{secret}", dependencies=[Depends(_is_owner)])
Judge = Annotated[str, Depends(_judge)]


def home(study: Study) -> str:
    return f"/owner/{study.settings.owner_secret}"


@router.get("")
def overview(request: Request, study: TheStudy) -> Response:
    link = str(request.base_url).rstrip("/") + worker.home(study)
    return page("overview.html", home=home(study), progress=measure_progress(study), link=link)


@router.get("/report")
def report(study: TheStudy) -> Response:
    return page("owner_report.html", home=home(study), **page_values(build_report(answered_cases(study))))


@router.get("/review")
def review_next(study: TheStudy, after: Number = 0) -> Response:
    return _review_page(study, pairs.next_pending(study, after), after)


@router.get("/review/{number}")
def review_again(study: TheStudy, number: Number) -> Response:
    if not (pair := pairs.get_pair(study, number)):
        raise HTTPException(404)
    return _review_page(study, pair, number - 1)


@router.post("/review/{number}")
def decide(study: TheStudy, number: Number, status: Annotated[pairs.Status, Form()]) -> Response:
    pairs.review(study, number, status)
    return redirect(f"{home(study)}/review?after={number}")


def _review_page(study: Study, pair: pairs.Pair | None, previous: int) -> Response:
    with study.reading() as db:
        counts = pairs.count_pairs(db)
    previous = previous or (0 if pair else counts.total())
    return page("review.html", home=home(study), pair=pair, previous=previous, counts=counts)


@router.get("/judge")
def judge_case(study: TheStudy, judge: Judge, case: Number = 0, after: Number = 0) -> Response:
    """The named case, or the judge's next one. Workers, warnings and others' verdicts stay hidden."""
    if not judge:
        return page("judge_name.html", home=home(study))
    cases = judging.judging_order(study)
    numbers = [item.number for item in cases]
    start = numbers.index(after) + 1 if after in numbers else 0
    waiting = [item for item in cases[start:] + cases[:start] if not judging.is_judged_by(item, judge)]
    shown = next((item for item in cases if item.number == case), waiting[0] if waiting else None)
    earlier = numbers[: numbers.index(shown.number)] if shown else numbers
    return page(
        "judge.html",
        home=home(study),
        judge=judge,
        case=shown,
        previous=after or (earlier[-1] if earlier else 0),
        done=len(cases) - len(waiting),
        total=len(cases),
        errors={key: (label, _MEANINGS[key]) for key, label in judging.ERRORS.items()},
        difficulties=judging.DIFFICULTIES,
    )


async def _verdicts(request: Request) -> dict[int, str]:
    """The form has a field named after each response's number."""
    fields = (await request.form()).items()
    return {int(name): str(value) for name, value in fields if name.isdecimal() and len(name) < 19}


@router.post("/judge/{number}")
def record(
    study: TheStudy,
    judge: Judge,
    number: Number,
    verdicts: Annotated[dict[int, str], Depends(_verdicts)],
    difficulty: Annotated[str, Form()] = "",
) -> Response:
    if not judge:
        raise InputError("a judge needs a name")
    judging.record_judgement(study, number, judge, verdicts, difficulty or None)
    return redirect(f"{home(study)}/judge?{urlencode({'judge': judge, 'after': number})}")
