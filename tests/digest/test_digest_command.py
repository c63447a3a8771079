import csv
import io
import json
import sys

import pytest

from sentfuse._cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sentfuse", "digest", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_plain_output_has_numbered_citations_and_disagreements(run, folder):
    status, out, err = run(folder)
    assert (status, err) == (0, "")
    assert out.splitlines()[0].endswith(". [1][2][3]")
    assert "disagree" in out
    assert f"[3] {folder / 'c.txt'}" in out


def test_json_offsets_index_the_extracted_text(run, tmp_path):
    (tmp_path / "a.md").write_text("The **old** [pier](https://example.org) closed on Monday.")
    record = json.loads(run(tmp_path / "a.md", "--json")[1])
    text = record["documents"][0]["text"]
    assert (
        "".join(text[t["start"] : t["end"]] for t in record["sentences"][0]["tokens"])
        == "TheoldpierclosedonMonday."
    )
    assert record["format_version"] == 1


def test_bad_files_among_good_ones_are_named_and_the_rest_digested(run, folder):
    (folder / "empty.txt").touch()
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4")
    status, out, err = run(folder, folder / "absent.txt")
    assert status == 0
    assert "warehouse" in out
    assert all(name in err for name in ("empty.txt", "broken.pdf", "absent.txt"))


def test_only_bad_files_is_an_error_that_names_them(run, tmp_path):
    (tmp_path / "empty.txt").touch()
    status, out, err = run(tmp_path)
    assert (status, out) == (2, "")
    assert "empty.txt" in err


def test_a_dash_reads_standard_input_and_escapes_stay_inert(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"The pier \x1b[31mclosed on Monday.")))
    out = run("-")[1]
    assert "closed on Monday. [1]" in out
    assert "\x1b" not in out


def test_html_is_written_but_never_over_a_document(run, folder, tmp_path, reports):
    assert run(folder, "--html", tmp_path / "digest.html")[0] == 0
    assert "warehouse" in (tmp_path / "digest.html").read_text(encoding="utf-8")
    assert run(folder, "--html", folder / "a.txt")[0] == 2
    assert (folder / "a.txt").read_text(encoding="utf-8") == reports[0]


def test_html_is_never_written_over_a_file_of_the_folder_that_was_skipped(run, folder):
    (folder / "scan.html").write_text("<html><img src=scan.png></html>")
    status, _, err = run(folder, "--html", folder / "scan.html")
    assert (status, (folder / "scan.html").read_text()) == (2, "<html><img src=scan.png></html>")
    assert "destroy" in err


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["a", "--json", "--html", "b"],
        ["--batch", "a"],
        ["a", "--batch", "b", "-o", "c"],
        ["a", "-o", "b"],
    ],
)
def test_options_that_do_not_go_together_are_refused(run, arguments):
    status, _, err = run(*arguments)
    assert status == 2
    assert "--" in err


def test_a_batch_gives_one_line_a_record_in_order_with_errors_in_place(run, tmp_path, reports):
    records = [
        {"id": "general", "documents": reports, "desk": "news"},
        {"id": "asked", "documents": [{"id": "r", "text": reports[0]}], "query": "cost of the damage"},
        {"id": "empty", "documents": []},
    ]
    (tmp_path / "in.jsonl").write_text("\n".join([*map(json.dumps, records), "{broken"]))
    assert run("--batch", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", "--words", 16)[0] == 1
    general, asked, empty, broken = map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())
    assert (general["id"], general["meta"]) == ("general", {"desk": "news"})
    assert "warehouse" in general["text"]
    assert "$4.5 million" in asked["text"]
    assert asked["documents"][0]["id"] == "r"
    assert (empty["id"], empty["error"][:7], broken["error"][:7]) == ("empty", "line 3:", "line 4:")


def test_a_batch_is_not_resumed_once_the_embedding_model_is_gone(run, tmp_path, reports, monkeypatch):
    (tmp_path / "in.jsonl").write_text(json.dumps({"documents": reports[:1]}))
    arguments = ["--batch", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", "--time-limit", 0]
    assert run(*arguments)[0] == 0
    monkeypatch.setattr("sentfuse._compare.embeddings._load", lambda: "it is gone.")
    status, _, err = run(*arguments, "--resume")
    assert status == 2
    assert "embeddings was true and is now false" in err


def test_a_batch_reads_a_table_with_a_document_in_each_column(run, tmp_path, reports):
    with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["ID", "Document 1", "Document 2", "Document 3"], ["a", *reports]])
    status, out, _ = run("--batch", tmp_path / "in.csv", "-o", "-")
    assert status == 0
    assert json.loads(out)["sentences"][0]["documents"] == [0, 1, 2]
