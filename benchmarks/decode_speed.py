"""The search against the ILP, on the paper model's problems.

    python -m benchmarks.decode_speed DATA [--set pyramid-test] [--every 1]

Times are CPU seconds. Each problem is solved once by each decoder in turn, from Python arrays to paths.
"""

import argparse
import math
import time
from pathlib import Path
from statistics import median

from rich.progress import track

from sentfuse._decode.problem import Problem, Solution
from sentfuse._decode.solve import solve
from sentfuse._formats.instances import load_instances
from sentfuse._fusion.loading import load_strategy
from sentfuse._models.options import DECODERS, Decoder
from sentfuse._models.paper.strategy import PaperStrategy
from sentfuse._text.analysis import analyse_groups


def _timed(problem: Problem, decoder: Decoder) -> tuple[Solution, float]:
    started = time.process_time()
    solution = solve(problem, decoder)
    return solution, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds fusion/")
    parser.add_argument("--set", default="pyramid-test")
    parser.add_argument("--every", type=int, default=1, help="take every Nth instance, for a quick run")
    arguments = parser.parse_args()
    instances = load_instances(arguments.data / "fusion" / f"{arguments.set}.jsonl")[:: arguments.every]
    strategy = load_strategy("paper", "search")
    assert isinstance(strategy, PaperStrategy)
    groups = analyse_groups([instance.sentences for instance in instances], entities=False)
    problems = [strategy.problem(group) for group in groups]
    for decoder in DECODERS:
        solve(problems[0], decoder)

    equal = proven = 0
    searching, programming = [], []
    for problem in track(problems, "Solving", auto_refresh=False, transient=True):
        reference, seconds = _timed(problem, "ilp")
        programming.append(seconds)
        solution, seconds = _timed(problem, "search")
        searching.append(seconds)
        nodes = solution.paths[0].nodes
        equal += problem.allows(nodes) and math.isclose(problem.score(nodes), reference.bound, abs_tol=1e-6)
        proven += solution.optimal

    sizes = [problem.size for problem in problems]
    print(f"{len(problems)} problems, of {median(sizes):.0f} nodes at the median and {max(sizes)} at most")
    print(f"objective equal to the ILP's: {equal}; proven: {proven}")
    for name, summary in (("median", median), ("total", math.fsum), ("slowest", max)):
        ours, theirs = 1000 * summary(searching), 1000 * summary(programming)
        print(f"{name}: {ours:,.2f} ms against {theirs:,.0f} ms, {theirs / ours:,.0f} times faster")


if __name__ == "__main__":
    main()
