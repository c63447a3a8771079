"""Measuring whole commands, each in a new process with one numerical thread. Needs a POSIX system."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sentfuse._text.spacy_model import locate
from sentfuse._workers import one_thread_each

Command = Sequence[object]

_PARSE = """
import json, sys, spacy
nlp = spacy.load(sys.argv[1])
for path in sys.argv[2:]:
    for _ in nlp.pipe(text for line in open(path, "rb") for text in json.loads(line)["sentences"]):
        pass
"""
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    peak_megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:8.2f} s wall {self.cpu:8.2f} s CPU {self.peak_megabytes:6.0f} MB"


def sentfuse(*arguments: object) -> Command:
    return [sys.executable, "-m", "sentfuse", *arguments]


def only_spacy(*files: object) -> Command:
    """Load spaCy's full pipeline, and parse the sentences of these JSON Lines files."""
    return [sys.executable, "-c", _PARSE, locate(), *files]


def measure(*commands: Command) -> Usage:
    """Run the commands side by side."""
    started = time.perf_counter()
    with one_thread_each():
        processes = [
            subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            for command in commands
        ]
    cpu = peak = 0.0
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        cpu += usage.ru_utime + usage.ru_stime
        peak = max(peak, usage.ru_maxrss * _MAXRSS_UNIT / 1e6)
    for process in processes:
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
    return Usage(time.perf_counter() - started, cpu, peak)


def compare(sides: Mapping[str, Sequence[Command]], rounds: int) -> list[Usage]:
    """Each side's medians, printed too. The sides take turns, so that a busy spell touches them all."""
    turns = [[measure(*commands) for commands in sides.values()] for _ in range(rounds)]
    medians = []
    for name, usages in zip(sides, zip(*turns, strict=True), strict=True):
        columns = zip(*((usage.wall, usage.cpu, usage.peak_megabytes) for usage in usages), strict=True)
        medians.append(Usage(*map(statistics.median, columns)))
        print(f"{name:24}{medians[-1]}")
    return medians


def print_ratio(name: str, usage: Usage, base: Usage) -> None:
    print(f"{name}: {usage.wall / base.wall:.2f} times by the clock, {usage.cpu / base.cpu:.2f} in CPU time")
