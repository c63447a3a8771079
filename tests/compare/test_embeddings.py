import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from sentfuse._compare import embedding_files
from sentfuse._compare.embeddings import embed
from sentfuse._results.errors import ModelError
from sentfuse._text import spacy_model


def test_a_rewording_is_closer_than_another_subject_and_a_batch_changes_nothing():
    texts = ["I can't log in.", "The customer is unable to sign in.", "The log cabin is in a wood.", ""]
    vectors = embed(texts)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]
    assert np.array_equal(vectors[1], embed(texts[1:2])[0])


def test_a_damaged_copy_is_replaced_in_the_cache_and_refused_in_a_named_folder(tmp_path, monkeypatch):
    whole = embedding_files.locate()
    copy = shutil.copytree(whole, tmp_path / whole.name)
    monkeypatch.setenv("SENTFUSE_CACHE", str(tmp_path))
    monkeypatch.setenv("SENTFUSE_EMBEDDINGS", str(copy))
    assert embedding_files.locate() == copy
    os.truncate(copy / embedding_files.NETWORK, 1000)
    with pytest.raises(ModelError, match="undamaged copies"):
        embedding_files.locate()
    monkeypatch.delenv("SENTFUSE_EMBEDDINGS")
    assert (embedding_files.locate() / embedding_files.NETWORK).stat().st_size > 1000


def test_without_either_model_a_digest_still_answers_and_says_why(tmp_path, folder):
    machine = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "SENTFUSE_"))}
    machine |= {"SENTFUSE_SPACY_MODEL": str(spacy_model.locate()), "SENTFUSE_CACHE": str(tmp_path / "cache")}
    machine |= {"HF_HOME": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "sentfuse", "digest", folder, "--json", "--query", "the conveyor belt"]
    digest = json.loads(subprocess.run(command, env=machine, capture_output=True, check=True).stdout)
    assert "conveyor" in digest["sentences"][0]["text"]
    assert [note["code"] for note in digest["notes"]] == ["no_encoder", "no_embeddings"]
