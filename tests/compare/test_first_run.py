"""Getting the encoder, in real processes with caches of their own. The hub is a stand-in on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from sentfuse._compare import embedding_files, encoder_files
from sentfuse._compare.encoder_files import BUILD, EMBEDDINGS, NETWORK, REVISION, TOKENIZER, WEIGHTS, locate
from sentfuse._compare.hub import sha256
from sentfuse._results.errors import ModelError
from sentfuse._text import spacy_model

REWORDED = ["The firm bought twelve lorries.", "The company purchased 12 lorries."]
SENTFUSE = [sys.executable, "-m", "sentfuse"]
# spaCy imports torch wherever it is installed, so here it is made to seem absent.
LISTING_MODULES = [
    sys.executable,
    "-c",
    "import atexit, sys; sys.modules['torch'] = None;"
    "atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
    "from sentfuse._cli import main; main()",
]


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        name = Path(self.path).name
        self.server.requests.append((self.command, name))
        if name not in self.server.files:
            return self.send_error(503)
        self.send_response(200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", f'"{encoder_files.PUBLISHED.hashes[name]}"')
        self.send_header("Content-Length", str(self.server.files[name].stat().st_size))
        return self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        if file := self.server.files.get(Path(self.path).name):
            self.server.downloading.set()
            self.server.flowing.wait()
            with file.open("rb") as stream:
                shutil.copyfileobj(stream, self.wfile)

    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *_):
        pass


@contextmanager
def hub_with(files, *, stalled=False):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.files, hub.requests = files, []
        hub.downloading, hub.flowing = threading.Event(), threading.Event()
        hub.handle_error = lambda *_: None
        if not stalled:
            hub.flowing.set()
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        try:
            yield hub
        finally:
            hub.flowing.set()
            hub.shutdown()


def new_machine(home, hub=None):
    """An environment with the parser and the embeddings, and no encoder. Without a hub, it is offline."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().endswith("_PROXY") and not name.startswith(("HF_", "HUGGING", "SENTFUSE_"))
    }
    return inherited | {
        "SENTFUSE_SPACY_MODEL": str(spacy_model.locate()),
        "SENTFUSE_EMBEDDINGS": str(embedding_files.locate()),
        "SENTFUSE_CACHE": str(home / "cache"),
        "HF_HOME": str(home / "hub"),
        **({"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"} if hub else {"HF_HUB_OFFLINE": "1"}),
    }


def start(environment, *arguments, command=SENTFUSE):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*command, *map(str, arguments)], env=environment, text=True, **pipes)


def finish(process, status=0):
    try:
        output, messages = process.communicate(timeout=300)
    finally:
        process.kill()
    assert (process.returncode, "Traceback" in messages) == (status, False), messages
    return output, messages


def codes(record):
    return [note["code"] for note in json.loads(record)["notes"]]


@pytest.fixture(scope="module")
def published():
    return {name: encoder_files.PUBLISHED.file(name, None) for name in (TOKENIZER, WEIGHTS)}


@pytest.fixture
def groups(tmp_path):
    path = tmp_path / "groups.jsonl"
    path.write_text(2 * (json.dumps({"sentences": REWORDED}) + "\n"))
    return path


@pytest.fixture
def prepared(tmp_path, monkeypatch):
    """A copy of the prepared encoder, in the cache that this process now uses."""
    copy = shutil.copytree(locate(), tmp_path / "cache" / BUILD)
    monkeypatch.setenv("SENTFUSE_CACHE", str(copy.parent))
    monkeypatch.delenv("SENTFUSE_ENCODER", raising=False)
    yield copy
    shutil.rmtree(copy.parent)


