"""The owner's pages. The secret is part of their address, so no other site can send a request to them."""

from typing import Annotated
from urllib.parse import quote, unquote, urlencode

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
from sentfuse._collect.site.pages import Number, TheStudy, page, redirect, remember, require
from sentfuse._collect.study import Study
from sentfuse._results.errors import InputError

_JUDGE_COOKIE = "judge"
_ERRORS_EXPLAINED = {
    "missing_clause": ("Missing clause", "Leaves out something that it should say"),
    "wrong_task": ("Wrong task", "A union for an intersection, or the reverse"),
    "copied_input": ("Copied input", "Just sentence 1 or sentence 2, which the report calls S1/S2"),
    "additional_clause": ("Additional clause", "Says something that it should not"),
    "lexical": ("Lexical", "A wrong word changes the meaning"),
}


def _is_owner(secret: str, study: TheStudy) -> None:
    require(secret, study.settings.owner_secret)


def _judge(request: Request, judge: Annotated[str | None, Query(max_length=80)] = None) -> str:
    """The name in the address, or else the last one that this browser used."""
    remembered = unquote(request.cookies.get(_JUDGE_COOKIE, ""))
    return one_line(remembered if judge is None else judge).casefold()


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
    pair = pairs.next_pending(study, after)
    return _review_page(study, pair, after or pairs.last_reviewed(study, pair.number if pair else 0))


@router.get("/review/{number}")
def review_again(study: TheStudy, number: Number) -> Response:
    if not (pair := pairs.get_pair(study, number)):
        raise HTTPException(404)
    return _review_page(study, pair, number - 1)


@router.post("/review/{number}")
def decide(study: TheStudy, number: Number, status: Annotated[pairs.Status, Form()]) -> Response:
    pairs.review(study, number, status)
    return redirect(f"{home(study)}/review?after={number}")


def _review_page(study: Study, pair: pairs.Pair | None, previous: int | None) -> Response:
    with study.reading() as db:
        counts = pairs.count_pairs(db)
    return page("review.html", home=home(study), pair=pair, previous=previous, counts=counts)


@router.get("/judge")
def judge_case(
    request: Request, study: TheStudy, judge: Judge, case: Number = 0, after: Number = 0
) -> Response:
    """The named case, or the judge's next one. Workers, warnings and others' verdicts stay hidden."""
    if not judge:
        return page("judge_name.html", home=home(study))
    cases = judging.judging_order(study)
    numbers = [item.number for item in cases]
    start = numbers.index(after) + 1 if after in numbers else 0
    waiting = [item for item in cases[start:] + cases[:start] if not judging.is_judged_by(item, judge)]
    shown = next((item for item in cases if item.number == case), waiting[0] if waiting else None)
    earlier = numbers[: numbers.index(shown.number)] if shown else numbers
    response = page(
        "judge.html",
        home=home(study),
        judge=judge,
        case=shown,
        previous=after or (earlier[-1] if earlier else 0),
        done=len(cases) - len(waiting),
        total=len(cases),
        errors={key: _ERRORS_EXPLAINED[key] for key in judging.ERRORS},
        difficulties=judging.DIFFICULTIES,
    )
    remember(request, response, _JUDGE_COOKIE, quote(judge, safe=""), home(study))
    return response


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
