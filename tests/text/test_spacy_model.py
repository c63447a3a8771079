import asyncio
import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
import rattler
import rattler.package_streaming

from sentfuse import ModelError
from sentfuse._text import pipeline, spacy_model

ARCHIVE = b"a model"
CONFIG = b"not a real configuration"
FOLDER = f"{spacy_model.NAME}-{spacy_model.VERSION}"


def make_model(folder):
    folder.mkdir(parents=True)
    (folder / "config.cfg").write_bytes(CONFIG)
    return folder


@pytest.fixture(autouse=True)
def channel(monkeypatch, tmp_path):
    """An empty cache, no installed model, and a channel that lives in memory."""
    digest = hashlib.sha256(ARCHIVE)
    channel = SimpleNamespace(online=True, listed=digest.digest(), served=ARCHIVE, downloads=0)

    async def query(*_, **__):
        if not channel.online:
            raise RuntimeError("error sending request\nand many details")
        return [[SimpleNamespace(sha256=channel.listed, file_name="model.conda", url="model.conda")]]

    async def download(client, url, path):
        channel.downloads += 1
        path.write_bytes(channel.served)

    def extract(archive, target):
        make_model(target / "site-packages" / spacy_model.NAME / FOLDER)

    monkeypatch.setenv("SENTFUSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("SENTFUSE_SPACY_MODEL", raising=False)
    monkeypatch.setitem(sys.modules, spacy_model.NAME, None)
    monkeypatch.setattr(spacy_model, "_SHA256", digest.hexdigest())
    monkeypatch.setattr(spacy_model, "_UNPACKED_SHA256", hashlib.sha256(CONFIG).hexdigest())
    monkeypatch.setattr(rattler, "Gateway", lambda **_: SimpleNamespace(query=query))
    monkeypatch.setattr(rattler.package_streaming, "download_to_path", download)
    monkeypatch.setattr(rattler.package_streaming, "extract", extract)
    return channel


def test_the_first_run_fetches_the_model_and_later_ones_work_offline(channel, tmp_path, capsys):
    assert spacy_model.locate() == tmp_path / "cache" / FOLDER
    out, err = capsys.readouterr()
    assert (out, err.startswith("First run")) == ("", True)
    channel.online = False
    assert (spacy_model.locate() / "config.cfg").is_file()
    assert [path.name for path in (tmp_path / "cache").iterdir()] == [FOLDER]


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(CONFIG.upper())])
def test_a_damaged_cache_is_fetched_again(channel, capsys, damage):
    damage(spacy_model.locate() / "config.cfg")
    assert (spacy_model.locate() / "config.cfg").read_bytes() == CONFIG
    assert "The cached copy is damaged" in capsys.readouterr().err
    (spacy_model.locate() / ".DS_Store").write_text("a file manager's notes")
    assert (len(list(spacy_model.locate().parent.iterdir())), channel.downloads) == (1, 2)


def test_fetching_works_inside_a_running_event_loop():
    async def notebook_cell():
        return spacy_model.locate()

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, notebook_cell()).result().is_dir()


def test_offline_the_message_says_what_to_do_and_a_later_try_succeeds(channel):
    channel.online = False
    with pytest.raises(ModelError, match=r"\(error sending request\).*network.*SENTFUSE_SPACY_MODEL"):
        spacy_model.locate()
    channel.online = True
    assert spacy_model.locate().is_dir()


def test_a_download_with_the_wrong_hash_is_discarded(channel, tmp_path):
    channel.served = b"another model"
    with pytest.raises(ModelError, match="wrong SHA-256"):
        spacy_model.locate()
    assert not list((tmp_path / "cache").iterdir())


def test_another_build_on_the_channel_is_not_downloaded(channel):
    channel.listed = bytes(32)
    with pytest.raises(ModelError, match="expected build"):
        spacy_model.locate()
    assert channel.downloads == 0


def test_losing_the_race_to_another_process_is_harmless(tmp_path):
    target = make_model(tmp_path / "cache" / FOLDER)
    spacy_model._fetch(target)
    assert list(target.parent.iterdir()) == [target]


def test_a_cache_that_cannot_be_written_is_not_blamed_on_the_network(tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(ModelError, match="Set SENTFUSE_CACHE"):
        spacy_model.locate()


@pytest.mark.parametrize("named", ["mine", f"mine/{FOLDER}"])
def test_a_named_folder_or_its_parent_is_used_without_fetching(channel, monkeypatch, tmp_path, named):
    folder = make_model(tmp_path / "mine" / FOLDER)
    monkeypatch.setenv("SENTFUSE_SPACY_MODEL", str(tmp_path / named))
    assert (spacy_model.locate(), channel.downloads) == (folder, 0)


def test_a_named_folder_without_a_model_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setenv("SENTFUSE_SPACY_MODEL", str(tmp_path / "nowhere"))
    with pytest.raises(ModelError, match="nowhere, which holds no spaCy model"):
        spacy_model.locate()


def test_an_installed_model_is_used_without_fetching(channel, monkeypatch, tmp_path):
    folder = make_model(tmp_path / "site" / spacy_model.NAME / FOLDER)
    (folder.parent / "__init__.py").touch()
    monkeypatch.delitem(sys.modules, spacy_model.NAME)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert (spacy_model.locate(), channel.downloads) == (folder, 0)


def test_a_model_that_does_not_load_is_named(tmp_path):
    make_model(tmp_path / "cache" / FOLDER)
    with pytest.raises(ModelError, match=f"{FOLDER} cannot be loaded"):
        pipeline._load.__wrapped__()
