import os

import pytest

# Both are read as the frameworks are imported.
os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "false"
os.environ["LANGSMITH_TRACING"] = os.environ["LANGCHAIN_TRACING_V2"] = "false"


@pytest.fixture
def passages(reports):
    """The id, text and metadata of each retrieved passage."""
    return [(f"p{n}", text, {"url": f"/news/{n}", "desk": "port"}) for n, text in enumerate(reports)]
