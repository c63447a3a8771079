"""Writing a study out: as a corpus, as all its responses, or as tasks for Label Studio."""

import csv
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import Any

from sentfuse._collect import label_studio
from sentfuse._collect.case_files import refuse_replacing_study
from sentfuse._collect.cases import Case, Response, answered_cases, load_cases
from sentfuse._collect.judging import CORRECT, settled, settled_verdict
from sentfuse._collect.selection import Method, select
from sentfuse._collect.study import Study
from sentfuse._formats.atomic import atomic_write, is_stream
from sentfuse._formats.cells import safe_cell
from sentfuse._formats.instances import FORMAT_VERSION, write_instances
from sentfuse._formats.json_values import to_json
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance

_OTHER_TABLES = (".tsv", ".xlsx", ".xls")
_PARTS = 5


def export_corpus(study: Study, output: Path, method: Method, dev: Path | None = None) -> list[str]:
    """An instance for each case. Judges overrule the selection: their verdicts narrow its choice."""
    answered = _answered(study, output)
    cases = [replace(case, responses=kept) for case in answered if (kept := _eligible(case.responses))]
    if not cases:
        raise InputError(f"{study.path}: every response was judged wrong, so there is no corpus")
    rows = list(zip(cases, select(cases, method), strict=True))
    parts = {output: rows}
    if dev:
        _check_output(dev)
        if dev.resolve() == output.resolve():
            raise InputError(f"{dev}: --dev must name another file than --output")
        held_out = _held_out(cases)
        parts[output] = [row for row in rows if row[0].number not in held_out]
        parts[dev] = [row for row in rows if row[0].number in held_out]
    for path, part in parts.items():
        if _is_csv(path):
            _write_csv(path, part, "reference")
        else:
            write_instances(path, starmap(_instance, part))
    wanted = study.settings.responses
    notes = {
        "Cases left out, because every response was judged wrong": len(answered) - len(cases),
        f"Cases with fewer than {wanted} responses": sum(case.workers < wanted for case in answered),
        "Instances whose reference has a warning": sum(bool(chosen.flags) for _, chosen in rows),
    }
    written = [f"Instances written to {path}: {len(part)}" for path, part in parts.items()]
    return written + [f"{label}: {count}" for label, count in notes.items() if count]


def _held_out(cases: Sequence[Case]) -> set[int]:
    """The cases of a fifth of the clusters, or of the pairs if clusters are few or unknown."""
    groups = [str(case.meta.get("cluster") or case.meta["pair"]) for case in cases]
    if len(set(groups)) < _PARTS:
        groups = [str(case.meta["pair"]) for case in cases]
    distinct = sorted(set(groups))
    if len(distinct) < 2:
        raise InputError("--dev needs responses to at least two pairs")
    chosen = set(random.Random(0).sample(distinct, max(1, len(distinct) // _PARTS)))
    return {case.number for case, group in zip(cases, groups, strict=True) if group in chosen}


def export_responses(study: Study, output: Path) -> str:
    """A case a line, as `select` reads them, or a response a row in CSV."""
    cases = _answered(study, output)
    if _is_csv(output):
        _write_csv(output, [(case, response) for case in cases for response in case.responses], "text")
    else:
        with atomic_write(output) as stream:
            stream.writelines(to_json(_case_fields(case)) + "\n" for case in cases)
    return f"Responses written to {output}: {sum(len(case.responses) for case in cases)}"


def export_label_studio(study: Study, output: Path) -> str:
    """The tasks go to `output`, and the labelling config beside it."""
    if is_stream(output) or output.suffix.lower() != ".json":
        raise InputError(f"{output}: Label Studio takes its tasks from a file whose name ends in .json")
    config = output.with_suffix(".xml")
    for path in (output, config):
        refuse_replacing_study(path)
    if not (cases := load_cases(study)):
        raise InputError(
            f"{study.path}: no pair is accepted yet. Review them on the owner's page, "
            "or create the study with --accept-all"
        )
    with atomic_write(output) as tasks, atomic_write(config) as labelling:
        tasks.write("[\n" + ",\n".join(map(to_json, label_studio.tasks(cases))) + "\n]\n")
        labelling.write(label_studio.config(cases))
    return f"Tasks written to {output}: {len(cases)}. Their labelling config is {config}"


def _check_output(output: Path) -> None:
    refuse_replacing_study(output)
    if output.suffix.lower() in _OTHER_TABLES:
        raise InputError(f"{output}: name a .jsonl or a .csv file")


def _answered(study: Study, output: Path) -> list[Case]:
    _check_output(output)
    if not (cases := answered_cases(study)):
        raise InputError(f"{study.path}: there are no responses yet")
    return cases


def _eligible(responses: Sequence[Response]) -> tuple[Response, ...]:
    correct = tuple(response for response in responses if settled_verdict(response.verdicts) == CORRECT)
    return correct or tuple(response for response in responses if not response.verdicts)


def _instance(case: Case, chosen: Response) -> Instance:
    # A corpus gets published, so it names no workers.
    meta = {**case.meta, "flags": list(chosen.flags)}
    return Instance(
        id=case.id, sentences=case.sentences, mode=case.mode, references=(chosen.text,), meta=meta
    )


def _case_fields(case: Case) -> dict[str, Any]:
    responses = [
        {"worker": item.worker, "text": item.text, "flags": item.flags, "verdicts": item.verdicts}
        for item in case.responses
    ]
    return {
        "id": case.id,
        "mode": case.mode,
        "sentences": case.sentences,
        "responses": responses,
        "difficulty": settled(case.ratings),
        "format_version": FORMAT_VERSION,
    }


def _is_csv(output: Path) -> bool:
    return output.suffix.lower() == ".csv"


def _write_csv(output: Path, rows: Sequence[tuple[Case, Response]], text_column: str) -> None:
    width = max(len(case.sentences) for case, _ in rows)
    columns = ["id", "mode", *(f"sentence{number + 1}" for number in range(width)), text_column, "flags"]
    if text_column == "text":
        columns += ["worker", "source", "verdict", "difficulty"]
    with atomic_write(output) as stream:
        stream.write("\ufeff")  # Without it, Excel misreads accents.
        writer = csv.writer(stream)
        writer.writerow(columns)
        for case, response in rows:
            sentences = [*case.sentences, *[""] * (width - len(case.sentences))]
            cells = [case.id, case.mode, *sentences, response.text, " ".join(response.flags)]
            cells += [
                response.worker,
                response.source,
                settled_verdict(response.verdicts),
                settled(case.ratings),
            ]
            writer.writerow([safe_cell(str(cell or "")) for cell in cells[: len(columns)]])
