import csv

import openpyxl
import pytest
from lxml import html
from typer.testing import CliRunner

import sentfuse
from sentfuse._cli.commands import app
from sentfuse._render.digest_text import report_lines
from sentfuse._render.html import render_digest_page

TEXTS = {
    "a.txt": "The café seats 40 guests.",
    "b.txt": "The café seats 60 guests.",
    "=c.txt": "The café has room for 40 guests.\n\n=SUM(A1) gives the <b>total</b> of a column.",
}
ROWS = [
    ["Claim", "=c.txt", "a.txt", "b.txt"],
    ["The café seats 40 guests.", "says it", "says it", "says otherwise: The café seats 60 guests."],
]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return sorted(TEXTS)


def run(*arguments):
    return CliRunner().invoke(app, ["digest", "--mode", "union", *arguments], catch_exceptions=False)


def test_the_result_gives_each_claim_every_documents_stance():
    digest = sentfuse.digest([*TEXTS.values(), "Nobody mended the fence."], mode="union")
    sentence, stances = next(row for row in digest.table() if "40" in row[0].text)
    assert [stance.position for stance in stances] == ["says", "says_otherwise", "says", "silent"]
    assert stances[1].spans == (sentfuse.Span(1, 0, len(TEXTS["b.txt"])),)
    assert [stance["document"] for stance in sentence.to_dict()["stances"]] == [0, 1, 2]


def test_each_version_is_printed_with_its_sources():
    forty, sixty = TEXTS["a.txt"], TEXTS["b.txt"]
    assert list(report_lines(sentfuse.digest([forty, sixty, forty])))[:3] == [
        f"{forty} [1][3]",
        '  ! The sources disagree (number): "40" [1][3] against "60" [2]',
        f"    [2] says: {sixty}",
    ]


def test_a_csv_table_keeps_formulas_as_text(files):
    assert "40 guests" in run(*files, "--table", "t.csv").stdout
    with open("t.csv", encoding="utf-8-sig", newline="") as stream:  # noqa: PTH123
        rows = list(csv.reader(stream))
    assert rows[0] == ["Claim", "'=c.txt", "a.txt", "b.txt"]
    assert ROWS[1] in rows
    assert [row[1:] for row in rows if row[0].startswith("'=SUM")] == [["says it", "silent", "silent"]]


def test_a_workbook_keeps_formulas_as_text(files):
    run(*files, "--table", "t.xlsx")
    cells = list(openpyxl.load_workbook("t.xlsx").active.iter_rows())
    assert [[cell.value for cell in row] for row in cells[:2]] == ROWS
    assert {cell.data_type for row in cells for cell in row} == {"s"}


def test_the_report_has_the_table_with_each_text_escaped():
    page = html.fromstring(
        render_digest_page(sentfuse.digest([*TEXTS.values(), "1 <i> 2 is odd."], mode="union"))
    )
    assert len(page.xpath("//table/thead/tr/th")) == 5
    assert "The café seats 60 guests." in page.xpath("//td[@class='sf-says_otherwise']/q/text()")
    assert not page.xpath("//table//i")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--table", "t.pdf"], ".csv or .xlsx"),
        (["--table", "t.csv", "--html", "t.csv"], "the same file"),
        (["old.csv", "--table", "old.csv"], "destroy the input"),
    ],
)
def test_a_bad_table_is_refused_before_anything_is_written(files, tmp_path, options, cause):
    (tmp_path / "old.csv").write_text("kept")
    with pytest.raises(sentfuse.InputError, match=cause):
        run(*files, *options)
    assert (tmp_path / "old.csv").read_text() == "kept"
    assert not list(tmp_path.glob("t.*"))
