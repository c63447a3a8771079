"""Reading files of responses, and writing their representatives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sentfuse._collect.cases import Case, Response, answered_cases
from sentfuse._collect.checks import check_answer
from sentfuse._collect.cleaning import MAX_ANSWER_CHARACTERS
from sentfuse._collect.selection import Method, select
from sentfuse._collect.study import Study, is_database
from sentfuse._formats.atomic import atomic_write, refuse_overwriting
from sentfuse._formats.files import display_name
from sentfuse._formats.instance_fields import identifier
from sentfuse._formats.instances import FORMAT_VERSION
from sentfuse._formats.json_values import to_json
from sentfuse._formats.records import BadRecord, Record, default_id, read_records
from sentfuse._models.checks import check_group
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import MODES, Mode

MAX_RESPONSES = 500


@dataclass(frozen=True, slots=True)
class Selected:
    cases: int
    errors: list[str]
    without_mode: int


def select_file(source: Path, output: Path, method: Method, mode: Mode | None) -> Selected:
    """Write a line for each record of a file, or for each answered case of a study."""
    refuse_overwriting(output, [source])
    refuse_replacing_study(output)
    items: list[Case | BadRecord]
    if is_database(source):
        with Study(source) as study:
            items = [*answered_cases(study)]
    else:
        items = list(read_cases(source))
    cases = [item for item in items if isinstance(item, Case)]
    if not cases:
        cause = items[0].message if items and isinstance(items[0], BadRecord) else "there are no responses"
        raise InputError(f"{display_name(source)}: {cause}")
    without_mode = 0 if mode else sum(len(case.sentences) > 1 and not case.mode for case in cases)
    cases = [replace(case, mode=case.mode or mode) for case in cases]
    if method == "default" and not is_database(source):
        cases = [_checked(case) for case in cases]
    lines = map(_line, cases, select(cases, method))
    with atomic_write(output) as stream:
        for item in items:
            line = next(lines) if isinstance(item, Case) else {"id": item.id, "error": item.message}
            stream.write(to_json(line) + "\n")
    errors = [item.message for item in items if isinstance(item, BadRecord)]
    return Selected(len(cases), errors, without_mode if method == "default" else 0)


def refuse_replacing_study(output: Path) -> None:
    if is_database(output):
        raise InputError(f"{output}: this is a database, which is never overwritten. Name another output")


def read_cases(path: Path) -> Iterator[Case | BadRecord]:
    for position, record in enumerate(read_records(path, known=["id", "responses"]), 1):
        id = record.id if isinstance(record, BadRecord) else identifier(record.get("id"))
        id = default_id(position) if id is None else id
        if isinstance(record, BadRecord):
            yield replace(record, id=id)
            continue
        try:
            yield _case(record, id)
        except ValueError as error:
            yield record.rejected(str(error), id)


def _case(record: Record, id: Any) -> Case:
    version = record.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise ValueError(f"the record has format version {version}, which needs a newer sentfuse")
    listed = record.get("responses")
    if not isinstance(listed, list):
        raise ValueError("a record needs 'responses', a JSON list of strings or of {worker, text} objects")
    if len(listed) > MAX_RESPONSES:
        raise ValueError(f"there are {len(listed):,} responses, past the limit of {MAX_RESPONSES}")
    responses = [_response(record, item, position) for position, item in enumerate(listed, 1)]
    if not (written := tuple(response for response in responses if response.text.strip())):
        raise ValueError("'responses' holds no text")
    sentences = record.get("sentences") or []
    if not isinstance(sentences, list):
        raise ValueError("'sentences' must be a list of strings")
    if sentences:
        check_group(sentences)
    kept = tuple(sentence for sentence in sentences if sentence.strip())
    return Case(id=id, responses=written, sentences=kept, mode=parse_mode(record.get("mode")))


def _response(record: Record, item: Any, position: int) -> Response:
    fields = replace(record, fields=item if isinstance(item, dict) else {"text": item})
    text = fields.get("text", ...)
    if not isinstance(text, str | None):
        raise ValueError(f"response {position} must be a string, or an object whose 'text' is one")
    if len(text or "") > MAX_ANSWER_CHARACTERS:
        raise ValueError(f"response {position} is past the limit of {MAX_ANSWER_CHARACTERS:,} characters")
    worker = identifier(fields.get("worker"))
    if isinstance(worker, list | dict):
        raise ValueError(f"the 'worker' of response {position} must be a string or a number")
    return Response(text=text or "", worker=None if worker is None else str(worker))


def parse_mode(value: Any) -> Mode | None:
    name = "" if value is None else str(value).strip().lower()
    if name and name not in MODES:
        raise ValueError(f"the mode must be 'intersection' or 'union', not {value!r:.60}")
    return next((mode for mode in MODES if mode == name), None)


def _checked(case: Case) -> Case:
    def flags(response: Response) -> tuple[str, ...]:
        notes = check_answer(case.sentences, case.mode or "intersection", response.text)
        return tuple(note.code for note in notes)

    if not case.sentences:
        return case
    return replace(case, responses=tuple(replace(item, flags=flags(item)) for item in case.responses))


def _line(case: Case, chosen: Response) -> dict[str, Any]:
    """With sentences, the line is also an instance that `train` and `evaluate` read."""
    line: dict[str, Any] = {"id": case.id, "text": chosen.text, "worker": chosen.worker}
    if case.mode:
        line["mode"] = case.mode
    if case.sentences:
        line |= {"sentences": list(case.sentences), "references": [chosen.text]}
    return line | {"format_version": FORMAT_VERSION}
