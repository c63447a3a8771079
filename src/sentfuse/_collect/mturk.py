"""Rows of Mechanical Turk's batch results files."""

import re
from collections.abc import Iterator

from sentfuse._collect.cleaning import clean_id
from sentfuse._collect.submissions import Submission
from sentfuse._formats.json_values import parse_json
from sentfuse._formats.records import Record, column_key

KNOWN_FIELDS = ("HITId", "AssignmentId", "WorkerId", "AssignmentStatus")
_PREFIXED = re.compile(r"\s*(input|answer)[\W_]+(.+)", re.IGNORECASE)
_LEFT_EMPTY = "{}"


def is_mturk(record: Record) -> bool:
    return bool(_section(record, "answer")) and bool(_section(record, "input"))


def read_mturk(record: Record) -> Iterator[Submission]:
    def text(name: str) -> str:
        return clean_id(record.get(name))

    yield Submission(
        source="mturk",
        inputs=_section(record, "input"),
        answers=_answers(record),
        worker=text("WorkerId"),
        origin=text("AssignmentId"),
        batch_id=text("HITId"),
        title=text("Title"),
        # A requester rejects work by writing a reason in the last column and uploading the file.
        rejected=text("AssignmentStatus").casefold() == "rejected" or bool(text("Reject")),
    )


def _section(record: Record, prefix: str) -> dict[str, str]:
    matches = ((_PREFIXED.fullmatch(name), value) for name, value in record.fields.items())
    return {
        match[2]: "" if value is None else str(value)
        for match, value in matches
        if match and match[1].lower() == prefix
    }


def _answers(record: Record) -> dict[str, str]:
    answers = {}
    for name, value in _section(record, "answer").items():
        if column_key(name) != "taskanswers":
            answers[name] = "" if value.strip() == _LEFT_EMPTY else value
        elif value.strip():
            # Tasks built with <crowd-form> put all their fields in one cell of JSON.
            forms = parse_json(value)
            if not (isinstance(forms, list) and all(isinstance(form, dict) for form in forms)):
                raise ValueError("'Answer.taskAnswers' must hold a JSON list of objects")
            answers |= {key: text for form in forms for key, text in form.items() if isinstance(text, str)}
    return answers
