import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from starlette.testclient import TestClient
from typer.testing import CliRunner

from sentfuse._cli.collect import app as collect_app
from sentfuse._collect.pairs import create_study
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


class Worker:
    """Someone at a study's site. `page` is what they see."""

    def __init__(self, study, pid=""):
        self.client = TestClient(create_app(study))
        self.home = f"/study/{study.settings.join_token}"
        self.page = self.client.post(f"{self.home}/join", data={"pid": pid})

    def answer(self, text):
        action = re.search(r'<form method="post" action="([^"]+)"', self.page.text)[1]
        warned = re.search(r'name="warned" value="(\w*)"', self.page.text)[1]
        self.page = self.client.post(action, data={"text": text, "warned": warned})
        return self.page.text

    def insist(self, text):
        return self.answer(text) if "Not saved yet" in self.answer(text) else self.page.text


@pytest.fixture
def visit():
    return Worker
