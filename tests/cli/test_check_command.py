import csv
import io
import json
import sys
from pathlib import Path

import pytest

import sentfuse
from sentfuse._cli import main

TRUE, FALSE = "A fire destroyed a grain warehouse.", "The insurer put the cost of the damage at $5.4 million."


@pytest.fixture
def run(monkeypatch, capsys, folder):
    monkeypatch.chdir(folder.parent)
    Path("true.txt").write_text(TRUE)
    Path("false.txt").write_text(f"{TRUE} {FALSE}")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sentfuse", "check", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_the_status_says_whether_all_is_supported_and_doubtful_words_are_in_brackets(run):
    assert run("true.txt", "--against", "reports", "--complete")[0] == 0
    status, out, err = run("false.txt", "--against", "reports")
    assert (status, err) == (1, "")
    assert "at [[$5.4 million]]." in out
    assert "    [1] The insurer Norvale Mutual put the cost of the damage at [[$4.5 million]]." in out
    assert out.endswith("Checked 2 sentences: 1 supported, 1 contradicted.\n")


def test_against_takes_several_paths_and_the_text_may_come_from_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TRUE.encode("utf-16"))))
    record = json.loads(run("-", "--against", "reports/c.txt", "reports/a.txt", "--json")[1])
    assert record["text"] == TRUE
    assert [Path(document["id"]).name for document in record["documents"]] == ["c.txt", "a.txt"]


def test_a_text_that_is_saved_among_its_sources_does_not_bear_itself_out(run):
    Path("reports/summary.txt").write_text(FALSE)
    status, _, err = run("reports/summary.txt", "--against", "reports")
    assert status == 1
    assert "is the text that is being checked" in err


def test_users_text_stays_text_in_a_terminal_and_in_the_report(run):
    Path("odd.txt").write_text("The [bold]mayor[/] \x1b[31m wrote x<script>alert(1)</script> there.")
    out = run("odd.txt", "--against", "reports")[1]
    assert "\x1b" not in out
    assert "[/]" in out
    assert run("odd.txt", "--against", "reports", "--html", "out.html")[0] == 1
    page = Path("out.html").read_text("utf-8")
    assert "A text checked against 3 documents" in page
    assert page.count("<script>") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("true.txt", "--against"),
        ("--against reports true.txt", "name the text"),
        ("absent.txt --against reports", "absent.txt cannot be read"),
        ("reports --against true.txt", "is a folder"),
        ("true.txt --against absent", "no documents"),
        ("- --against -", "only once"),
        ("true.txt --against reports --html true.txt", "true.txt"),
        ("true.txt --against reports --html reports/a.txt", "a.txt"),
        ("true.txt --against reports --jobs 2", "go with --batch"),
        ("--batch in.jsonl", "needs -o"),
    ],
)
def test_a_mistake_is_named_and_has_the_status_2(run, arguments, message):
    status, out, err = run(*arguments.split())
    assert (status, out) == (2, "")
    assert message in err


def test_a_batch_gives_the_librarys_records_on_any_number_of_cores(run, reports):
    records = [
        {"id": "a", "text": TRUE, "documents": reports, "label": "kept"},
        {"id": "b", "documents": reports},
        {"text": FALSE, "documents": reports},
    ]
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert run("--batch", "in.jsonl", "-o", "out.jsonl", "--jobs", "2")[0] == 1
    first, second, third = map(json.loads, Path("out.jsonl").read_text("utf-8").splitlines())
    assert first == sentfuse.check(TRUE, reports).to_dict() | {"id": "a", "meta": {"label": "kept"}}
    assert second["error"] == "line 2: the record has no 'text'"
    assert (third["id"], third["verdict"]) == ("record-3", "contradicted")


def test_a_batch_reads_and_writes_tables_and_a_verdict_is_no_failure(run, reports):
    with Path("in.csv").open("w", newline="", encoding="utf-8") as table:
        csv.writer(table).writerows([["Text", "Document 1", "Document 2"], [FALSE, *reports[:2]]])
    assert run("--batch", "in.csv", "-o", "out.csv", "--complete")[0] == 0
    (row,) = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert row["verdict"] == "contradicted"
    assert {claim["source"] for claim in json.loads(row["missing"])} == {0, 1}
