"""What users stored with a release still opens, and what they wrote against it still runs."""

import csv
import importlib
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import sentfuse
from sentfuse._cli.commands import app
from sentfuse._collect.site.app import create_app
from sentfuse._collect.study import Study

HERE = Path(__file__).parent
TRUCK = ["The truck left the town at noon.", "The truck left the town because of a storm."]
HALF_FINISHED = {
    "fused.jsonl": ["batch", "groups.jsonl"],
    "fused.csv": ["batch", "groups.jsonl", "--model", "default.model", "--mode", "union"],
    "digested.jsonl": ["digest", "--batch", "stories.jsonl"],
}
RECORDS = {
    "fusions": ["batch", "record-groups.jsonl", "--top", "2", "--explain"],
    "digests": ["digest", "--batch", "record-stories.jsonl"],
}


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "0.1.0", tmp_path / "stored"))


@pytest.fixture
def interface(monkeypatch):
    monkeypatch.syspath_prepend(HERE)
    return importlib.import_module("release_interface")


def run(*arguments):
    # Without a time limit there is no worker process, which would load the models for each test.
    quick = ["--time-limit", "0"] if arguments[0] in ("batch", "digest") else []
    return CliRunner().invoke(app, [*arguments, *quick], catch_exceptions=False)


def read(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as stream:
        return list(
            csv.DictReader(stream, restkey="extra") if name.endswith(".csv") else map(json.loads, stream)
        )


def holds(now, then):
    """Whether `now` has all of `then`, and differs only by added fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then, rel=1e-3) if isinstance(then, float) else then)


def test_names_arguments_flags_and_routes_are_only_added_to(interface):
    released = set(Path("interface.txt").read_text().splitlines())
    with Study(Path("study.db")) as study:
        now = set(interface.interface_facts(app, create_app(study)))
    assert sorted(fact for fact in released - now if not fact.startswith("needs")) == []
    old_callables = {
        fact.split(" ", 1)[1].rpartition(" ")[0] for fact in released if fact.startswith(("argument", "flag"))
    }
    old_callables |= {fact.split()[1] for fact in released if fact.startswith("schema")}
    newly_needed = [fact.removeprefix("needs ") for fact in now - released if fact.startswith("needs")]
    assert [need for need in newly_needed if need.rpartition(" ")[0] in old_callables] == []


@pytest.mark.parametrize("name", RECORDS)
def test_records_keep_their_fields_and_the_types_of_those(interface, name):
    run(*RECORDS[name], "-o", "now.jsonl")
    for then, now in zip(read(f"{name}.jsonl"), read("now.jsonl"), strict=True):
        assert holds(
            now, {key: then[key] for key in ("id", "error", "meta", "format_version") if key in then}
        )
    assert interface.lost_fields(read(f"{name}.jsonl"), read("now.jsonl")) == []


@pytest.mark.parametrize("name", RECORDS)
def test_csv_keeps_its_columns(name):
    run(*RECORDS[name], "-o", "now.csv")
    then = list(read(f"{name}.csv")[0])
    assert [column for column in read("now.csv")[0] if column in then] == then


def test_a_stored_paper_model_gives_the_same_record():
    fusion = sentfuse.fuse(TRUCK, model="paper.model")
    assert holds(fusion.to_dict(), read("paper-fusion.json")[0])


def test_a_stored_default_model_still_ranks_as_it_learned():
    """Its references put the time before the cause."""
    fuser = sentfuse.Fuser("default.model")
    assert "truck left the town" in fuser.fuse(TRUCK).text
    union = fuser.fuse(TRUCK, mode="union")
    assert union.text.index("noon") < union.text.index("storm")
    assert (union.text.count("truck"), union.omitted) == (1, ())
    assert union.score != sentfuse.fuse(TRUCK, mode="union").score


@pytest.mark.parametrize("output", HALF_FINISHED)
def test_a_half_finished_batch_resumes_and_keeps_its_finished_records(output):
    command = HALF_FINISHED[output]
    checkpoint = read(f".{output}.journal")[-1]
    finished = Path(f"{output}.partial").read_bytes()[: checkpoint["size"]]
    with pytest.raises(sentfuse.InputError, match=r'model was ".*" and is now "paper"'):
        run(*command, "--model", "paper", "-o", output, "--resume")

    result = run(*command, "-o", output, "--resume")
    assert f"another release of sentfuse wrote the first {checkpoint['records']} records" in result.stderr
    assert Path(output).read_bytes().startswith(finished)
    records = read(output)
    source = next(word for word in command if word.endswith(".jsonl"))
    assert [record["id"] for record in records] == [record["id"] for record in read(source)]
    assert all(record["text"] and "extra" not in record for record in records[checkpoint["records"] :])

    whole = Path(output).read_bytes()
    assert run(*command, "-o", output, "--resume").exit_code == result.exit_code
    assert Path(output).read_bytes() == whole


def test_a_stored_study_opens_whole():
    run("collect", "export", "study.db", "--format", "responses", "-o", "responses.jsonl")
    run("collect", "export", "study.db", "-o", "corpus.jsonl")
    assert holds(read("responses.jsonl"), read("study-responses.jsonl"))
    assert holds(read("corpus.jsonl"), read("study-corpus.jsonl"))
    assert holds(
        json.loads(run("collect", "report", "study.db", "--json").stdout), read("study-report.json")[0]
    )
