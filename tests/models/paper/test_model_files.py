import json
import random
import zipfile

import numpy as np
import pytest

from sentfuse import Fuser, ModelError
from sentfuse._models.files import ModelFile, read_model, write_model
from sentfuse._models.paper.model import PaperModel

MODEL = ModelFile("toy", {"name": "café", "sizes": [1, 2]}, {"weights": np.arange(6.0).reshape(2, 3)})


@pytest.fixture
def path(tmp_path):
    write_model(tmp_path / "toy.model", MODEL)
    return tmp_path / "toy.model"


def test_a_model_comes_back_as_it_was_written(path):
    file = read_model(path)
    assert (file.kind, file.metadata) == (MODEL.kind, MODEL.metadata)
    assert file.arrays["weights"].tolist() == MODEL.arrays["weights"].tolist()


def test_a_failed_write_leaves_the_old_file(path):
    before = path.read_bytes()
    with pytest.raises(ValueError, match="allow_pickle"):
        write_model(path, ModelFile("toy", arrays={"objects": np.array([{}])}))
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_pickled_arrays_are_refused(path):
    with zipfile.ZipFile(path, "a") as archive, archive.open("objects.npy", "w") as member:
        np.save(member, np.array([{}]), allow_pickle=True)
    with pytest.raises(ModelError, match="damaged"):
        read_model(path)


def test_any_cut_file_is_reported_as_damaged(path):
    data = path.read_bytes()
    for size in [0, *random.Random(0).sample(range(len(data)), 40)]:
        path.write_bytes(data[:size])
        with pytest.raises(ModelError, match=r"toy\.model is damaged"):
            read_model(path)


def test_a_newer_format_asks_for_an_upgrade(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("model.json", json.dumps({"format": "sentfuse-model", "format_version": 99}))
    with pytest.raises(ModelError, match="Upgrade sentfuse"):
        read_model(path)


def test_a_missing_model_names_the_shipped_ones(tmp_path):
    with pytest.raises(ModelError, match=r"no model file.*'paper'"):
        Fuser(tmp_path / "papr")


def test_a_folder_or_an_unknown_kind_is_refused(path):
    with pytest.raises(ModelError, match="cannot be read"):
        Fuser(path.parent)
    with pytest.raises(ModelError, match="kind 'toy'"):
        Fuser(path)


@pytest.mark.parametrize("weights", [np.zeros(3), PaperModel().weights * np.nan])
def test_unusable_weights_are_refused(path, weights):
    write_model(path, PaperModel(weights).to_file())
    with pytest.raises(ModelError, match="finite numbers"):
        Fuser(path)
