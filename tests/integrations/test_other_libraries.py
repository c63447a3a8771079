"""`fuse`, `digest` and `check` take other libraries' documents."""

import pandas as pd
import pytest

import sentfuse
from sentfuse._text.pipeline import pipeline

TEXTS = ["The ferry left Oban at noon.", "The ferry left Oban with 200 passengers."]


def langchain_document(id, text):
    from langchain_core.documents import Document

    return Document(id=id, page_content=text, metadata={"page": 3})


def llama_index_node(id, text):
    from llama_index.core.schema import NodeWithScore, TextNode

    return NodeWithScore(node=TextNode(id_=id, text=text, metadata={"page": 3}))


def llama_index_document(id, text):
    from llama_index.core import Document

    return Document(id_=id, text=text, metadata={"page": 3})


def haystack_document(id, text):
    from haystack import Document

    return Document(id=id, content=text, meta={"page": 3})


@pytest.mark.parametrize(
    "make", [langchain_document, llama_index_node, llama_index_document, haystack_document]
)
def test_a_frameworks_documents_keep_their_ids_and_metadata(make):
    documents = list(map(make, "ab", TEXTS))
    expected = tuple(
        sentfuse.Document(id=id, text=text, meta={"page": 3}) for id, text in zip("ab", TEXTS, strict=True)
    )
    assert sentfuse.fuse(documents, mode="union") == sentfuse.fuse(TEXTS, mode="union")
    assert sentfuse.digest(documents).documents == expected
    assert sentfuse.digest(documents[0]).documents == expected[:1]
    report = sentfuse.check(documents[1], documents)
    assert (report.text, report.verdict, report.documents) == (TEXTS[1], "supported", expected)


def test_a_spacy_doc_is_one_document_or_a_group_of_its_sentences():
    doc = pipeline()(" ".join(TEXTS))
    spans = list(doc.sents)
    assert sentfuse.fuse(doc) == sentfuse.fuse(spans) == sentfuse.fuse(TEXTS)
    assert [document.text for document in sentfuse.digest(doc).documents] == [doc.text]
    assert [document.text for document in sentfuse.digest(spans).documents] == TEXTS
    assert sentfuse.check(spans[0], doc).verdict == "supported"


def test_a_pandas_column_gives_its_index_as_ids_and_an_empty_cell_gets_a_note():
    column = pd.Series([TEXTS[0], None, TEXTS[1]], index=[7, 8, 9])
    assert [note.code for note in sentfuse.fuse(column).notes] == ["skipped_input"]
    for result in (sentfuse.digest(column), sentfuse.check(TEXTS[0], column)):
        assert [document.id for document in result.documents] == [7, 8, 9]
        assert [note.code for note in result.notes] == ["skipped_document"]


@pytest.mark.parametrize("function", [sentfuse.fuse, sentfuse.digest])
def test_a_whole_table_is_refused_rather_than_read_as_its_column_names(function):
    with pytest.raises(sentfuse.InputError, match="one column"):
        function(pd.DataFrame({"text": TEXTS}))
