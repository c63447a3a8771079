"""The routes that do work, and the status that each kind of failure gets."""

import asyncio
import logging
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sentfuse._fusion.fuser import Fuser
from sentfuse._results.errors import InputError, LimitError, SentfuseError
from sentfuse._serving.middleware import error_response
from sentfuse._web import schemas
from sentfuse._web.bodies import read_check_job, read_digest_job, read_fuse_job
from sentfuse._web.jobs import CheckJob, DigestJob, FuseJob
from sentfuse._web.openapi import CHECK_BODY, DIGEST_BODY, ERRORS, FUSE_BODY, request_body
from sentfuse._web.workers import UnavailableError, WorkerPool

_RETRY_AFTER = {"Retry-After": "2"}


def add_api(app: FastAPI, pool: WorkerPool[Fuser]) -> None:
    health_version = version("sentfuse")

    @app.post(
        "/v1/fuse",
        operation_id="fuse",
        response_model=schemas.Fusion,
        response_description="The fusion. Finding nothing in common is a result with a note, not an error.",
        responses=ERRORS,
        openapi_extra=request_body(FUSE_BODY),
    )
    async def fuse(request: Request) -> Response:
        """Fuse a group of sentences into one."""
        return await _answer(request, pool, await read_fuse_job(request, as_html=False))

    @app.post(
        "/v1/digest",
        operation_id="digest",
        response_model=schemas.Digest,
        response_description="The digest. A note names each file that could not be read.",
        responses=ERRORS,
        openapi_extra=request_body(DIGEST_BODY),
    )
    async def digest(request: Request) -> Response:
        """Turn documents into a cited digest."""
        return await _answer(request, pool, await read_digest_job(request, as_html=False))

    @app.post(
        "/v1/check",
        operation_id="check",
        response_model=schemas.Check,
        response_description="The verdicts. A text that is not supported is a result, not an error.",
        responses=ERRORS,
        openapi_extra=request_body(CHECK_BODY),
    )
    async def check(request: Request) -> Response:
        """Check a text against its sources."""
        return await _answer(request, pool, await read_check_job(request, as_html=False))

    @app.get("/health", operation_id="health", response_description="The model is loaded.")
    async def health() -> schemas.Health:
        """Say that the server is up, however busy it is."""
        return schemas.Health(status="ok", version=health_version, jobs=pool.jobs)

    # The page's own twins of the routes above. They are no part of the public interface.
    @app.post("/page/fuse", include_in_schema=False)
    async def fuse_for_page(request: Request) -> Response:
        return await _answer(request, pool, await read_fuse_job(request, as_html=True))

    @app.post("/page/digest", include_in_schema=False)
    async def digest_for_page(request: Request) -> Response:
        return await _answer(request, pool, await read_digest_job(request, as_html=True))

    @app.post("/page/check", include_in_schema=False)
    async def check_for_page(request: Request) -> Response:
        return await _answer(request, pool, await read_check_job(request, as_html=True))

    for kind in (SentfuseError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)


async def _answer(request: Request, pool: WorkerPool[Fuser], job: FuseJob | DigestJob | CheckJob) -> Response:
    work = asyncio.ensure_future(pool.run(job, long=job.long))
    # The body has been read, so the only message left is that the client has gone.
    gone = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
    except asyncio.CancelledError:
        raise UnavailableError("the server is shutting down") from None
    finally:
        work.cancel()
        gone.cancel()
    return Response(work.result(), media_type="text/html" if job.as_html else "application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case LimitError():
            return error_response(413, str(error))
        case InputError():
            return error_response(422, str(error))
        case UnavailableError():
            return error_response(503, str(error), _RETRY_AFTER)
        case HTTPException(status_code=404 | 405):
            message = f"there is no route {request.method} {request.scope['path']}: see /docs"
            return error_response(error.status_code, message, dict(error.headers or {}))
        case HTTPException():
            return error_response(error.status_code, error.detail)
        case ClientDisconnect():
            return error_response(400, "the connection was closed before the answer")
    # The details may name the server's files.
    logging.getLogger("uvicorn.error").error("%s %s failed: %s", request.method, request.scope["path"], error)
    return error_response(500, "sentfuse failed on this request: the server's log has the details")
