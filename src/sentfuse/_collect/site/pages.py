"""What the workers' and the owner's routes share."""

import secrets
from functools import cache
from typing import Annotated

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import ChoiceLoader, Environment, PackageLoader
from pydantic import Field
from starlette.exceptions import HTTPException

from sentfuse._collect import report_views
from sentfuse._collect.study import Study

_COOKIE_SECONDS = 180 * 24 * 3600


def _study(request: Request) -> Study:
    study: Study = request.app.state.study
    return study


TheStudy = Annotated[Study, Depends(_study)]
Number = Annotated[int, Field(ge=0, lt=2**63)]


def require(given: str, secret: str) -> None:
    """A wrong secret looks like any other missing page."""
    if not secrets.compare_digest(given.encode(errors="replace"), secret.encode()):
        raise HTTPException(404)


@cache
def templates() -> Environment:
    shared = report_views.templates()
    assert shared.loader
    return shared.overlay(loader=ChoiceLoader([PackageLoader(__package__, "assets"), shared.loader]))


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    text = templates().get_template(template).render(values)
    # An id from the user's file may hold half of a surrogate pair.
    body = text.encode(errors="replace")
    # Going back must show what is stored now, and not a copy from before.
    return HTMLResponse(body, status, {"Cache-Control": "no-store"})


def message_page(title: str, message: str, status: int, onward: str | None = None) -> HTMLResponse:
    return page("message.html", status, title=title, message=message, onward=onward)


def remember(request: Request, response: Response, name: str, value: str, path: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, _COOKIE_SECONDS, path=path, httponly=True, secure=secure)


def redirect(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)
