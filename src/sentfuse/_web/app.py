"""The site of `sentfuse serve`: the page, the reference and the HTTP interface."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version
from importlib.resources import files

from fastapi import FastAPI, Response
from jinja2 import Environment, PackageLoader

from sentfuse._formats.json_values import to_json
from sentfuse._fusion.fuser import Fuser
from sentfuse._models.options import Decoder
from sentfuse._render.html import asset
from sentfuse._serving.middleware import SecurityHeaders, SizeLimit
from sentfuse._serving.server import listen, serve_on
from sentfuse._web.api import add_api
from sentfuse._web.bodies import MAX_REQUEST_BYTES
from sentfuse._web.jobs import load_fuser
from sentfuse._web.openapi import describe, type_name
from sentfuse._web.workers import WorkerPool

_MEDIA_TYPES = {"": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json"}


def serve(
    host: str,
    port: int,
    model: str,
    decoder: Decoder,
    workers: int,
    time_limit: float | None,
    on_ready: Callable[[str], None],
) -> None:
    pool = WorkerPool(partial(load_fuser, model, decoder), workers, max_job_seconds=time_limit)
    # The port comes first, so that one in use is reported before the wait for the model.
    with listen(host, port) as listener, pool:
        serve_on(listener, create_app(pool), on_ready)


def create_app(pool: WorkerPool[Fuser]) -> FastAPI:
    # FastAPI's own reference pages load their scripts from a CDN.
    app = FastAPI(
        title="sentfuse",
        summary="Merge overlapping sentences into one, with every word traced to its source.",
        version=version("sentfuse"),
        openapi_url=None,
    )
    app.add_middleware(SizeLimit, max_bytes=MAX_REQUEST_BYTES)
    app.add_middleware(SecurityHeaders)
    add_api(app, pool)
    for path, content in _fixed_content(app).items():
        media_type = _MEDIA_TYPES["".join(path.partition(".")[1:])]
        app.add_api_route(
            path, _sender(content, media_type), methods=["GET", "HEAD"], include_in_schema=False
        )
    return app


def _fixed_content(app: FastAPI) -> dict[str, str]:
    """Everything that GET can reach, held in memory: no request is ever turned into a path."""
    description = describe(app)
    templates = Environment(
        loader=PackageLoader("sentfuse._web"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    templates.policies["json.dumps_kwargs"] = {}
    page = templates.get_template("page.html").render(max_bytes=MAX_REQUEST_BYTES)
    static = files("sentfuse._web") / "static"
    return {
        "/": page,
        "/docs": templates.get_template("reference.html").render(api=description, type_name=type_name),
        "/openapi.json": to_json(description),
        **{f"/static/{name}": asset(name) for name in ("result.css", "result.js")},
        **{f"/static/{file.name}": file.read_text(encoding="utf-8") for file in static.iterdir()},
    }


def _sender(content: str, media_type: str) -> Callable[[], Awaitable[Response]]:
    async def send() -> Response:
        return Response(content, media_type=media_type)

    return send
