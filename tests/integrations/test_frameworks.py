"""Each integration against its real framework."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "integrations.md"


def through_langchain(passages, query, words):
    from langchain_core.documents import Document

    from sentfuse.integrations.langchain import SentfuseCompressor

    documents = [Document(id=id, page_content=text, metadata=meta) for id, text, meta in passages]
    merged = SentfuseCompressor(words=words).compress_documents(documents, query)
    return [(document.page_content, document.metadata) for document in merged]


def through_llama_index(passages, query, words):
    from llama_index.core.schema import MetadataMode, NodeWithScore, TextNode

    from sentfuse.integrations.llama_index import SentfusePostprocessor

    nodes = [
        NodeWithScore(node=TextNode(id_=id, text=text, metadata=meta), score=0.5)
        for id, text, meta in passages
    ]
    merged = SentfusePostprocessor(words=words).postprocess_nodes(nodes, query_str=query)
    assert all(node.score == 0.5 for node in merged)
    return [(node.get_content(MetadataMode.LLM), node.metadata) for node in merged]


def through_haystack(passages, query, words):
    from haystack import Document, Pipeline

    from sentfuse.integrations.haystack import SentfuseMerger

    pipeline = Pipeline()
    pipeline.add_component("merger", SentfuseMerger(words=words))
    assert pipeline.to_dict()["components"]["merger"]["init_parameters"]["words"] == words
    documents = [Document(id=id, content=text, meta=meta) for id, text, meta in passages]
    merged = pipeline.run({"merger": {"documents": documents, "query": query}})["merger"]["documents"]
    return [(document.content, document.meta) for document in merged]


@pytest.fixture(params=[through_langchain, through_llama_index, through_haystack])
def merge(request):
    return request.param


def test_passages_are_merged_within_the_budget_and_keep_their_ids_and_metadata(merge, passages):
    merged = merge(passages, "What did the fire destroy?", 20)
    assert sum(len(text.split()) for text, _ in merged) <= 20
    (metadata,) = [metadata for text, metadata in merged if "warehouse" in text]
    given = [{"id": id, "metadata": meta} for id, _, meta in passages]
    assert len(metadata["sources"]) > 1
    assert all(source in given for source in metadata["sources"])
    assert metadata["desk"] == "port"
    assert "url" not in metadata


def test_the_query_chooses_what_is_kept(merge, passages):
    ((text, metadata),) = merge(passages, "ferries to the mainland", 10)
    assert text == "Ferries to the mainland were cancelled until Thursday."
    assert metadata["url"] == "/news/1"


def test_passages_that_disagree_are_both_named(merge, passages):
    merged = merge(passages, "workers taken to hospital", 30)
    sides = {(side["id"], side["text"]) for _, meta in merged for both in meta["conflicts"] for side in both}
    assert sides == {("p0", "Twelve"), ("p1", "Fourteen")}


def test_no_passages_give_none_and_a_budget_too_low_warns(merge, passages):
    assert merge([], "fire", 20) == []
    with pytest.warns(UserWarning, match="limit"):
        assert merge(passages[2:], "fire", 1) == []


def test_a_budget_of_nothing_is_refused(merge, passages):
    with pytest.raises(ValueError, match="words"):
        merge(passages, "fire", 0)


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))
def test_the_manuals_examples_print_something(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out.strip()


def test_sentfuse_imports_no_framework_and_a_missing_one_is_named():
    program = """
import sys, sentfuse, sentfuse.integrations
print(sorted({"langchain_core", "llama_index", "haystack", "pandas", "spacy"} & set(sys.modules)))
sys.modules["haystack"] = None
import sentfuse.integrations.haystack
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert done.stdout == "[]\n"
    assert "ImportError: this integration needs its framework: pip install" in done.stderr
