"""From a request's body to a job, or to an error that names the field at fault."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request

from sentfuse._formats.json_values import parse_json, to_json
from sentfuse._formats.text import decode_bytes
from sentfuse._results.errors import InputError, LimitError
from sentfuse._web import schemas
from sentfuse._web.jobs import CheckJob, DigestJob, FuseJob, Upload

Body = TypeVar("Body", bound=BaseModel)

MAX_REQUEST_BYTES = 20_000_000
MAX_DOCUMENTS = 50_000
MAX_FILES = 1000
_FAULTS_SHOWN = 5
_QUOTED_CHARACTERS = 40


async def read_fuse_job(request: Request, *, as_html: bool) -> FuseJob:
    return FuseJob(_validated(schemas.FuseRequest, await _json(request)), as_html=as_html)


async def read_digest_job(request: Request, *, as_html: bool) -> DigestJob:
    if _is_form(request):
        return DigestJob(*await _form(request, schemas.DigestSettings), as_html=as_html)
    body = _validated(schemas.DigestRequest, await _json_with_documents(request))
    return DigestJob(body, list(body.documents), as_html=as_html)


async def read_check_job(request: Request, *, as_html: bool) -> CheckJob:
    if _is_form(request):
        return CheckJob(*await _form(request, schemas.CheckSettings), as_html=as_html)
    body = _validated(schemas.CheckRequest, await _json_with_documents(request))
    return CheckJob(body, list(body.documents), as_html=as_html)


def form_fields(schema: type[BaseModel]) -> list[str]:
    """A form's parts are strings, so none can be `meta`."""
    return [name for name in schema.model_fields if name != "meta"]


def _is_form(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/form-data")


async def _json_with_documents(request: Request) -> dict[str, Any]:
    fields = await _json(request)
    if isinstance(documents := fields.get("documents"), list) and len(documents) > MAX_DOCUMENTS:
        raise LimitError(f"there are {len(documents):,} documents, past the limit of {MAX_DOCUMENTS:,}")
    return fields


async def _json(request: Request) -> dict[str, Any]:
    """The Content-Type is not checked, because `curl -d` names the wrong one."""
    body = await request.body()
    try:
        value = await run_in_threadpool(lambda: parse_json(decode_bytes(body, "the body")))
    except ValueError as error:
        raise HTTPException(400, f"the body: {str(error).removeprefix('the body: ')}") from error
    if not isinstance(value, dict):
        raise InputError("the body must be a JSON object")
    return value


async def _form(request: Request, schema: type[Body]) -> tuple[Body, list[schemas.Document | Upload]]:
    settings: dict[str, str] = {}
    documents: list[schemas.Document | Upload] = []
    async with request.form(max_files=MAX_FILES, max_part_size=MAX_REQUEST_BYTES) as form:
        for name, value in form.multi_items():
            if name == "documents" and isinstance(value, UploadFile):
                documents.append(Upload(value.filename or f"file {len(documents) + 1}", await value.read()))
            elif name == "documents" and isinstance(value, str):
                documents.append(schemas.Document(text=value))
            elif name not in form_fields(schema):
                raise InputError(_unknown(name, ["documents", *form_fields(schema)]))
            elif not isinstance(value, str):
                raise InputError(f"{name}: must be text, not a file")
            elif value:
                settings[name] = value
    return _validated(schema, settings, strict=False), documents


def _validated(schema: type[Body], value: Any, *, strict: bool = True) -> Body:
    try:
        return schema.model_validate(value, strict=strict)
    except ValidationError as error:
        faults = error.errors(include_url=False)[:_FAULTS_SHOWN]
        raise InputError("; ".join(_describe(fault, schema) for fault in faults)) from error


def _describe(fault: ErrorDetails, schema: type[BaseModel]) -> str:
    place = (
        "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])[1:]
        or "the body"
    )
    if fault["type"] == "extra_forbidden":
        return _unknown(place, list(schema.model_fields))
    if fault["type"] == "missing":
        return f"{place} is missing"
    if fault["type"] == "model_type":
        return f"{place} should be a string, or an object with a text"
    message = fault["msg"][0].lower() + fault["msg"][1:]
    if message.startswith("input "):
        return f"{place} {message.removeprefix('input ')}, not {_shortened(to_json(fault['input']))}"
    return f"{place}: {message}"


def _unknown(name: str, known: list[str]) -> str:
    return f"{_shortened(name)} is not a field (the fields are {', '.join(known)})"


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "…"
