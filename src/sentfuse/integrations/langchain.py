"""A document compressor for LangChain."""

from collections.abc import Sequence

from pydantic import PositiveInt

from sentfuse._digest.options import DEFAULT_WORDS
from sentfuse._results.fusion import Mode
from sentfuse.integrations._merging import merge, needing

with needing("langchain"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document

__all__ = ["SentfuseCompressor"]


class SentfuseCompressor(BaseDocumentCompressor):
    """Merges retrieved documents into at most `words` words, with one document for each sentence."""

    words: PositiveInt = DEFAULT_WORDS
    mode: Mode = "intersection"

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks = None
    ) -> Sequence[Document]:
        return [
            Document(page_content=merged.text, metadata=merged.metadata)
            for merged in merge(documents, query, self.words, self.mode)
        ]
