"""Queueing, overload and failure, over HTTP, with real worker processes that run stand-in jobs."""

import http.client
import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest

from sentfuse import ModelError
from sentfuse._web import workers
from sentfuse._web.app import create_app
from sentfuse._web.workers import WorkerPool

LONG_DIGEST = {"documents": ["The ferry left at noon. " * 5000]}
SHORT_DIGEST = {"documents": ["The ferry left at noon."]}
FUSION = {"sentences": ["The ferry left at noon."]}


class StandInPool(WorkerPool):
    """Swaps the work that a request asks for, and leaves its place in the queues as it is."""

    async def run(self, job, *, long):
        return await super().run(self.long_job if long else self.quick_job, long=long)


@pytest.fixture
def gate(stand_ins, tmp_path):
    return stand_ins.Gate(tmp_path)


@pytest.fixture
def start(serving, stand_ins, gate):
    with ExitStack() as stack:

        def start(size, **limits):
            pool = stack.enter_context(StandInPool(dict, size, **limits))
            pool.long_job, pool.quick_job = gate, stand_ins.process_id
            address = stack.enter_context(serving(create_app(pool)))
            return pool, stack.enter_context(httpx.Client(base_url=address, timeout=60, trust_env=False))

        yield start


@pytest.fixture
def background(gate):
    with ThreadPoolExecutor(4) as threads:
        yield threads.submit
        gate.open()


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("the condition never came true")


def test_long_digests_block_nothing_else_and_one_too_many_gets_a_503(start, gate, background):
    pool, client = start(2, max_long_jobs=3)
    digests = [background(client.post, "/v1/digest", json=LONG_DIGEST) for _ in range(3)]
    until(lambda: pool.jobs == 3 and gate.entered())

    assert client.post("/v1/fuse", json=FUSION).status_code == 200
    assert client.post("/v1/digest", json=SHORT_DIGEST).status_code == 200
    assert client.get("/health").json()["jobs"] == 3
    refusal = client.post("/v1/digest", json=LONG_DIGEST)
    assert (refusal.status_code, refusal.headers["retry-after"]) == (503, "2")
    assert "busy" in refusal.json()["error"]

    assert not any(digest.done() for digest in digests)
    gate.open()
    assert [digest.result().json() for digest in digests] == ["done"] * 3
    assert client.post("/v1/digest", json=LONG_DIGEST).status_code == 200


def test_a_full_server_still_answers_health_and_names_bad_requests(start, gate, background):
    pool, client = start(1, max_quick_jobs=2)
    pool.quick_job = gate
    fusions = [background(client.post, "/v1/fuse", json=FUSION) for _ in range(2)]
    until(lambda: pool.jobs == 2)

    assert client.post("/v1/fuse", json=FUSION).status_code == 503
    assert client.post("/v1/fuse", json={"sentences": []}).status_code == 422
    assert client.get("/health").status_code == 200
    gate.open()
    assert [fusion.result().status_code for fusion in fusions] == [200, 200]


def test_the_work_of_clients_that_have_gone_is_dropped(start, gate, monkeypatch):
    monkeypatch.setattr(workers, "_GRACE_SECONDS", 0)
    pool, client = start(1)
    connections = [http.client.HTTPConnection(urlsplit(str(client.base_url)).netloc) for _ in range(2)]
    for connection in connections:
        connection.request("POST", "/v1/digest", json.dumps(LONG_DIGEST))
    until(lambda: pool.jobs == 2 and gate.entered())
    for connection in reversed(connections):
        connection.close()

    until(lambda: pool.jobs == 0)
    assert client.post("/v1/fuse", json=FUSION).status_code == 200


def test_a_request_past_the_time_limit_is_stopped_and_the_next_is_served(start):
    _, client = start(1, max_job_seconds=1)
    refusal = client.post("/v1/digest", json=LONG_DIGEST)
    assert refusal.status_code == 413
    assert "seconds" in refusal.json()["error"]
    assert client.post("/v1/fuse", json=FUSION).status_code == 200


def test_one_process_serves_request_after_request_whatever_they_raise(start, stand_ins, capfd):
    pool, client = start(1)
    first = client.post("/v1/fuse", json=FUSION).json()

    pool.quick_job = stand_ins.bad_input
    refusal = client.post("/v1/fuse", json=FUSION)
    assert (refusal.status_code, refusal.json()) == (422, {"error": "sentence 2 is blank"})

    pool.quick_job = stand_ins.bug
    failure = client.post("/v1/fuse", json=FUSION)
    assert failure.status_code == 500
    assert "a detail of the server" not in failure.text
    assert "a detail of the server" in capfd.readouterr().err

    pool.quick_job = stand_ins.process_id
    assert client.post("/v1/fuse", json=FUSION).json() == first


def test_a_worker_that_dies_is_replaced(start, stand_ins):
    pool, client = start(1)
    pool.long_job = stand_ins.crash
    assert client.post("/v1/digest", json=LONG_DIGEST).status_code == 503
    second = client.post("/v1/fuse", json=FUSION).json()

    os.kill(second, signal.SIGTERM)
    until(lambda: client.post("/v1/fuse", json=FUSION).status_code == 200)
    until(lambda: client.post("/v1/fuse", json=FUSION).json() != second)


def test_a_model_that_does_not_load_stops_the_start(stand_ins):
    with pytest.raises(ModelError, match="damaged"), WorkerPool(stand_ins.no_model, 2):
        pass
