import csv
import json
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import sentfuse
from sentfuse._batch.fusing import FusionJob
from sentfuse._cli.commands import app
from sentfuse._compare import encoder_files
from sentfuse._models.checks import MAX_SENTENCES
from sentfuse._models.files import SHIPPED
from sentfuse._text import spacy_model

FERRY = ["The ferry left Oban at noon.", "The crowded ferry left Oban late."]
FRENCH = ["Le bateau est parti dans la nuit avec les voyageurs."]


@pytest.fixture
def batch(tmp_path):
    def run(records, *options, output="out.jsonl"):
        (tmp_path / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        arguments = ["batch", tmp_path / "in.jsonl", "-o", tmp_path / output, *options]
        if "--time-limit" not in options:  # A worker process would load the models for each test.
            arguments += ["--time-limit", "0"]
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run


def written(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_a_record_is_the_fusion_with_its_id_and_other_fields(batch, tmp_path):
    other = {"desk": "travel", "references": ["It left."], "odd": "\u2028\ud83d"}
    result = batch([{"id": 7, "sentences": FERRY, **other}])
    assert (result.exit_code, result.stdout) == (0, "")
    expected = sentfuse.fuse(FERRY).to_dict() | {"id": 7, "meta": other}
    assert written(tmp_path / "out.jsonl") == [expected]


def test_a_records_own_mode_wins_over_the_option(batch, tmp_path):
    batch([{"sentences": FRENCH, "mode": "intersection"}, {"sentences": FRENCH}], "--mode", "union")
    assert [record["mode"] for record in written(tmp_path / "out.jsonl")] == ["intersection", "union"]


def test_failed_records_name_their_lines_and_give_status_1(batch, tmp_path):
    groups = [FERRY, [], FERRY[:1] * (MAX_SENTENCES + 1), ["A bus came.", "The bus came."], FERRY]
    result = batch([{"sentences": group} for group in groups], "--keep", "ferry", "--max-words", "4")
    first, empty, large, impossible, last = written(tmp_path / "out.jsonl")
    assert result.exit_code == 1
    assert "3 failed" in result.stderr
    assert empty == {"id": "record-2", "error": "line 2: 'sentences' is empty", "format_version": 1}
    assert large["error"].startswith("line 3: the group has 101 sentences")
    assert impossible["error"].startswith("line 4: ")
    assert first["text"] == last["text"]
    assert "ferry" in last["text"].lower()
    assert len(last["text"].split()) <= 4


def test_a_record_past_the_time_limit_is_named(batch, tmp_path):
    long = [" ".join(f"Ferry {n} left pier {n + k} late," for n in range(250)) for k in (1, 2)]
    assert batch([{"id": "long", "sentences": long}], "--time-limit", "0.001").exit_code == 1
    (record,) = written(tmp_path / "out.jsonl")
    assert record["error"] == "line 1: the record ran past the limit of 0.001 seconds (--time-limit)"


def test_resuming_notices_another_parser(batch, tmp_path, monkeypatch):
    records = [{"sentences": FERRY}]
    batch(records)
    parser = shutil.copytree(spacy_model.locate(), tmp_path / "parser")
    monkeypatch.setenv("SENTFUSE_SPACY_MODEL", str(parser))
    assert batch(records, "--resume").exit_code == 0
    (parser / "parser" / "model").write_bytes(b"other weights")
    with pytest.raises(sentfuse.InputError, match="the parser has changed"):
        batch(records, "--resume")


def test_resuming_notices_another_encoder_if_the_model_uses_one(batch, monkeypatch):
    records = [{"sentences": FERRY}]
    batch(records)
    batch(records, "--model", "paper", output="paper.jsonl")
    monkeypatch.setattr(encoder_files, "BUILD", "another")
    assert batch(records, "--model", "paper", "--resume", output="paper.jsonl").exit_code == 0
    with pytest.raises(sentfuse.InputError, match=r'encoder was ".+" and is now "another"'):
        batch(records, "--resume")


def test_text_that_is_not_english_gets_a_warning(batch):
    result = batch([{"sentences": FRENCH}])
    assert result.exit_code == 0
    assert "warning: the text does not look like English in 1 record" in result.stderr


def test_csv_has_a_column_for_every_field(batch, tmp_path):
    records = [{"sentences": FERRY, "desk": "travel"}]
    for output in ("out.csv", "out.jsonl"):
        batch(records, "--timings", "--explain", output=output)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        (row,) = csv.DictReader(stream)
    (record,) = written(tmp_path / "out.jsonl")
    assert "decode_seconds" in record
    assert set(record) <= set(row)
    assert row["text"] == record["text"]
    assert [json.loads(row[name]) for name in ("tokens", "meta")] == [record["tokens"], record["meta"]]


def test_resuming_knows_a_model_file_by_its_content(batch, tmp_path):
    records, model, moved = [{"sentences": FERRY}], tmp_path / "a.model", tmp_path / "b.model"
    shutil.copy(SHIPPED / "paper.model", model)
    batch(records, "--model", model)
    model.rename(moved)
    assert batch(records, "--model", moved, "--resume").exit_code == 0
    with pytest.raises(sentfuse.InputError, match="max_words was null and is now 9"):
        batch(records, "--model", moved, "--resume", "--max-words", "9")
    moved.write_bytes(moved.read_bytes() + b" ")
    with pytest.raises(sentfuse.InputError, match="the model has changed"):
        batch(records, "--model", moved, "--resume")


@pytest.mark.parametrize(
    ("records", "options", "cause"),
    [
        ([], [], "holds no records"),
        ([{"sentences": FERRY}], ["--model", "missing.model"], "no model file"),
        ([{"sentences": FERRY}], ["--model", __file__], "model"),
        ([{"sentences": FERRY}], ["--jobs", "2", "--scheduler", "x"], "either --jobs or --scheduler"),
    ],
)
def test_a_run_that_cannot_start_leaves_earlier_output_alone(batch, tmp_path, records, options, cause):
    (tmp_path / "out.jsonl").write_text("earlier")
    with pytest.raises(sentfuse.SentfuseError, match=cause):
        batch(records, *options)
    assert (tmp_path / "out.jsonl").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


def test_two_jobs_fuse_a_pipe_to_the_same_bytes_as_one_job_a_file(batch, tmp_path):
    count = FusionJob.chunk_size + 3
    batch([{"sentences": [f"Ferry {i} left Oban at noon.", f"Ferry {i} left late."]} for i in range(count)])
    command = [sys.executable, "-m", "sentfuse", "batch", "-", "-o", "-", "--jobs", "2"]
    piped = subprocess.run(
        command, input=(tmp_path / "in.jsonl").read_bytes(), capture_output=True, check=True
    )
    assert piped.stdout == (tmp_path / "out.jsonl").read_bytes()
