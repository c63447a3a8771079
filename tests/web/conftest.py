from functools import partial
from pathlib import Path

import httpx
import pytest

from sentfuse._web.app import create_app
from sentfuse._web.jobs import load_fuser
from sentfuse._web.workers import WorkerPool


@pytest.fixture(scope="session")
def site(serving):
    """The address of the real site, with the default model."""
    with (
        WorkerPool(partial(load_fuser, "default", "search"), 1) as pool,
        serving(create_app(pool)) as address,
    ):
        yield address


@pytest.fixture
def client(site):
    with httpx.Client(base_url=site, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture
def stand_ins(monkeypatch):
    """The module of jobs that tests control, where worker processes can import it too."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    import web_stand_ins

    return web_stand_ins
