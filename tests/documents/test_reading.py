import io
import sys

import docx
import pypdf
import pytest

from sentfuse._documents import reading as documents
from sentfuse._documents.reading import Unreadable, document_from_bytes, read_documents
from sentfuse._documents.splitting import split_sentences

FIRST = "The café on the pier reopened on Monday after a winter of repairs to its roof and its windows."
SECOND = "The harbour trust paid for the work, which took five months and cost more than was planned."


def pdf(pages):
    """A minimal PDF with these lines of text on each page."""
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def names(**entries):
        return DictionaryObject(
            {
                NameObject(f"/{k}"): NameObject(f"/{v}") if isinstance(v, str) else v
                for k, v in entries.items()
            }
        )

    writer = pypdf.PdfWriter()
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = names(
            Font=names(F1=names(Type="Font", Subtype="Type1", BaseFont="Helvetica"))
        )
        content = DecodedStreamObject()
        content.set_data(
            f"BT /F1 12 Tf 14 TL 50 750 Td {' '.join(f'({x}) Tj T*' for x in lines)} ET".encode()
        )
        page.replace_contents(content)
    return writer


def saved(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_in_every_usual_encoding(encoding):
    assert document_from_bytes(FIRST.encode(encoding), "a.txt").text == FIRST


def test_markdown_loses_its_marks_code_and_pictures():
    source = (
        "---\ntitle: Pier\n---\n# News\n\nThe **pier** [reopened](https://example.org) on `Monday`.[^1]\n\n"
        "![A gull](gull.png)\n\n```\nprint(1)\n```\n\n- Fares &amp; times ~~fell~~ rose.\n"
    )
    text = document_from_bytes(source.encode(), "a.md").text
    assert text.split() == "News The pier reopened on Monday. Fares & times rose.".split()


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


def test_docx_gives_paragraphs_and_tables_without_captions():
    file = docx.Document()
    file.add_paragraph(FIRST)
    file.add_paragraph("A gull on a post.", style="Caption")
    for cell, text in zip(file.add_table(1, 2).rows[0].cells, ["Cost", "£9,000"], strict=True):
        cell.text = text
    assert document_from_bytes(saved(file.save), "a.docx").text == f"{FIRST}\n\nCost | £9,000"


def test_pdf_sentences_run_across_lines_and_pages_without_running_heads():
    pages = [
        [
            "Harbour report",
            "The harbour trust paid for the re-",
            "pairs to the pier, which took the",
            "Page 1",
        ],
        ["Harbour report", "whole winter. The pier is open.", "Page 2"],
    ]
    text = document_from_bytes(saved(pdf(pages).write), "a.pdf").text
    assert [" ".join(text[a:b].split()) for a, b in split_sentences(text)] == [
        "The harbour trust paid for the repairs to the pier, which took the whole winter.",
        "The pier is open.",
    ]


def test_a_scanned_or_locked_pdf_says_so():
    assert "OCR" in document_from_bytes(saved(pdf([[]]).write), "scan.pdf").message
    locked = pdf([["The pier is open."]])
    locked.encrypt("tide", algorithm="RC4-128")
    assert "password" in document_from_bytes(saved(locked.write), "locked.pdf").message


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("empty.txt", b""),
        ("blank.md", b" \n\n"),
        ("binary.txt", bytes(range(256)) * 4),
        ("broken.pdf", b"%PDF-1.7 and nothing more"),
        ("broken.docx", b"PK\x03\x04 and nothing more"),
        ("bare.html", b"<html><body></body></html>"),
        ("records.jsonl", b'{"documents": []}'),
    ],
)
def test_a_file_without_text_is_named(name, data):
    result = document_from_bytes(data, name)
    assert isinstance(result, Unreadable)
    assert name in result.message


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    assert "sentfuse[documents]" in document_from_bytes(b"%PDF-1.7", "a.pdf").message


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
