import http.client
import json
from urllib.parse import urlsplit

import httpx
import pytest
from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse

from sentfuse import InputError
from sentfuse._serving.middleware import SecurityHeaders, SizeLimit
from sentfuse._serving.server import listen

LIMIT = 1000


@pytest.fixture(scope="module")
def address(serving):
    app = FastAPI()
    app.add_middleware(SizeLimit, max_bytes=LIMIT)
    app.add_middleware(SecurityHeaders)

    @app.post("/")
    async def measure(request: Request):
        return len(await request.body())

    @app.get("/")
    def home():
        return HTMLResponse("<h1>Hello</h1>")

    with serving(app) as address:
        yield address


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_at_the_limit_arrives_whole_and_one_byte_more_is_refused(address, chunked):
    def post(size):
        return httpx.post(address, content=iter([b"x"] * size) if chunked else b"x" * size)

    assert post(LIMIT).json() == LIMIT
    refusal = post(LIMIT + 1)
    assert refusal.status_code == 413
    assert "1,000 bytes" in refusal.json()["error"]


@pytest.mark.parametrize(
    ("header", "start"),
    [(("Content-Length", str(10**10)), b""), (("Transfer-Encoding", "chunked"), b"800\r\n" + b"x" * 2048)],
    ids=["declared", "chunked"],
)
def test_the_refusal_does_not_wait_for_the_rest_of_the_body(address, header, start):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.putrequest("POST", "/")
    connection.putheader(*header)
    connection.endheaders(start)
    response = connection.getresponse()
    assert response.status == 413
    assert "limit" in json.load(response)["error"]
    connection.close()


def test_a_client_that_sends_everything_before_reading_still_gets_the_refusal(address):
    assert httpx.post(address, content=b"x" * 8_000_000, timeout=60).status_code == 413


def test_pages_may_load_only_the_sites_own_files(address):
    assert "default-src 'self'" in httpx.get(address).headers["content-security-policy"]


def test_a_port_in_use_is_named(address):
    port = urlsplit(address).port
    with pytest.raises(InputError, match=f"port {port}: .*in use"):
        listen("127.0.0.1", port)
