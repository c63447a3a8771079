"""Tasks and a labelling config for Label Studio, and its results in JSON, JSON-MIN, CSV and TSV."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from sentfuse._collect.cases import Case
from sentfuse._collect.cleaning import clean_id
from sentfuse._collect.instructions import EXAMPLE, INSTRUCTIONS
from sentfuse._collect.submissions import Submission
from sentfuse._formats.instances import FORMAT_VERSION
from sentfuse._formats.json_values import parse_json
from sentfuse._formats.records import Record, column_key

KNOWN_FIELDS = ("annotations", "annotator", "annotation_id", "fusion")
_SOURCE = "label-studio"
_ANSWER = "fusion"

_CONFIG = """\
<View>
  <Header value="$question"/>
  <Text name="rules" value="$rules"/>
  <View style="margin: 1em 0; padding: 0.5em 1em; border-left: 4px solid #1d56b8; font-size: 1.15em">
{sentences}
  </View>
  <TextArea name="{answer}" toName="sentence1" rows="3" required="true" maxSubmissions="1" editable="true"
            placeholder="Your sentence"/>
  <Header value="Example" size="5"/>
  <Text name="example" value="$example"/>
</View>
"""


def config(cases: Sequence[Case]) -> str:
    tags = (f'    <Text name="{name}" value="${name}"/>' for name in _sentence_fields(cases))
    return _CONFIG.format(sentences="\n".join(tags), answer=_ANSWER)


def tasks(cases: Sequence[Case]) -> list[dict[str, Any]]:
    """One project takes both kinds of task, because each task carries its own instructions."""
    fields = _sentence_fields(cases)
    return [{"data": _task_data(case, fields)} for case in cases]


def _sentence_fields(cases: Sequence[Case]) -> list[str]:
    return [f"sentence{number}" for number in range(1, max(len(case.sentences) for case in cases) + 1)]


def _task_data(case: Case, fields: Sequence[str]) -> dict[str, Any]:
    assert case.mode
    told = INSTRUCTIONS[case.mode]
    example = [
        *(f"{number}. {sentence}" for number, sentence in enumerate(EXAMPLE, 1)),
        f"Right: {told.answer}",
        f"Wrong: {told.mistake} ({told.why_not})",
    ]
    return {
        "pair": str(case.meta["pair"]),
        "mode": case.mode,
        **dict.fromkeys(fields, ""),
        **dict(zip(fields, case.sentences, strict=False)),
        "question": told.question,
        "rules": "\n".join(told.rules),
        "example": "\n".join(example),
        "format_version": FORMAT_VERSION,
    }


def is_label_studio(record: Record) -> bool:
    return isinstance(record.get("data"), dict) or any(
        column_key(name) in ("annotator", "annotationid") or name == "question" for name in record.fields
    )


def read_label_studio(record: Record, answer_column: str | None) -> Iterator[Submission]:
    data = record.get("data")
    if not isinstance(data, dict):
        yield _flat(record, answer_column or _ANSWER)
        return
    annotations = _objects(record.get("annotations"), "annotations")
    if not annotations:
        yield Submission(source=_SOURCE, inputs=_strings(data))
    for annotation in annotations:
        written = [item for item in _objects(annotation.get("result"), "result") if _is_text_area(item)]
        yield Submission(
            source=_SOURCE,
            inputs=_strings(data),
            answers={str(item.get("from_name")): _text(item.get("value")) for item in written},
            worker=_worker(annotation.get("completed_by")),
            origin=clean_id(annotation.get("id")),
            rejected=annotation.get("was_cancelled") is True or annotation.get("last_action") == "rejected",
            edited=_moment(annotation.get("updated_at")),
        )


def _flat(record: Record, answer_column: str) -> Submission:
    """JSON-MIN and CSV hold one annotation a record, with the task's fields beside it."""
    answer, origin = record.get(answer_column), clean_id(record.get("annotation_id"))
    if answer is None and origin and record.get("question") is None:
        raise ValueError(f"no field is named {answer_column!r}. Name the answer's with --answer-column")
    # Label Studio's own task number would pass for the pair's id.
    left_out = {column_key(answer_column), "id"}
    return Submission(
        source=_SOURCE,
        inputs=_strings({name: v for name, v in record.fields.items() if column_key(name) not in left_out}),
        answers={answer_column: _text(answer)},
        worker=_worker(record.get("annotator")),
        origin=origin,
        edited=_moment(record.get("updated_at")),
    )


def _is_text_area(item: Mapping[str, Any]) -> bool:
    return str(item.get("type")).lower() == "textarea"


def _objects(value: Any, name: str) -> list[dict[str, Any]]:
    if not (isinstance(value or [], list) and all(isinstance(item, dict) for item in value or [])):
        raise ValueError(f"{name!r} must be a list of objects")
    return list(value or [])


def _strings(fields: Mapping[str, Any]) -> dict[str, str]:
    return {name: value for name, value in fields.items() if isinstance(value, str)}


def _text(value: Any) -> str:
    """A text area holds a list, with an entry for each time that its writer pressed Enter."""
    if isinstance(value, str) and value.lstrip().startswith(('{"text"', '["')):
        with suppress(ValueError):
            value = parse_json(value)
    if isinstance(value, dict):
        value = value.get("text")
    if isinstance(value, list):
        return " ".join(map(_text, value))
    return "" if value is None else str(value)


def _moment(value: Any) -> float | None:
    """None for a time that a spreadsheet has rewritten, since its order of day and month is unknown."""
    try:
        moment = datetime.fromisoformat(str(value))
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def may_be_one_person(first: str, second: str) -> bool:
    """One format names a person by number, and another by e-mail address or not at all."""
    numbered = [name.startswith(f"{_SOURCE}-") for name in (first, second)]
    return first == second or not first or not second or numbered[0] != numbered[1]


def _worker(user: Any) -> str:
    name = clean_id((user.get("email") or user.get("id")) if isinstance(user, dict) else user)
    return f"{_SOURCE}-{name}" if name.isdecimal() else name
