"""A node postprocessor for LlamaIndex."""

from collections.abc import Sequence

from pydantic import PositiveInt

from sentfuse._digest.options import DEFAULT_WORDS
from sentfuse._results.fusion import Mode
from sentfuse.integrations._merging import Merged, merge, needing

with needing("llama-index"):
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode

__all__ = ["SentfusePostprocessor"]


class SentfusePostprocessor(BaseNodePostprocessor):
    """Merges retrieved nodes into at most `words` words, with one node for each sentence."""

    words: PositiveInt = DEFAULT_WORDS
    mode: Mode = "intersection"

    @classmethod
    def class_name(cls) -> str:
        return "SentfusePostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        query = query_bundle.query_str if query_bundle else None
        return [_node(merged, nodes) for merged in merge(nodes, query, self.words, self.mode)]


def _node(merged: Merged, nodes: Sequence[NodeWithScore]) -> NodeWithScore:
    # LlamaIndex writes metadata into the prompt, where it would be repeated for every sentence.
    hidden = list(merged.metadata)
    node = TextNode(
        text=merged.text,
        metadata=merged.metadata,
        excluded_llm_metadata_keys=hidden,
        excluded_embed_metadata_keys=hidden,
    )
    return NodeWithScore(node=node, score=merged.best([found.score for found in nodes]))
