"""Reading another system's outputs, and matching them to the instances."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sentfuse._evaluation.systems import System
from sentfuse._formats.files import Source, StrPath, open_source
from sentfuse._formats.records import BadRecord, Record, file_kind, read_records
from sentfuse._formats.text import decode_bytes
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance

_TEXT_FIELDS = ("text", "prediction", "output")


def read_predictions(path: StrPath, instances: Sequence[Instance]) -> System:
    """Records match by `id`. Without ids, and in a plain file of one output a line, they match in order."""
    with open_source(path) as source:
        name = source.name
        plain = file_kind(source) == "text" and source.suffix not in (".csv", ".tsv")
        rows = _lines(source, len(instances)) if plain else _records(source)
    ids = [_key(id) for id, _ in rows]
    outputs = [output for _, output in rows]
    wanted = [_key(instance.id) for instance in instances]
    if any(ids) and ids != wanted:
        outputs = _by_id(name, ids, outputs, wanted)
    if len(outputs) != len(instances):
        raise InputError(f"{name} holds {len(outputs):,} outputs, but there are {len(instances):,} instances")
    return System(name, "predictions", outputs)


def _key(id: Any) -> str:
    return "" if id is None else str(id).strip()


def _lines(source: Source, expected: int) -> list[tuple[Any, str | None]]:
    text = decode_bytes(source.rewound().read(), source.name)
    lines = text.removesuffix("\n").split("\n") if text else []
    # A blank line is an empty output, unless the file has the right length only without such lines.
    worded = [line for line in lines if line.strip()]
    if len(worded) == expected:
        lines = worded
    while len(lines) > expected and not lines[-1].strip():
        lines.pop()
    return [(None, line) for line in lines]


def _records(source: Source) -> list[tuple[Any, str | None]]:
    rows = []
    for record in read_records(source, known=["id", *_TEXT_FIELDS]):
        if isinstance(record, BadRecord):
            raise InputError(f"{source.name}: {record.message}")
        rows.append((record.get("id"), _output(record, source.name)))
    return rows


def _output(record: Record, name: str) -> str | None:
    text = next((text for text in map(record.get, _TEXT_FIELDS) if isinstance(text, str)), None)
    if not text and record.get("error"):
        return None
    if text is None:
        raise InputError(f"{name}: {record.place}: there is no text in 'text', 'prediction' or 'output'")
    return text


def _by_id(name: str, ids: list[str], outputs: list[str | None], wanted: list[str]) -> list[str | None]:
    for keys, holder in ((ids, name), (wanted, "the data")):
        ((id, count),) = Counter(keys).most_common(1)
        if count > 1:
            raise InputError(f"{name} cannot be matched by id: {holder} has the id {id!r} {count} times")
    found = dict(zip(ids, outputs, strict=True))
    if missing := [id for id in wanted if id not in found]:
        raise InputError(
            f"{name} has no output for {len(missing):,} of the instances, such as {missing[0]!r}"
        )
    return [found[id] for id in wanted]
