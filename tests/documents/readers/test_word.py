import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from sentfuse._documents.reading import document_from_bytes


def text_of(file):
    buffer = io.BytesIO()
    file.save(buffer)
    return document_from_bytes(buffer.getvalue(), "a.docx").text


def run(text, effect=""):
    return f'<w:r><w:rPr>{effect}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def with_body(xml):
    file = docx.Document()
    file.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))
    return file


@pytest.mark.parametrize(
    "middle",
    [
        f"<w:ins>{run('not ')}</w:ins><w:del>{run('gladly ')}</w:del>",
        f"<w:moveTo>{run('not ')}</w:moveTo><w:moveFrom>{run('then ')}</w:moveFrom>",
        f"<w:sdt><w:sdtContent>{run('not ')}</w:sdtContent></w:sdt>",
        f"<w:smartTag><w:hyperlink>{run('not ')}</w:hyperlink></w:smartTag>",
        run("ever ", "<w:strike/>") + run("x", "<w:vanish/>") + run("not ", '<w:strike w:val="0"/>'),
        f"<w:r><w:instrText>REF a</w:instrText></w:r><w:fldSimple>{run('not ')}</w:fldSimple>",
    ],
)
def test_a_paragraph_reads_as_it_is_shown(middle):
    file = with_body(f"<w:p>{run('The board did ')}{middle}{run('approve.')}</w:p>")
    assert text_of(file) == "The board did not approve."


def test_a_paragraph_whose_end_was_deleted_runs_into_the_next():
    first = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('The pier ')}</w:p>"
    second = f"<w:sdt><w:sdtContent><w:p>{run('is shut.')}</w:p></w:sdtContent></w:sdt>"
    assert text_of(with_body(first + second)) == "The pier is shut."


def test_headings_and_lists_are_marked_and_captions_left_out():
    file = docx.Document()
    file.add_heading("Mooring")
    for text, style in [("Slow down.", "List Number"), ("Tie up.", "List Number"), ("Rope", "List Bullet")]:
        file.add_paragraph(text, style)
    file.add_paragraph("A gull on a post.", "Caption")
    assert text_of(file) == "## Mooring\n\n1. Slow down.\n2. Tie up.\n- Rope"


def test_equal_merged_and_nested_cells_are_kept():
    file = docx.Document()
    table = file.add_table(3, 3)
    for row, texts in zip(table.rows, ["Port May June", "Oban 12 12", " 7 8"], strict=True):
        for cell, text in zip(row.cells, texts.split(" "), strict=True):
            cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    for cell, text in zip(table.cell(2, 2).add_table(1, 2).rows[0].cells, ["Cars", "5"], strict=True):
        cell.text = text
    assert text_of(file) == (
        "| Port | May | June |\n|---|---|---|\n| Oban | 12 | 12 |\n| Oban | 7 | 8 |\n\n| Cars | 5 |"
    )
