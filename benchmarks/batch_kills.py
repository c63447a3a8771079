"""Kills batches at seeded moments and resumes them, until each ends. The bytes must be an unbroken run's.

    python -m benchmarks.batch_kills [--kills 100] [--seed 0] [--commands NAME ...] [--model default]

A kill is SIGKILL to the parent, to a worker or to all, or Ctrl-C. It comes as a run starts, or soon after it
has saved some records. The number of jobs changes from run to run. This needs a POSIX system.
"""

import argparse
import json
import os
import random
import signal
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.batch_scale import generated
from benchmarks.commands import sentfuse
from sentfuse._results.instance import Instance

# Each command's arguments before the input, and its number of records.
COMMANDS = {
    "batch": (["batch"], 640),
    "digest": (["digest", "--batch"], 40),
    "check": (["check", "--batch"], 40),
}
KILLS = ("parent", "worker", "all", "ctrl-c")
_POLL_SECONDS = 0.02


def _size(path: Path) -> int:
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0


def _kill(process: psutil.Popen, how: str, rng: random.Random) -> None:
    with suppress(psutil.NoSuchProcess, ProcessLookupError):
        workers = [child for child in process.children() if "spawn_main" in " ".join(child.cmdline())]
        if how == "worker" and workers:
            rng.choice(workers).kill()
        elif how in ("all", "ctrl-c"):
            os.killpg(process.pid, signal.SIGKILL if how == "all" else signal.SIGINT)
        else:
            process.kill()


def _run_and_kill(command: list[str], output: Path, how: str, rng: random.Random) -> bool:
    """Whether the kill came before the run's end."""
    partial = output.with_name(f"{output.name}.partial")
    before = _size(partial)
    process = psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    if rng.random() < 0.75:
        while process.poll() is None and _size(partial) <= before:
            time.sleep(_POLL_SECONDS)
    else:
        # Until Python has imported the program, it answers Ctrl-C itself, with a traceback.
        while how == "ctrl-c" and process.poll() is None and not process.children():
            time.sleep(_POLL_SECONDS)
        time.sleep(rng.uniform(0, 2))
    time.sleep(rng.choice([0, rng.uniform(0, 0.3)]))
    if process.poll() is None:
        _kill(process, how, rng)
    # The pipe closes only when every worker has gone too.
    message = process.communicate(timeout=300)[1]
    if (how == "ctrl-c" and "Traceback" in message) or "cannot resume" in message:
        raise SystemExit(f"After a kill of the kind {how!r}:\n{message}")
    return bool(process.returncode)


def _record(name: str, instance: Instance) -> str:
    first, second = instance.sentences
    fields: dict[str, dict[str, object]] = {
        "batch": {"sentences": [first, second]},
        "digest": {"documents": [first, second]},
        "check": {"text": first, "documents": [second]},
    }
    return json.dumps({"id": instance.id, **fields[name]}) + "\n"


def _survive(name: str, model: str, kills: int, rng: random.Random, folder: Path) -> None:
    verb, records = COMMANDS[name]
    source, output = folder / f"{name}.jsonl", folder / f"{name}.out.jsonl"
    source.write_text("".join(_record(name, each) for each in generated(records)))
    choice = ["--model", model] if name == "batch" else []
    command = list(map(str, sentfuse(*verb, source, *choice, "-o", output)))
    subprocess.run(command, check=True, capture_output=True)
    unbroken, whole_runs = output.read_bytes(), 0
    if [json.loads(line)["id"] for line in unbroken.splitlines()] != list(range(records)):
        raise SystemExit(f"{name}: an unbroken run lost or repeated a record")
    done: Counter[str] = Counter()
    while done.total() < kills:
        output.unlink()
        while done.total() < kills and not output.exists():
            how = rng.choice(KILLS)
            done[how] += _run_and_kill([*command, "--resume", "--jobs", rng.choice("12")], output, how, rng)
        subprocess.run([*command, "--resume"], check=True, capture_output=True)
        if output.read_bytes() != unbroken:
            raise SystemExit(f"{name}: the output differs from an unbroken run's")
        whole_runs += 1
    print(
        f"{name}: {done.total()} kills {dict(done)} over {whole_runs} outputs, each as if unbroken",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="for each command")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=list(COMMANDS))
    parser.add_argument("--model", default="default", help="for batch")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.commands:
            _survive(name, arguments.model, arguments.kills, random.Random(arguments.seed), Path(folder))


if __name__ == "__main__":
    main()
