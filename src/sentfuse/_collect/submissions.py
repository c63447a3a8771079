"""A piece of work from another platform, and which of its fields are the sentences, task and answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sentfuse._collect.cleaning import one_line
from sentfuse._formats.records import column_key
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import MODES, Mode

# The first kind of name that a file has is taken. Beside "sentence1", a field "source1" is no sentence.
_SENTENCE_FIELDS = [
    r"(.*sentence|sent)(\d+|[ab]|one|two)",
    r"(first|second)(sentence|sent|text)",
    r"(text|s|input)(\d+|[ab])",
    r".*sentence",
    r"sent|text|source\d*",
]
_REMARK_FIELD = re.compile(r"comment|feedback|remark|consent|submit|confiden|difficult")
_TASK_FIELDS = ("mode", "task", "tasktype", "type", "fusiontype")
_ID_FIELDS = ("pair", "pairid", "id")


@dataclass(frozen=True, slots=True, kw_only=True)
class Submission:
    """`origin` is the platform's id for it, and `title` whatever describes its task.

    `edited` is when it was last changed, in seconds since 1970.
    """

    source: str
    inputs: Mapping[str, str]
    answers: Mapping[str, str] = field(default_factory=dict)
    worker: str = ""
    origin: str = ""
    batch_id: str = ""
    title: str = ""
    rejected: bool = False
    edited: float | None = None


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user named, where a guess would be unsafe."""

    mode: Mode | None = None
    sentence_columns: Sequence[str] = ()
    answer_column: str | None = None


def sentences_of(submission: Submission, choices: Choices) -> tuple[str, ...]:
    inputs = submission.inputs
    names = [_named(inputs, name, "input") for name in choices.sentence_columns] or _sentence_fields(inputs)
    if not names:
        raise InputError(
            f"it is not clear which fields hold the sentences (found: {_listed(inputs)}). "
            "Name each with --sentence-column"
        )
    return tuple(sentence for name in names if (sentence := one_line(inputs[name])))


def answers_of(submission: Submission, choices: Choices) -> Iterator[tuple[Mode | None, str]]:
    """Each answer with its task, if that is known. One form may ask for both a union and an intersection."""
    answers = submission.answers
    if choices.answer_column and answers:
        names = [_named(answers, choices.answer_column, "answer")]
    else:
        names = [name for name in answers if not _REMARK_FIELD.search(column_key(name))]
        names = [name for name in names if _mode_in(name) or column_key(name) == "fusion"] or names
    if len({_mode_in(name) for name in names}) < len(names):
        raise InputError(
            f"it is not clear which field holds the answer (found: {_listed(answers)}). "
            "Name it with --answer-column"
        )
    inputs = submission.inputs.items()
    stated = " ".join(value for name, value in inputs if column_key(name) in _TASK_FIELDS)
    mode = _mode_in(stated) or choices.mode or _mode_in(submission.title)
    for name in names:
        yield _mode_in(name) or mode, answers[name]


def pair_id_of(submission: Submission) -> str:
    inputs = {column_key(name): one_line(value) for name, value in submission.inputs.items()}
    return next((inputs[key] for key in _ID_FIELDS if inputs.get(key)), submission.batch_id or "imported")


def _sentence_fields(inputs: Mapping[str, str]) -> list[str]:
    for pattern in _SENTENCE_FIELDS:
        if names := [name for name in inputs if re.fullmatch(pattern, column_key(name))]:
            return sorted(names, key=lambda name: (len(column_key(name)), column_key(name)))
    return []


def _mode_in(text: str) -> Mode | None:
    found = [mode for mode in MODES if mode in text.casefold()]
    return found[0] if len(found) == 1 else None


def _named(fields: Mapping[str, str], wanted: str, prefix: str) -> str:
    for name in fields:
        if column_key(wanted) in (column_key(name), prefix + column_key(name)):
            return name
    raise InputError(f"no field is named {wanted!r} (found: {_listed(fields)})")


def _listed(fields: Mapping[str, str]) -> str:
    return ", ".join(map(repr, fields)) or "none"
