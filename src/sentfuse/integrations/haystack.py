"""A component for Haystack."""

from sentfuse._digest.options import DEFAULT_WORDS, DigestOptions
from sentfuse._results.fusion import Mode
from sentfuse.integrations._merging import merge, needing

with needing("haystack"):
    from haystack import Document, component

__all__ = ["SentfuseMerger"]


@component
class SentfuseMerger:
    """Merges retrieved documents into at most `words` words, with one document for each sentence."""

    def __init__(self, words: int = DEFAULT_WORDS, mode: Mode = "intersection") -> None:
        DigestOptions(words=words, mode=mode)  # A bad option fails as the pipeline is built.
        self.words, self.mode = words, mode

    @component.output_types(documents=list[Document])
    def run(self, documents: list[Document], query: str | None = None) -> dict[str, list[Document]]:
        scores = [document.score for document in documents]
        return {
            "documents": [
                Document(content=merged.text, meta=merged.metadata, score=merged.best(scores))
                for merged in merge(documents, query, self.words, self.mode)
            ]
        }
