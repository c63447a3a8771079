"""How the CPU time of each command and reader grows when an odd input becomes ten times as large.

    python -m benchmarks.growth [--only TEXT ...] [--random 20] [--seed 0] [--seconds 30]

Ten times the size should cost about 10 times as much. The status is 1 if a case costs over 20 times, meets
the cap on time or memory, or crashes. A refusal with a message is an answer. This needs a POSIX system.
"""

import argparse
import gc
import random
import resource
import signal
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import sentfuse
from benchmarks.shapes import FILES, HOLDERS, TEXTS, Shape, random_text
from sentfuse._compare import reading
from sentfuse._corpus.pairs import PairRule, build_pair_corpus
from sentfuse._documents.reading import read_documents
from sentfuse._formats.instances import read_instances
from sentfuse._workers import WORKER_DIED, Workers

MOST_GROWTH = 20
MOST_BYTES = 4 << 30
# Below this, a ratio says more about the clock and the caches than about the code.
LEAST_SECONDS = 0.25
_TABLES = (".jsonl", ".json", ".csv", ".tsv", ".xlsx")

Action = Callable[[], object]


def _pairs(first: str, second: str, folder: Path) -> object:
    for name, text in (("a.txt", first), ("b.txt", second)):
        (folder / name).write_text(text, encoding="utf-8")
    return build_pair_corpus([folder], PairRule())


# Each takes two texts and a folder. The size is each text's, so a group stays just below its limit.
COMMANDS: dict[str, tuple[int, Callable[[str, str, Path], object]]] = {
    "fuse union": (1900, lambda a, b, _: sentfuse.fuse([a, b], mode="union")),
    "fuse intersection": (1900, lambda a, b, _: sentfuse.fuse([a, b])),
    "fuse strict": (1900, lambda a, b, _: sentfuse.fuse([a, b], strict=True)),
    "fuse shortened": (1900, lambda a, b, _: sentfuse.fuse([a, b], mode="union", max_words=20)),
    "fuse paper": (1900, lambda a, b, _: sentfuse.fuse([a, b], model="paper")),
    "digest": (5000, lambda a, b, _: sentfuse.digest([a, b])),
    "digest union": (5000, lambda a, b, _: sentfuse.digest([a, b], mode="union")),
    "check": (1900, lambda a, b, _: sentfuse.check(a, [b])),
    "check complete": (1900, lambda a, b, _: sentfuse.check(a, [b], complete=True)),
    "corpus pairs": (10_000, _pairs),
}
READER_SIZE = 50_000


def _shapes(seeds: range) -> dict[str, Shape]:
    return TEXTS | dict(map(random_text, seeds))


def cases(seeds: range) -> Iterator[tuple[str, str]]:
    yield from ((target, shape) for target in [*COMMANDS, *HOLDERS] for shape in _shapes(seeds))
    yield from ((suffix, shape) for shape, (suffix, _) in FILES.items())


def _prepared(target: str, name: str, seeds: range, share: float, folder: Path) -> Action:
    shape = FILES[name][1] if name in FILES else _shapes(seeds)[name]
    rng = random.Random(f"{seeds.start} {name}")
    if target in COMMANDS:
        size, command = COMMANDS[target]
        first, second = (shape(rng, round(size * share)) for _ in range(2))
        # Equal texts would take a short cut.
        return partial(command, first, second.removesuffix(".") + " on Friday.", folder)
    text, path = shape(rng, round(READER_SIZE * share)), folder / f"input{target}"
    path.write_bytes(text.encode() if name in FILES else HOLDERS[target](text))
    return lambda: deque(read_instances(path) if target in _TABLES else read_documents([path]), 0)


def _cpu_seconds(target: str, name: str, seeds: range, share: float, cap: float, _: None) -> float:
    with tempfile.TemporaryDirectory() as folder:
        action = _prepared(target, name, seeds, share, Path(folder))
        # Another command may have read the same text a moment ago.
        for remembered in (reading.read, reading.encoded, reading._read_whole):
            remembered.cache_clear()
        signal.setitimer(signal.ITIMER_PROF, cap)  # Its signal ends the process, even in compiled code.
        started = time.process_time()
        try:
            with suppress(sentfuse.InputError):
                action()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        return time.process_time() - started


def _load(targets: set[str]) -> None:
    for target in targets & {*COMMANDS, *HOLDERS}:
        _cpu_seconds(target, "templated sentences", range(0), 0.02, 0, None)
    gc.freeze()  # Or else one sweep over the models' objects, at a random moment, would pass for growth.
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def _verdict(workers: Workers[None], target: str, name: str, seeds: range, cap: float) -> tuple[bool, str]:
    try:
        small, large = (
            workers.submit(partial(_cpu_seconds, target, name, seeds, share, cap)).result()
            for share in (0.1, 1)
        )
    except WORKER_DIED:
        return False, f"no answer in {cap:g} s, or out of memory"
    except Exception as error:
        return False, f"crashed with {type(error).__name__}"
    is_fine = large < LEAST_SECONDS or large <= MOST_GROWTH * small
    ratio = f": {large / small:5.1f} times" if small > 0.002 else ""
    return is_fine, f"{small:6.3f} s, then {large:6.3f} s{ratio}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", default=[""], help='cases whose "target: shape" holds one of these'
    )
    parser.add_argument("--random", type=int, default=20, help="how many random shapes join the named ones")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=30, help="the cap on one run's CPU time")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.random)
    chosen = [case for case in cases(seeds) if any(text in ": ".join(case) for text in arguments.only)]
    failed = 0
    with Workers(partial(_load, {target for target, _ in chosen}), 1) as workers:
        for target, name in chosen:
            is_fine, verdict = _verdict(workers, target, name, seeds, arguments.seconds)
            failed += not is_fine
            print(f"{'ok' if is_fine else 'FAIL':5}{f'{target}: {name}':58}{verdict}", flush=True)
    print(f"{failed} of {len(chosen)} cases failed")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
