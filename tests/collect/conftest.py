import asyncio
import json
import re
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import lxml.html
import pytest
from starlette.testclient import TestClient
from typer.testing import CliRunner

from sentfuse._cli.collect import app as collect_app
from sentfuse._collect import places, work
from sentfuse._collect.cases import load_cases
from sentfuse._collect.pairs import create_study
from sentfuse._collect.places import Task
from sentfuse._collect.site.app import create_app
from sentfuse._collect.study import Settings, Study
from sentfuse._results.instance import Instance

DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def examples():
    """Model-written pairs, each with its `intersection` and its `union`."""
    return [json.loads(line) for line in (DATA / "fusions-tuning.jsonl").read_text().splitlines()]


@pytest.fixture
def make_study(tmp_path, examples):
    """`make_study(pairs, mode, **settings)` gives an open study of the first examples, or of given pairs."""
    with ExitStack() as stack:

        def make(pairs=2, mode=None, accept_all=True, name="study.db", **settings):
            groups = [item["sentences"] for item in examples[:pairs]] if isinstance(pairs, int) else pairs
            instances = [Instance(id=f"p{i}", sentences=tuple(group)) for i, group in enumerate(groups, 1)]
            create_study(tmp_path / name, instances, Settings(**settings), mode, accept_all)
            return stack.enter_context(Study(tmp_path / name))

        yield make


@pytest.fixture
def collect():
    """Runs a `collect` verb in this process. An error for the user is raised."""
    return lambda *words: CliRunner().invoke(collect_app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(minutes=0)
    for module in (places, work):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: 60 * clock.minutes))
    return clock


@pytest.fixture
def answer_all():
    """`answer_all(study, worker)` answers every task that the worker can get, and returns those tasks."""

    def run(study, worker, text="Text."):
        work.join(study, worker)
        done = []
        while isinstance(task := work.claim(study, worker), Task):
            assert work.submit(study, worker, task.number, text, []) is work.Outcome.SAVED
            done.append(task)
        return done

    return run


@pytest.fixture
def stored():
    return lambda study: [response for case in load_cases(study) for response in case.responses]


class Site:
    """A served study, behind a link that can be made as slow as a test needs."""

    def __init__(self, study, live_server):
        self._app, self._is_stalled = create_app(study), False
        address = live_server(self)
        self.owner = f"{address}/owner/{study.settings.owner_secret}"
        self.workers = f"{address}/study/{study.settings.join_token}"

    async def __call__(self, scope, receive, send):
        while self._is_stalled:
            await asyncio.sleep(0.01)
        await self._app(scope, receive, send)

    @contextmanager
    def stalled(self):
        """No page arrives until the block ends."""
        self._is_stalled = True
        try:
            yield
        finally:
            self._is_stalled = False


@pytest.fixture
def serve(live_server):
    return lambda study: Site(study, live_server)


class Worker:
    """Someone at a study's site. `page` is what they see."""

    def __init__(self, study, pid=""):
        self.client = TestClient(create_app(study))
        self.home = f"/study/{study.settings.join_token}"
        self.page = self.client.post(f"{self.home}/join", data={"pid": pid})

    @property
    def action(self):
        return re.search(r'<form method="post" action="([^"]+)"', self.page.text)[1]

    def open(self, path="/task", method="GET"):
        self.page = self.client.request(method, self.home + path)
        return self.page.text

    def skip(self):
        self.page = self.client.post(f"{self.action}/skip")
        return self.page.text

    def answer(self, text):
        warned = re.search(r'name="warned" value="(\w*)"', self.page.text)[1]
        self.page = self.client.post(self.action, data={"text": text, "warned": warned})
        return self.page.text

    def insist(self, text):
        return self.answer(text) if "Not saved yet" in self.answer(text) else self.page.text

    def attempt(self):
        """Answer with the task's first sentence, which is a poor answer but about the task."""
        return self.insist(lxml.html.fromstring(self.page.text).find(".//ol/li").text_content())


@pytest.fixture
def visit():
    return Worker
