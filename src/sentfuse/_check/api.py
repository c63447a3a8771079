"""The Python interface to checking."""

import os

from sentfuse._documents.inputs import Sources
from sentfuse._results.check import Check
from sentfuse._results.digest import Digest, Document
from sentfuse._results.fusion import Fusion


def check(
    text: str | os.PathLike[str] | Document | Digest | Fusion, documents: Sources, complete: bool = False
) -> Check:
    """Check each sentence of a text against documents, which are given as for `digest`.

    With `complete`, `missing` lists the documents' claims that the text leaves out.
    """
    from sentfuse._check.checker import run  # It needs NumPy, which `import sentfuse` does not.

    return run(text, documents, complete=complete)
