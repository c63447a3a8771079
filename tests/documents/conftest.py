import pytest

from sentfuse._documents.passages import passages_of
from sentfuse._documents.reading import document_from_bytes


@pytest.fixture
def read():
    """The texts of a file's passages."""

    def read(content, name):
        document = document_from_bytes(content.encode() if isinstance(content, str) else bytes(content), name)
        return [" ".join(passage.text.split()) for passage in passages_of(document.text)]

    return read
