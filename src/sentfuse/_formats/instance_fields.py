"""From the fields of one record, or of one group's rows, to an instance.

Each function raises ValueError, with a message for the user.
"""

import ast
import io
import tokenize
import warnings
from collections.abc import Sequence
from typing import Any

from sentfuse._formats.columns import Layout, is_plural
from sentfuse._formats.json_records import json_kind
from sentfuse._formats.json_values import parse_json
from sentfuse._formats.record import Record
from sentfuse._results.fusion import MODES, Mode
from sentfuse._results.instance import Instance


def identifier(value: Any) -> Any:
    """An id or a group's name, or None if it is blank."""
    return (value.strip() or None) if isinstance(value, str) else value


def instance_from_record(record: Record, layout: Layout, id: Any) -> Instance:
    used = {*layout.sentences, *layout.references, layout.id, layout.mode}
    return Instance(
        id=id,
        sentences=_sentences([record], layout, lists_only=True),
        mode=_mode([record], layout),
        references=tuple(_references(record, layout)),
        meta=_meta({name: value for name, value in record.fields.items() if name not in used}),
    )


def instance_from_rows(rows: Sequence[Record], layout: Layout, id: Any) -> Instance:
    """A field that differs between the rows becomes a list, with one value for each row."""
    used = {*layout.sentences, *layout.references, layout.group, layout.mode}
    other = {}
    for name in dict.fromkeys(name for row in rows for name in row.fields if name not in used):
        values = [row.fields.get(name) for row in rows]
        other[name] = values[0] if all(value == values[0] for value in values) else values
    return Instance(
        id=id,
        sentences=_sentences(rows, layout, lists_only=False),
        mode=_mode(rows, layout),
        references=tuple(dict.fromkeys(text for row in rows for text in _references(row, layout))),
        meta=_meta(other),
    )


def holds_list(record: Record, name: str) -> bool:
    value = record.fields[name]
    return isinstance(_listed_in_cell(value) if record.from_table else value, list)


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _sentences(rows: Sequence[Record], layout: Layout, *, lists_only: bool) -> tuple[str, ...]:
    sentences = [text for row in rows for name in layout.sentences for text in _texts(row, name, lists_only)]
    if not any(sentence.strip() for sentence in sentences):
        names = ", ".join(map(repr, layout.sentences))
        raise ValueError(f"{names} {'is' if len(layout.sentences) == 1 else 'are'} empty")
    return tuple(sentences)


def _references(record: Record, layout: Layout) -> list[str]:
    return [text for name in layout.references for text in _texts(record, name, lists_only=False)]


def _texts(record: Record, name: str, lists_only: bool) -> list[str]:
    value = record.fields.get(name)
    if _is_blank(value):
        return []
    if record.from_table:
        assert isinstance(value, str)
        value = _listed_in_cell(value) or value
        if isinstance(value, str) and is_plural(name) and "\n" in value.strip():
            value = [line for line in value.split("\n") if line.strip()]
    if isinstance(value, list):
        for position, item in enumerate(value, 1):
            if not isinstance(item, str):
                raise ValueError(f"item {position} of {name!r} must be text, not {json_kind(item)}")
        return value
    if is_plural(name) and (lists_only or not isinstance(value, str)):
        if record.from_table:
            raise ValueError(f"{name!r} must hold a JSON list, or one sentence a line")
        raise ValueError(f"{name!r} must be a list of strings, not {json_kind(value)}")
    if not isinstance(value, str):
        raise ValueError(f"{name!r} must be text, not {json_kind(value)}")
    return [value]


def _listed_in_cell(cell: str) -> list[str] | None:
    """The strings of a cell that holds a JSON list, or a Python one as data frames write it."""
    text = cell.strip()
    if not (text.startswith("[") and text.endswith("]")):
        return None
    for parse in (parse_json, _parse_python):
        try:
            value = parse(text)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            continue
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return value or [""]
    return None


def _parse_python(text: str) -> Any:
    # NumPy prints its arrays without commas, and Python would join such strings into one.
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(text).readline))
    except tokenize.TokenError:
        return None
    marks = {token.string for token in tokens if token.type != tokenize.STRING and token.string.strip()}
    with warnings.catch_warnings(action="ignore"):
        strings = [ast.literal_eval(token.string) for token in tokens if token.type == tokenize.STRING]
    return strings if marks <= {"[", "]", ","} else None


def _mode(rows: Sequence[Record], layout: Layout) -> Mode | None:
    modes: set[Mode] = set()
    for value in (row.fields.get(layout.mode) for row in rows if layout.mode):
        if not _is_blank(value):
            matches = [mode for mode in MODES if mode == str(value).strip().lower()]
            if not matches:
                raise ValueError(f"{layout.mode!r} must be 'intersection' or 'union', not {value!r:.60}")
            modes.update(matches)
    if len(modes) > 1:
        raise ValueError(f"the group's rows differ in {layout.mode!r}")
    return modes.pop() if modes else None


def _meta(fields: dict[str, Any]) -> dict[str, Any]:
    """A record's own `meta` object joins its other fields, unless their names clash."""
    own = fields.get("meta")
    rest = {name: value for name, value in fields.items() if name != "meta"}
    return own | rest if isinstance(own, dict) and not own.keys() & rest.keys() else fields
