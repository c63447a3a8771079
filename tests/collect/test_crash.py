import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from sentfuse._collect.cases import load_cases

WORKERS, PAIRS, RESPONSES = 50, 20, 5


@contextmanager
def site(path):
    command = [sys.executable, "-m", "sentfuse", "collect", "serve", path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        finally:
            process.kill()


class Crowd:
    """Workers who press Submit twice, and who send a request again until the site answers."""

    def __init__(self, home):
        self.home = home
        self.address = None
        self.acknowledged = []
        self.failures = 0
        self.midway = threading.Event()
        self.over = threading.Event()
        self.together = threading.Barrier(WORKERS)

    def send(self, client, path, data=None):
        while not self.over.is_set():
            try:
                reply = client.request("POST" if data else "GET", self.address + path, data=data)
            except httpx.TransportError:
                self.failures += 1
                time.sleep(0.2)
            else:
                assert reply.status_code < 400, reply.text
                return reply
        raise AssertionError("the test ended first")

    def work(self, name):
        # The site is plain HTTP, and loading certificates fifty times is slow.
        with httpx.Client(timeout=120, trust_env=False, verify=False) as client:
            self.together.wait()
            self.send(client, f"{self.home}/join", {"pid": name})
            while form := re.search(
                r'action="(\S+/task/(\d+))"', self.send(client, f"{self.home}/task").text
            ):
                data = {"text": f"Answer by {name} to task {form[2]}."}
                data["warned"] = re.search(r'"warned" value="(\w+)"', self.send(client, form[1], data).text)[
                    1
                ]
                assert self.send(client, form[1], data).headers["location"].endswith("saved")
                self.acknowledged.append((int(form[2]), name, data["text"]))
                if len(self.acknowledged) >= PAIRS * RESPONSES:
                    self.midway.set()
                assert self.send(client, form[1], data).headers["location"].endswith("already_saved")


def stored(study):
    return [(case.number, item.worker, item.text) for case in load_cases(study) for item in case.responses]


def test_fifty_workers_and_a_kill_lose_nothing_double_nothing_and_overfill_nothing(make_study):
    study = make_study(PAIRS, responses=RESPONSES)
    crowd = Crowd(f"/study/{study.settings.join_token}")
    with ThreadPoolExecutor(WORKERS) as pool:
        try:
            with site(study.path) as (process, crowd.address):
                jobs = [pool.submit(crowd.work, f"worker{number}") for number in range(WORKERS)]
                assert crowd.midway.wait(300)
                process.kill()
                assert process.wait() == -signal.SIGKILL
            before_restart = list(crowd.acknowledged)
            assert set(before_restart) <= set(stored(study))
            assert len(before_restart) < 2 * PAIRS * RESPONSES
            with site(study.path) as (_, crowd.address):
                for job in jobs:
                    job.result(300)
        finally:
            crowd.over.set()
    assert crowd.failures
    assert sorted(stored(study)) == sorted(crowd.acknowledged)
    assert {(len(case.responses), case.workers) for case in load_cases(study)} == {(RESPONSES, RESPONSES)}
    with study.reading() as db:
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
