"""The site of one study."""

import logging
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from starlette.exceptions import HTTPException

from sentfuse._collect.content import read_content
from sentfuse._collect.site import owner, worker
from sentfuse._collect.site.pages import message_page, redirect, templates
from sentfuse._collect.study import StorageError, Study
from sentfuse._compare.comparer import missing_encoder
from sentfuse._render.html import asset
from sentfuse._results.errors import InputError
from sentfuse._serving.middleware import SecurityHeaders, SizeLimit
from sentfuse._serving.server import listen, serve_on

MAX_REQUEST_BYTES = 256 * 1024


def create_app(study: Study) -> FastAPI:
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    app.state.study = study
    app.add_middleware(SizeLimit, max_bytes=MAX_REQUEST_BYTES)
    app.add_middleware(SecurityHeaders)
    app.include_router(worker.router)
    app.include_router(owner.router)
    for kind in (HTTPException, RequestValidationError, InputError, StorageError):
        app.add_exception_handler(kind, _error_page)
    style = asset("result.css") + templates().get_template("collect.css").render()
    script = "\n".join(templates().get_template(name).render() for name in ("owner.js", "worker.js"))
    app.get("/collect.css")(lambda: Response(style, media_type="text/css"))
    app.get("/collect.js")(lambda: Response(script, media_type="text/javascript"))
    return app


def serve_study(path: Path, host: str, port: int, announce: Callable[[str], None]) -> None:
    with Study(path) as study, listen(host, port) as listener:
        # A missing parser must stop the owner now, and not the first worker later.
        read_content(["The checks are ready."])
        if note := missing_encoder():
            print(f"warning: honest answers will get more warnings. {note.message}", file=sys.stderr)
        serve_on(listener, create_app(study), lambda address: announce(_links(study, address)))


def _links(study: Study, address: str) -> str:
    workers = address + worker.home(study)
    return (
        f"Owner (keep secret): {address}{owner.home(study)}\n"
        f"Workers:             {workers}\n"
        f"Workers on Prolific: {workers}?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}"
    )


def _error_page(request: Request, error: Exception) -> Response:
    onward = _way_on(request)
    if isinstance(error, InputError):
        return message_page("That did not work", f"{str(error)[:1].upper()}{str(error)[1:]}.", 400, onward)
    if isinstance(error, StorageError):
        logging.getLogger(__name__).error("%s", error)
        return message_page("Nothing was saved", "The study cannot be reached now. Try again.", 503, onward)
    status = error.status_code if isinstance(error, HTTPException) else 400
    if status == 404:
        return message_page("There is no such page", "Use the whole link that you were given.", 404, onward)
    if status == 405 and request.method == "GET" and onward:
        return redirect(onward)
    return message_page("That did not work", "Go back, reload the page and try again.", status, onward)


def _way_on(request: Request) -> str | None:
    """Built from the visitor's own address, so that it gives away no secret."""
    match request.url.path.split("/"):
        case ["", "study", token, _, *_]:
            return f"/study/{quote(token)}/task"
        case ["", "owner", secret, _, *_]:
            return f"/owner/{quote(secret)}"
    return None
