"""Running a site until it is interrupted."""

import contextlib
import socket
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from sentfuse._results.errors import InputError

_BACKLOG = 1024
_SHUTDOWN_SECONDS = 5


def serve_on(listener: socket.socket, app: ASGIApp, on_ready: Callable[[str], None]) -> None:
    """Serve `app`. `on_ready` gets the site's address once requests can be sent."""
    with contextlib.suppress(KeyboardInterrupt):
        on_ready(address_of(listener))
        make_server(app).run([listener])


def make_server(app: ASGIApp) -> uvicorn.Server:
    # No access log: addresses can hold secrets.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=_SHUTDOWN_SECONDS
    )
    return uvicorn.Server(config)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from error
    # Connections inherit this. Without it, each answer's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