def overwrite(path):
    with path.open("r+b") as stream:
        stream.seek(path.stat().st_size // 2)
        stream.write(b"1" * 64)


def test_two_first_runs_at_once_fetch_once_and_later_runs_work_offline(tmp_path, published, groups):
    output = tmp_path / "out.jsonl"
    with hub_with(published) as hub:
        machine = new_machine(tmp_path, hub) | {"TQDM_POSITION": "-1"}  # Shows the bar without a terminal.
        batch = start(machine, "batch", groups, "-o", output, "--jobs", 2, "--time-limit", 5)
        assert hub.downloading.wait(120)
        second = finish(start(machine, "prepare"))[1]
        first = finish(batch)[1]
    downloads = [name for method, name in hub.requests if method == "GET" and name in published]
    assert downloads == [TOKENIZER, WEIGHTS]
    assert "(283 MB)" in first
    assert "100%" in first
    assert "Preparing" not in second
    assert f"Ready. The encoder is in {tmp_path / 'cache' / BUILD}" in second
    assert [codes(line) for line in output.read_text().splitlines()] == [[], []]

    shutil.rmtree(tmp_path / "hub")
    result, modules = finish(
        start(new_machine(tmp_path), "fuse", "--json", *REWORDED, command=LISTING_MODULES)
    )
    assert codes(result) == []
    assert "onnxruntime" in modules.split()
    assert {"transformers", "onnx", "huggingface_hub"}.isdisjoint(modules.split())


def test_a_damaged_cache_is_rebuilt_from_a_folder_of_the_published_files(
    prepared, published, tmp_path, monkeypatch, capsys
):
    whole = sha256(prepared / EMBEDDINGS)
    overwrite(prepared / EMBEDDINGS)
    prepared.with_suffix(".partial").mkdir()
    (tmp_path / "onnx.py").write_text("raise SystemExit('a module of the user was run')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SENTFUSE_ENCODER", str(published[WEIGHTS].parent))
    assert locate() == prepared
    assert sha256(prepared / EMBEDDINGS) == whole
    assert not prepared.with_suffix(".partial").exists()
    assert "is damaged" in capsys.readouterr().err


def test_a_prepared_folder_is_used_where_it_is_unless_it_is_damaged(prepared, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTFUSE_CACHE", str(tmp_path / "unused"))
    monkeypatch.setenv("SENTFUSE_ENCODER", str(prepared))
    for name in (TOKENIZER, EMBEDDINGS, NETWORK):
        content = (prepared / name).read_bytes()
        for damage in (overwrite, lambda path: os.truncate(path, 1000), Path.unlink):
            damage(prepared / name)
            with pytest.raises(ModelError, match="undamaged copy"):
                locate()
        (prepared / name).write_bytes(content)
    assert locate() == prepared
    assert not (tmp_path / "unused").exists()


@pytest.mark.parametrize(
    ("files", "cause"), [((), "holds neither"), ((TOKENIZER, WEIGHTS), "has the wrong SHA-256")]
)
def test_a_wrong_folder_is_named(tmp_path, monkeypatch, files, cause):
    for name in files:
        (tmp_path / name).write_text("another model")
    monkeypatch.setenv("SENTFUSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SENTFUSE_ENCODER", str(tmp_path))
    with pytest.raises(ModelError, match=cause) as raised:
        locate()
    assert str(tmp_path) in str(raised.value)


def test_an_unwritable_cache_is_named_before_anything_is_fetched(tmp_path):
    (tmp_path / "cache").write_text("a file, which not even root can write into")
    with hub_with({}) as hub:
        assert "Set SENTFUSE_CACHE" in finish(start(new_machine(tmp_path, hub), "prepare"), 2)[1]
    assert not hub.requests


def test_a_download_with_the_wrong_hash_is_not_used(tmp_path, groups):
    with hub_with({TOKENIZER: groups}) as hub:
        assert "wrong SHA-256" in finish(start(new_machine(tmp_path, hub), "prepare"), 2)[1]
    assert not (tmp_path / "cache" / BUILD).exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_first_ctrl_c_ends_a_stalled_download(tmp_path, published):
    with hub_with(published, stalled=True) as hub:
        process = start(new_machine(tmp_path, hub), "prepare")
        assert hub.downloading.wait(120)
        process.send_signal(signal.SIGINT)
        finish(process, 130)
    assert not (tmp_path / "cache" / BUILD).exists()


def test_a_proxy_that_wants_a_password_is_named(tmp_path):
    with hub_with({}) as proxy:
        address = f"127.0.0.1:{proxy.server_port}"
        behind = {"HF_ENDPOINT": f"https://{address}", "HTTPS_PROXY": f"http://{address}"}
        messages = finish(start(new_machine(tmp_path, proxy) | behind, "prepare"), 2)[1]
    assert "407 Proxy Authentication Required" in messages


def test_a_hub_that_is_down_is_asked_once_and_only_equal_words_agree(tmp_path):
    with hub_with({}) as hub:
        result = finish(start(new_machine(tmp_path, hub), "fuse", "--mode", "union", "--json", *REWORDED))[0]
    assert hub.requests.count(("HEAD", TOKENIZER)) == 1
    assert "no_encoder" in codes(result)
    assert all(word in json.loads(result)["text"] for word in ("firm", "bought", "company", "purchased"))


def test_a_batch_runs_without_the_encoder(tmp_path, groups):
    finish(start(new_machine(tmp_path), "batch", groups, "-o", tmp_path / "out.jsonl", "--jobs", 2))
    lines = (tmp_path / "out.jsonl").read_text().splitlines()
    assert ["no_encoder" in codes(line) for line in lines] == [True, True]


def test_a_check_runs_without_the_encoder(tmp_path, folder):
    (tmp_path / "text.txt").write_text("Ferries to the mainland were cancelled until Thursday.")
    checking = start(new_machine(tmp_path), "check", tmp_path / "text.txt", "--against", folder, "--json")
    assert "no_encoder" in codes(finish(checking)[0])


def test_pairs_are_mined_without_the_encoder(tmp_path):
    articles = tmp_path / "articles"
    articles.mkdir()
    (articles / "a.txt").write_text("The orchard lost its apple crop after a late frost in April.")
    (articles / "b.txt").write_text("The orchard lost its apple crop and laid off twelve pickers on Monday.")
    finish(start(new_machine(tmp_path), "corpus", "pairs", articles, "-o", tmp_path / "pairs.jsonl"))
    assert len((tmp_path / "pairs.jsonl").read_text().splitlines()) == 1


def test_the_paper_model_neither_fetches_nor_loads_it_even_when_resumed(tmp_path, groups):
    arguments = ["batch", groups, "-o", tmp_path / "out.jsonl", "--model", "paper", "--resume"]
    with hub_with({}) as hub:
        for _ in range(2):
            modules = finish(start(new_machine(tmp_path, hub), *arguments, command=LISTING_MODULES))[1]
            assert "onnxruntime" not in modules.split()
    assert not hub.requests
    assert "no_encoder" not in (tmp_path / "out.jsonl").read_text()


def test_help_imports_nothing_heavy(tmp_path):
    modules = finish(start(new_machine(tmp_path), "--help", command=LISTING_MODULES))[1].split()
    assert "sentfuse" in modules
    assert {"numpy", "onnxruntime", "huggingface_hub"}.isdisjoint(modules)
