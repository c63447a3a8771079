import json
import subprocess
import sys
from pathlib import Path

from sentfuse._serving.server import listen

ROOT = Path(__file__).parents[2]
GROUPS = [
    ["The old ferry left Oban at noon.", "The ferry left Oban at noon with 200 passengers."],
    ["A storm closed the harbour on Monday.", "A severe storm closed the harbour and the coast road."],
    ["The council opened a new library.", "The town council opened a library near the station."],
]


def run(*arguments):
    return subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, text=True)


def test_twenty_clients_at_once_get_the_librarys_answers_and_ctrl_c_stops_the_server_quietly(tmp_path):
    for name in ("fusion/pyramid", "fusion/union", "documents/allsides", "documents/multinews"):
        field = "sentences" if name.startswith("fusion") else "documents"
        file = tmp_path / f"{name}-dev.jsonl"
        file.parent.mkdir(exist_ok=True)
        file.write_text("".join(json.dumps({field: group}) + "\n" for group in GROUPS))

    load = run("benchmarks.serve_load", str(tmp_path), "--seconds", "2", "--workers", "2")
    assert load.returncode == 0, load.stdout + load.stderr
    assert "20 clients" in load.stdout
    assert "Traceback" not in load.stderr


def test_a_missing_model_is_named_before_anything_is_served(tmp_path):
    served = run("sentfuse", "serve", "--port", "0", "--model", str(tmp_path / "absent.model"))
    assert served.returncode == 2
    assert "absent.model" in served.stderr
    assert "Serving" not in served.stderr
    assert "Traceback" not in served.stderr


def test_a_port_in_use_is_named_without_a_traceback():
    with listen("127.0.0.1", 0) as taken:
        port = str(taken.getsockname()[1])
        served = run("sentfuse", "serve", "--port", port)
    assert served.returncode == 2
    assert f"port {port}" in served.stderr
    assert "Traceback" not in served.stderr
