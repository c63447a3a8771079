import pytest

from sentfuse._documents import reading as documents
from sentfuse._documents.reading import Unreadable, document_from_bytes, read_documents

FIRST = "The café on the pier reopened on Monday after a winter of repairs to its roof and its windows."
SECOND = "The harbour trust paid for the work, which took five months and cost more than was planned."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_in_every_usual_encoding(encoding):
    assert document_from_bytes(FIRST.encode(encoding), "a.txt").text == FIRST


def test_markdown_loses_its_marks_and_pictures():
    source = (
        "---\ntitle: Pier\n---\n# News\n\nThe **pier** [reopened](https://example.org) on `Monday`.[^1]\n\n"
        "![A gull](gull.png)\n\n```\nprint(1)\n```\n\n- Fares &amp; times ~~fell~~ rose.\n"
    )
    text = document_from_bytes(source.encode(), "a.md").text
    assert text == "# News\n\nThe pier reopened on `Monday`.\n\n```\nprint(1)\n```\n\n- Fares & times rose."


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_html_gives_only_its_main_text(encoding):
    page = (
        "<!DOCTYPE html><html><head><title>Pier</title><script>var tracker = 1;</script></head><body>"
        '<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>'
        f"<article><p>{FIRST}</p><figure><img src=a.png><figcaption>A gull on a post.</figcaption></figure>"
        f"<p>{SECOND.replace('trust', '<b>trust</b>').replace(' which', chr(10) + 'which')}</p></article>"
        "<footer>Terms of use</footer></body></html>"
    )
    assert document_from_bytes(page.encode(encoding), "a.html").text == f"{FIRST}\n\n{SECOND}"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("empty.txt", b""),
        ("blank.md", b" \n\n"),
        ("binary.txt", bytes(range(256)) * 4),
        ("broken.pdf", b"%PDF-1.7 and nothing more"),
        ("broken.docx", b"PK\x03\x04 and nothing more"),
        ("bare.html", b"<html><body></body></html>"),
        ("app.js", b"var pier = 1;"),
        ("site.css", b"p { color: red }"),
        ("deploy", b"#!/bin/sh\necho done"),
        ("broken.srt", b"No cues here."),
        ("records.jsonl", b'{"documents": []}'),
    ],
)
def test_a_file_without_text_is_named(name, data):
    result = document_from_bytes(data, name)
    assert isinstance(result, Unreadable)
    assert name in result.message


def test_an_oversized_file_is_refused(monkeypatch):
    monkeypatch.setattr(documents, "MAX_FILE_BYTES", 10)
    assert "limit" in document_from_bytes(FIRST.encode(), "a.txt").message


def test_a_folder_gives_each_visible_file_once_and_names_the_rest(folder):
    (folder / "deeper").mkdir()
    (folder / "deeper" / "d.md").write_text(FIRST, encoding="utf-8")
    (folder / ".hidden.txt").write_text(FIRST, encoding="utf-8")
    (folder / "gull.png").write_bytes(b"\x89PNG")
    results = list(read_documents([folder, folder / "a.txt", folder / "absent.txt"]))
    read = [result.id for result in results if not isinstance(result, Unreadable)]
    assert read == [str(folder / name) for name in ("a.txt", "b.txt", "c.txt", "deeper/d.md")]
    picture, absent = (result.message for result in results if isinstance(result, Unreadable))
    assert "gull.png" in picture
    assert "absent.txt" in absent
