import json
import sys
from pathlib import Path

import pytest

import sentfuse
from sentfuse._evaluation.overlap import rouge

FERRY = {
    "id": "a",
    "sentences": ["The ferry left Oban at noon.", "The old ferry left Oban in heavy rain."],
    "references": ["The ferry left Oban."],
    "contributors": ["The ferry ... Oban", "ferry left"],
}
MILL = {
    "id": "b",
    "sentences": ["After a long strike the mill closed.", "The mill closed in May."],
    "references": ["The mill closed."],
    "contributors": ["the mill closed", "The mill closed"],
}


@pytest.fixture
def data(write_records):
    return write_records("data.jsonl", FERRY, MILL)


@pytest.fixture
def systems(run):
    def systems(*arguments):
        result = run("evaluate", *arguments, "--json")
        assert result.status == 0, result.err
        return {system["name"]: system for system in json.loads(result.out)["systems"]}

    return systems


def test_predictions_are_scored_beside_the_baselines(systems, data, write_records):
    file = write_records(
        "p.jsonl", {"id": "b", "text": "The mill closed."}, {"id": "a", "text": "The ferry left Oban."}
    )
    found = systems(data, "--predictions", file)
    assert list(found) == ["p.jsonl", "shortest", "centroid", "references"]
    perfect, shortest = found["p.jsonl"]["scores"], found["shortest"]["scores"]
    assert perfect["rouge2"] == perfect["relation_f1"] == perfect["content_f1"] == 100
    assert (perfect["ngram4"], perfect["copies"], perfect["length_ratio"]) == (50, 0, 1)
    assert shortest["ngram2"] == pytest.approx(100 * (6 / 8 + 4 / 6) / 2)
    assert (shortest["words"], shortest["copies"]) == (5.5, 100)
    assert shortest["length_ratio"] == pytest.approx(5.5 / 3.5)
    assert found["shortest"]["p_values"]["ngram2"]["wilcoxon"] == 0.5


def test_without_a_system_the_default_model_is_scored(systems, data):
    expected = [rouge(sentfuse.fuse(r["sentences"]).text, r["references"]) for r in (FERRY, MILL)]
    assert systems(data)["default"]["scores"]["rouge2"] == pytest.approx(50 * sum(expected))


def test_a_model_can_fuse_the_contributors_in_place_of_the_sentences(systems, data):
    groups = [["The ferry Oban", "ferry left"], MILL["contributors"]]
    lengths = [len(sentfuse.fuse(group, model="paper").text.split()) for group in groups]
    found = systems(data, "--model", "paper", "--model", "paper@contributors")
    assert found["paper@contributors"]["scores"]["words"] == sum(lengths) / 2


def test_union_data_gets_the_union_baselines(systems, data):
    Path("p.txt").write_text("One.\nTwo.\n")
    found = systems(data, "--predictions", "p.txt", "--mode", "union")
    assert list(found)[1:-1] == ["longest", "concatenation", "copy-or-join"]
    assert found["concatenation"]["scores"]["plain_joins"] == 100


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.txt", "The ferry left Oban.\r\n\r\n"),
        ("p.csv", "Run 1\nID;Prediction\nb;\na;The ferry left Oban.\nc;Unused.\n"),
        ("p.jsonl", '{"text": "The ferry left Oban."}\n{"text": ""}\n'),
    ],
)
def test_an_empty_output_keeps_its_place_and_scores_nothing(systems, data, name, content):
    Path(name).write_bytes(content.encode())
    scores = systems(data, "--predictions", name)[name]["scores"]
    assert (scores["rouge2"], scores["empty"]) == (50, 50)


def test_failures_are_scored_as_empty_and_warned_of(run, data, write_records):
    file = write_records("p.jsonl", {"id": "a", "text": "The ferry left Oban."}, {"id": "b", "error": "x"})
    result = run("evaluate", data, "--predictions", file, "--model", "paper", "--min-words", 90, "--json")
    model, given, *_ = json.loads(result.out)["systems"]
    assert (model["failed"], given["failed"], given["scores"]["rouge2"]) == (2, 1, 50)
    assert "paper failed on 2 of the instances, scored as empty (a: " in result.err


def test_the_table_marks_significant_differences(run, write_records):
    data = write_records("data.jsonl", *({**MILL, "id": n} for n in range(8)))
    Path("p.txt").write_text("The mill closed.\n" * 8)
    rows = [line.split() for line in run("evaluate", data, "--predictions", "p.txt").out.splitlines()]
    assert rows[0] == ["8", "instances", "p.txt", "shortest", "centroid", "references"]
    assert rows[2][:3] == ["ROUGE-2", "100.00", "66.67*+"]
    assert ["Empty", "0.00", "0.00", "0.00", "0.00"] in rows


def test_the_signature_changes_with_the_data_and_the_settings(run, data, write_records):
    Path("p.txt").write_text("One.\nTwo.\n")
    other = write_records("other.jsonl", FERRY, {**MILL, "references": ["It closed."]})
    signatures = [
        json.loads(run("evaluate", *arguments, "--predictions", "p.txt", "--json").out)["signature"]
        for arguments in ([data], [data], [other], [data, "--strict"])
    ]
    assert signatures[0] == signatures[1]
    assert len(set(signatures)) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("One.\nTwo.\nThree.\n", "holds 3 outputs, but there are 2 instances"),
        ('{"id": "a", "text": "x"}\n', "no output for 1 of the instances, such as 'b'"),
        ('{"id": "a", "text": "x"}\n' * 2, "has the id 'a' 2 times"),
        ('{"id": "a", "text": "x"}\n{"id": "b"}\n', "line 2: there is no text"),
        ('{"id": "a", "text": "x"}\n{"id": \n', "line 2: not valid JSON"),
    ],
)
def test_predictions_that_do_not_fit_the_data_are_refused(run, data, content, message):
    Path("p").write_text(content)
    result = run("evaluate", data, "--predictions", "p")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_data_without_references_or_contributors_is_refused(run, write_records):
    bare = write_records("bare.jsonl", {"id": "a", "sentences": ["It left."]})
    assert "line 1: there is no reference" in run("evaluate", bare).err
    plain = write_records("plain.jsonl", {"id": "a", "sentences": ["It left."], "references": ["It left."]})
    assert "needs a list 'contributors'" in run("evaluate", plain, "--model", "paper@contributors").err


def test_entailment_without_its_extra_says_what_to_install(run, data, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    result = run("evaluate", data, "--entailment")
    assert result.status == 2
    assert 'pip install "torch' in result.err


def test_entailment_is_reported_for_every_system(systems, data, monkeypatch):
    def load(_):
        return lambda pairs: [hypothesis.rstrip(".") in premise for premise, hypothesis in pairs]

    monkeypatch.setattr("sentfuse._evaluation.evaluate.NliJudge", load)
    Path("p.txt").write_text("The ferry sank.\nmill closed\n")
    found = systems(data, "--predictions", "p.txt", "--entailment")
    assert [found["p.txt"]["scores"][name] for name in ("entailed", "entailed_each")] == [50, 50]
    assert [found["shortest"]["scores"][name] for name in ("entailed", "entailed_each")] == [100, 50]
