"""Many clients at once against a `sentfuse serve` that this script starts on loopback.

    python -m benchmarks.serve_load DATA [--clients 20] [--seconds 60]

Each answer must equal what the library gives in this process. Exits with 1 if one does not.
"""

import argparse
import json
import random
import re
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import httpx

import sentfuse

GROUPS = 40
DIGESTS = 10
CLUSTERS_IN_LONG_DIGEST = 100


@dataclass(frozen=True)
class Case:
    kind: str
    route: str
    body: dict[str, Any]
    expected: dict[str, Any]
    status: int = 200


@dataclass(frozen=True)
class Outcome:
    kind: str
    status: int | str
    correct: bool
    seconds: float


def records(path: Path, count: int) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, count)]


def answered_by_library(kind: str, body: dict[str, Any]) -> Case:
    route = "/v1/fuse" if "sentences" in body else "/v1/digest"
    try:
        result = sentfuse.fuse(**body) if "sentences" in body else sentfuse.digest(**body)
    except sentfuse.InputError as error:
        return Case(kind, route, body, {"error": str(error)}, 422)
    return Case(kind, route, body, json.loads(json.dumps(result.to_dict())))


def short_cases(data: Path) -> list[Case]:
    bodies: list[tuple[str, dict[str, Any]]] = []
    for mode, name in (("intersection", "pyramid-dev"), ("union", "union-dev")):
        groups = records(data / "fusion" / f"{name}.jsonl", GROUPS)
        bodies += [(mode, {"sentences": group["sentences"], "mode": mode}) for group in groups]
    events = records(data / "documents" / "allsides-dev.jsonl", DIGESTS)
    bodies += [("short digest", {"documents": event["documents"], "words": 80}) for event in events]
    bodies += [("bad request", {"sentences": []}), ("bad request", {"sentences": ["Go."], "keep": ["stay"]})]
    return [answered_by_library(kind, body) for kind, body in bodies]


def long_case(data: Path) -> Case:
    clusters = records(data / "documents" / "multinews-dev.jsonl", CLUSTERS_IN_LONG_DIGEST)
    documents = [document for cluster in clusters for document in cluster["documents"]]
    return answered_by_library("long digest", {"documents": documents, "words": 220})


@contextmanager
def running_server(workers: int | None) -> Iterator[str]:
    options = ["--workers", str(workers)] if workers else []
    command = [sys.executable, "-m", "sentfuse", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        try:
            for line in server.stderr:
                if address := re.search(r"http://127\.0\.0\.1:\d+", line):
                    break
                sys.stderr.write(line)
            else:
                sys.exit("the server did not start")
            log = threading.Thread(target=sys.stderr.writelines, args=[server.stderr])
            log.start()
            yield address[0]
        finally:
            server.send_signal(signal.SIGINT)
        log.join()


def run_client(address: str, cases: list[Case], seconds: float, seed: int) -> list[Outcome]:
    """Send one request after another until the time is up. Each has its own id, so a swap would show."""
    choose = random.Random(seed).choice
    outcomes: list[Outcome] = []
    with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
        deadline = time.monotonic() + seconds
        while not outcomes or time.monotonic() < deadline:
            case, tag = choose(cases), {"id": f"{seed}-{len(outcomes)}"}
            expected = case.expected | tag if case.status == 200 else case.expected
            started = time.monotonic()
            try:
                response = client.post(case.route, json=case.body | tag)
            except httpx.HTTPError as error:
                outcomes.append(Outcome(case.kind, type(error).__name__, False, time.monotonic() - started))
                continue
            elapsed = time.monotonic() - started
            correct = response.status_code == case.status and response.json() == expected
            outcomes.append(Outcome(case.kind, response.status_code, correct, elapsed))
    return outcomes


def run_clients(address: str, workloads: list[list[Case]], seconds: float) -> list[Outcome]:
    with ThreadPoolExecutor(len(workloads)) as clients:
        runs = [clients.submit(run_client, address, cases, seconds, i) for i, cases in enumerate(workloads)]
    return [outcome for run in runs for outcome in run.result()]


def report(title: str, outcomes: list[Outcome]) -> None:
    wrong = sum(not outcome.correct for outcome in outcomes)
    statuses = dict(Counter(outcome.status for outcome in outcomes))
    print(f"{title}: {len(outcomes)} requests, {wrong} wrong, statuses {statuses}")
    for kind in sorted({outcome.kind for outcome in outcomes}):
        times = sorted(1000 * outcome.seconds for outcome in outcomes if outcome.kind == kind)
        median, slow = statistics.median(times), times[int(0.95 * len(times))]
        print(f"  {kind:<13} {len(times):>6}   median {median:6.0f} ms   95th percentile {slow:6.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()

    short, long = short_cases(arguments.data), [long_case(arguments.data)]
    phases = {
        "One client": ([short], arguments.seconds / 6),
        "One client beside a long digest": ([short, long], arguments.seconds / 6),
        f"{arguments.clients} clients": ([short] * (arguments.clients - 1) + [long], arguments.seconds),
    }
    all_correct = True
    with running_server(arguments.workers) as address:
        for title, (workloads, seconds) in phases.items():
            outcomes = run_clients(address, workloads, seconds)
            report(title, outcomes)
            all_correct &= all(outcome.correct for outcome in outcomes)
    sys.exit(0 if all_correct else 1)


if __name__ == "__main__":
    main()
