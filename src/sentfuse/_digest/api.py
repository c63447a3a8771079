"""The Python interface to digests."""

import os

from sentfuse._digest.options import DigestOptions
from sentfuse._documents.inputs import Sources
from sentfuse._results.digest import Digest
from sentfuse._results.fusion import Mode


def digest(
    documents: Sources,
    *,
    words: int | None = None,
    query: str | None = None,
    mode: Mode = "intersection",
    model: str | os.PathLike[str] = "default",
) -> Digest:
    """Sum up documents in cited sentences.

    A document is a string of text, a record with `text` and optional `id` and `meta`, or a `pathlib.Path`
    to a file or folder. `words` is a hard limit, 100 unless given. `query` focuses on a question.
    `mode="union"` without `words` merges the documents, keeping every distinct fact once.
    """
    from sentfuse._digest.digester import load_digester  # It needs NumPy, which `import sentfuse` does not.

    options = DigestOptions(words=words, query=query, mode=mode)
    return load_digester(model).run(documents, options)
