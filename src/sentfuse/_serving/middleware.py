"""Guards that every site of the project shares."""

from collections import deque

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def error_response(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    # A message may quote half of a surrogate pair, which UTF-8 cannot carry.
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


class SizeLimit:
    """Answers 413 as soon as a body is known to be past `max_bytes`, with or without a Content-Length."""

    def __init__(self, app: ASGIApp, max_bytes: int) -> None:
        self._app = app
        self._max_bytes = max_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        declared = Headers(scope=scope).get("content-length", "")
        past_limit = declared.isdecimal() and int(declared) > self._max_bytes
        messages = None if past_limit else await self._read(receive)
        if messages is None:
            # The connection stays open, or a client that is still sending would never read the answer.
            refusal = error_response(413, f"the request is past the limit of {self._max_bytes:,} bytes")
            return await refusal(scope, receive, send)

        async def replay() -> Message:
            return messages.popleft() if messages else await receive()

        return await self._app(scope, replay, send)

    async def _read(self, receive: Receive) -> deque[Message] | None:
        """The body's messages, or None once they are past the limit."""
        messages: deque[Message] = deque()
        size = 0
        while not messages or messages[-1].get("more_body"):
            messages.append(await receive())
            size += len(messages[-1].get("body", b""))
            if size > self._max_bytes:
                return None
        return messages


class SecurityHeaders:
    """Tells browsers to run only this site's own script and style files, and nothing inline."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, send_with_headers)
