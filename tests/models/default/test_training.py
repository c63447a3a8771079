import json
from dataclasses import replace

import lightgbm
import numpy as np
import pytest

import sentfuse
from sentfuse._models.files import SHIPPED, read_model, write_model
from sentfuse._training.boosting import _as_arrays
from sentfuse._training.default import train_default

THINGS = "ferry train coach lorry barge convoy tanker plane yacht tram bus van".split()


def pair(thing):
    return [f"The {thing} left the town at noon.", f"At noon the {thing} left the town because of a storm."]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def corpus(path, reference):
    return write(
        path, [{"sentences": pair(thing), "references": [reference.format(thing)]} for thing in THINGS * 5]
    )


@pytest.mark.parametrize("reference", ["The {} left the town at noon.", "At noon the {} left the town."])
def test_a_model_learns_the_style_of_its_references(tmp_path, reference):
    data = corpus(tmp_path / "data.jsonl", reference)
    train_default([data], [data], tmp_path / "own.model")
    assert sentfuse.fuse(pair("truck"), model=tmp_path / "own.model").text == reference.format("truck")


def test_two_mixed_records_train_and_the_same_seed_gives_the_same_file(tmp_path):
    union = "The ferry left the town at noon because of a storm."
    records = [
        {"mode": "intersection", "sentences": pair("ferry"), "references": ["The ferry left the town."]},
        {"mode": "union", "sentences": pair("ferry"), "references": [union]},
    ]
    data = write(tmp_path / "data.jsonl", records)
    for name in ("a.model", "b.model"):
        train_default([data], [data], tmp_path / name)
    assert (tmp_path / "a.model").read_bytes() == (tmp_path / "b.model").read_bytes()
    assert sentfuse.fuse(pair("ferry"), mode="union", model=tmp_path / "a.model").omitted == ()


def test_a_mode_without_data_keeps_the_shipped_weights_and_says_so(tmp_path, capsys):
    data = corpus(tmp_path / "data.jsonl", "The {} left the town.")
    train_default([data], [data], tmp_path / "own.model")
    assert "no union to learn from" in capsys.readouterr().err
    own, shipped = read_model(tmp_path / "own.model"), read_model(SHIPPED / "default.model")
    assert np.array_equal(own.arrays["union.leaves"], shipped.arrays["union.leaves"])


def test_a_forest_predicts_what_lightgbm_does():
    rng = np.random.default_rng(0)
    rows = rng.integers(0, 9, (400, 5)).astype(np.float32)
    settings = {"max_depth": 4, "num_leaves": 9, "verbosity": -1, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(rows, rows[:, 0] * rows[:, 1] + rng.random(400)), 20)
    forest = _as_arrays([tree["tree_structure"] for tree in booster.dump_model()["tree_info"]], 4)
    assert forest.predict(rows) == pytest.approx(booster.predict(rows), abs=1e-4)


def test_trees_that_read_a_missing_feature_are_a_damaged_model(tmp_path):
    file = read_model(SHIPPED / "default.model")
    arrays = dict(file.arrays) | {"union.features": file.arrays["union.features"] + 1000}
    write_model(tmp_path / "bad.model", replace(file, arrays=arrays))
    with pytest.raises(sentfuse.ModelError, match="damaged"):
        sentfuse.Fuser(tmp_path / "bad.model")
