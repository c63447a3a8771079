"""How a report looks in a terminal and as a page."""

import math
from collections.abc import Callable
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.console import Group, RenderableType
from rich.text import Text

from sentfuse._collect.case_files import refuse_replacing_study
from sentfuse._collect.judging import DIFFICULTIES, ERRORS
from sentfuse._collect.report import Accuracy, Report, TaskReport
from sentfuse._collect.tables import Table
from sentfuse._formats.atomic import atomic_write
from sentfuse._render.html import asset
from sentfuse._results.fusion import MODES

_NONE = "–"
_BAR_CELLS = 40
_BARS = {"intersection": ("█", "cyan"), "union": ("▒", "yellow")}
_AGREEMENTS = {"correct": "Correct or not", "verdict": "Exact verdict", "difficulty": "Difficulty"}


def summary(report: Report) -> str:
    text = f"Judged cases: {report.judged} of {report.cases}. Representatives by the {report.method} method."
    late = f" Later responses, left out until they are judged: {report.late_responses}."
    return text + late if report.late_responses else text


def chart_title(report: Report) -> str:
    sizes = report.responses_per_case
    share = f"x of {sizes[0]}" if len(sizes) == 1 else "x"
    return f"Figure 3. Cases in which {share} responses were correct"


def tables(report: Report) -> list[Table]:
    """The paper's two tables first."""

    def row(label: str, cell: Callable[[TaskReport], object]) -> list[object]:
        return [label, *(cell(report.tasks[mode]) for mode in MODES)]

    def errors(key: str) -> list[object]:
        return row(ERRORS[key], lambda task: task.errors[key])

    def level(name: str) -> list[list[object]]:
        return [
            row(f"{name.capitalize()}: all", lambda task: _share(task.by_difficulty[name].responses)),
            row(
                f"{name.capitalize()}: representatives",
                lambda task: _share(task.by_difficulty[name].representatives),
            ),
        ]

    modes = [mode.capitalize() for mode in MODES]
    accuracy = [
        row("All", lambda task: _share(task.accuracy.responses)),
        row("Representatives", lambda task: _share(task.accuracy.representatives)),
        row("p", lambda task: _p_value(task.p_value)),
    ]
    on_task = [
        row("All", lambda task: _share(task.without_wrong_task.responses)),
        row("Representatives", lambda task: _share(task.without_wrong_task.representatives)),
    ]
    agreement = [
        [_AGREEMENTS[key], found.comparisons, _decimal(found.observed), _decimal(found.kappa)]
        for key, found in report.agreement.items()
    ]
    return [
        Table(
            "Table 1. Accuracy",
            ["Responses", *modes],
            accuracy,
            "p is the chance that a random response from each case does as well as the representatives.",
        ),
        Table(
            "Table 2. Errors",
            ["Error", *modes],
            [errors(key) for key in ERRORS],
            "Union/Intersection is an answer to the other task. S1/S2 is a copy of sentence 1 or sentence 2.",
        ),
        Table("Accuracy by difficulty", ["Cases", *modes], [r for name in DIFFICULTIES for r in level(name)]),
        Table("Accuracy without wrong-task errors", ["Responses", *modes], on_task),
        Table(
            "Agreement between judges",
            ["On", "Compared", "Agreed", "Kappa"],
            agreement,
            "" if report.agreement["correct"].comparisons else "No two judges have seen the same case.",
        ),
    ]


def _share(found: Accuracy) -> str:
    return f"{found.accuracy:.2f} ({found.correct}/{found.total})" if found.total else _NONE


def _decimal(value: float | None) -> str:
    return _NONE if value is None else f"{value:.2f}"


def _p_value(value: float | None) -> str:
    return _NONE if value is None else "< 0.001" if value < 0.001 else f"{value:.3f}"


def _tallest(report: Report) -> int:
    return max(1, *(count for task in report.tasks.values() for count in task.cases_by_correct))


def for_terminal(report: Report) -> RenderableType:
    chart = Text(chart_title(report) + "\n", style="none")
    chart.stylize("bold")
    for correct in range(len(report.tasks["union"].cases_by_correct)):
        for mode in MODES:
            count = report.tasks[mode].cases_by_correct[correct]
            block, colour = _BARS[mode]
            chart.append(f"{correct if mode == MODES[0] else '':>3}  {mode:<12}  ")
            chart.append(block * math.ceil(_BAR_CELLS * count / _tallest(report)), style=colour)
            chart.append(f" {count}\n")
    first, second, *others = tables(report)
    return Group(Text(summary(report) + "\n"), first, second, chart, *others)


def page_values(report: Report) -> dict[str, object]:
    """What the template "report_body.html" needs."""
    tallest = _tallest(report)
    step = next(step for power in range(12) for n in (1, 2, 5) if (step := n * 10**power) * 5 >= tallest)
    return {
        "report": report,
        "summary": summary(report),
        "tables": tables(report),
        "chart_title": chart_title(report),
        "ticks": list(range(0, tallest + step, step)),
    }


def write_page(report: Report, output: Path) -> None:
    """One file that loads nothing."""
    refuse_replacing_study(output)
    page = templates().get_template("report.html").render(page_values(report), base_style=asset("result.css"))
    with atomic_write(output) as stream:
        stream.write(page)


@cache
def templates() -> Environment:
    return Environment(
        loader=PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
