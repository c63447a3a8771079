import json
from itertools import product

import numpy as np
import pytest
from typer.testing import CliRunner

from sentfuse import Fuser, InputError
from sentfuse._cli.commands import app
from sentfuse._models.paper.model import PaperModel
from sentfuse._models.paper.reference_path import reference_path
from sentfuse._text.analysis import analyse
from sentfuse._training import paper
from sentfuse._training.paper import Settings, train_paper

ARPA = "\\1-grams:\n-1 the -0.5\n-2 crew\n\\2-grams:\n-0.3 the crew\n\\end\\\n"


def record(who, did, what):
    shared = f"{who} {did} the {what}"
    return {
        "sentences": [f"On Monday the {shared}.", f"The {shared} despite heavy rain."],
        "references": [f"The {shared}"],
        "contributors": [f"the {shared}", f"{shared} despite...rain"],
    }


def write(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return path


@pytest.fixture
def data(tmp_path):
    records = [
        record(*words) for words in product(["crew", "council"], ["painted", "sold"], ["boat", "hall"])
    ]
    return write(tmp_path / "train.jsonl", records[:6]), write(tmp_path / "dev.jsonl", records[6:])


def mapped(sentences, reference):
    graph = PaperModel().describe(analyse(sentences, entities=False)).graph
    path = reference_path(graph, analyse([reference], entities=False)[0].words)
    return [(graph.words[node].source, graph.words[node].index) for node in path.nodes], path.missing


def test_a_reference_maps_to_one_long_run_and_not_to_the_first_matches():
    sentences = ["The boat hit the pier.", "At dawn the crew painted the boat."]
    assert mapped(sentences, "The crew painted the boat.") == ([(1, i) for i in range(2, 7)], 0)


@pytest.mark.parametrize(
    ("reference", "missing"),
    [("crew painted a boat", 1), ("crew paints", 1), ("boat boat", 1), ("boat crew", 1)],
)
def test_new_repeated_or_flipped_words_make_a_reference_unreachable(reference, missing):
    assert mapped(["The crew painted the boat.", "It rained."], reference)[1] == missing


@pytest.mark.parametrize("relaxed", [False, True])
def test_training_learns_to_keep_what_is_shared(data, tmp_path, relaxed):
    train_paper(*data, tmp_path / "own.model", Settings(epochs=5, relaxed=relaxed))
    fusion = Fuser(tmp_path / "own.model").fuse(record("farmer", "cleaned", "barn")["sentences"])
    assert fusion.text == "The farmer cleaned the barn."


def test_a_resumed_run_writes_the_same_file_as_an_unbroken_one(data, tmp_path, monkeypatch):
    settings, broken = Settings(epochs=3, seed=5), tmp_path / "broken.model"
    train_paper(*data, tmp_path / "whole.model", settings)
    run_epoch, epochs_run = paper._run_epoch, []

    def interrupted(run, *arguments):
        epochs_run.append(len(run.history) + 1)
        if epochs_run == [1, 2]:
            raise KeyboardInterrupt
        run_epoch(run, *arguments)

    monkeypatch.setattr(paper, "_run_epoch", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train_paper(*data, broken, settings)
    assert not broken.exists()
    with pytest.raises(InputError, match="other data or options"):
        train_paper(*data, broken, Settings(epochs=3, seed=6), resume=True)
    train_paper(*data, broken, settings, resume=True)
    assert epochs_run == [1, 2, 2, 3]
    assert broken.read_bytes() == (tmp_path / "whole.model").read_bytes()
    assert not list(tmp_path.glob("*.checkpoint"))


def test_the_seed_changes_the_weights(data, tmp_path):
    first, second = (train_paper(*data, tmp_path / "m", Settings(epochs=1, seed=seed)) for seed in (0, 1))
    assert not np.array_equal(first.weights, second.weights)


def test_the_command_trains_a_baseline_with_its_own_language_model(data, tmp_path):
    train, dev = data
    unreachable = record("crew", "sold", "van") | {"references": ["The crew sold nothing"]}
    train.write_text(train.read_text() + json.dumps(unreachable))
    arpa, model = tmp_path / "own.arpa", tmp_path / "own.model"
    arpa.write_text(ARPA)
    options = [
        "--kind",
        "paper",
        "--epochs",
        "2",
        "--compression",
        "--contributors",
        "--language-model",
        arpa,
    ]
    result = CliRunner().invoke(app, list(map(str, ["train", train, "--dev", dev, "-o", model, *options])))
    assert result.exit_code == 0
    assert "train: 7 instances, 1 with an unreachable reference" in result.stderr
    assert "epoch 2: dev unigram F1" in result.stderr
    arpa.unlink()
    loaded = Fuser(model)._strategy.model
    assert not loaded.uses_support
    assert "crew" in loaded.own_language_model
    assert "ferry" not in loaded.own_language_model


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"references": []}, "no reference"),
        ({"mode": "union"}, "only intersections"),
        ({"contributors": None}, "no list named 'contributors'"),
        ({"references": ["Quite unrelated"]}, "nothing to learn"),
    ],
)
def test_unusable_data_is_refused_with_its_cause(data, tmp_path, change, cause):
    bad = write(tmp_path / "bad.jsonl", [record("crew", "sold", "van") | change])
    with pytest.raises(InputError, match=f"bad.jsonl.*{cause}"):
        train_paper(bad, data[1], tmp_path / "own.model", Settings(contributors=True))


def test_unions_in_a_mixed_file_are_left_out_and_counted(tmp_path, capsys):
    one = record("crew", "sold", "van")
    mixed = write(tmp_path / "mixed.jsonl", [one, one | {"mode": "union"}])
    model = train_paper(mixed, mixed, tmp_path / "own.model", Settings(epochs=1))
    assert model.training["examples"] == 1
    assert "left out 1 of 2 records" in capsys.readouterr().err


def test_the_model_never_overwrites_the_data(data):
    with pytest.raises(InputError, match="destroy"):
        train_paper(*data, data[0], Settings())
