"""Reading and writing groups of sentences."""

import unicodedata
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from sentfuse._formats.atomic import atomic_write
from sentfuse._formats.columns import GUESSED, Columns, Layout, find_layout, is_plural
from sentfuse._formats.files import Source, StrPath, open_source
from sentfuse._formats.grouping import gather
from sentfuse._formats.instance_fields import holds_list, identifier, instance_from_record, instance_from_rows
from sentfuse._formats.json_values import to_json
from sentfuse._formats.records import BadRecord, Record, column_key, default_id, read_records
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance

__all__ = ["BadRecord", "Columns", "load_instances", "read_instances", "read_placed", "write_instances"]

FORMAT_VERSION = 1
_RECORDS_SAMPLED = 1000

Placed = tuple[str, Instance] | BadRecord


def read_instances(path: StrPath | Source, columns: Columns = GUESSED) -> Iterator[Instance | BadRecord]:
    """Stream a file's instances. A file that cannot be read at all raises InputError."""
    return (item if isinstance(item, BadRecord) else item[1] for item in read_placed(path, columns))


def load_instances(
    path: StrPath | Source, columns: Columns = GUESSED, *, need_references: bool = False
) -> list[Instance]:
    """All of a file's instances. The first bad record raises InputError, and so does an empty file."""
    instances = []
    with open_source(path) as source:
        for item in read_placed(source, columns):
            if isinstance(item, BadRecord):
                raise InputError(f"{source.name}: {item.message}")
            place, instance = item
            if need_references and not instance.references:
                raise InputError(
                    f"{source.name}: {place}: there is no reference. "
                    "Add a field 'references', or name one with --reference-column"
                )
            instances.append(instance)
        if not instances:
            raise InputError(f"{source.name}: the file holds no records")
    return instances


def write_instances(path: StrPath, instances: Iterable[Instance]) -> int:
    """Write JSON Lines atomically, and return the number of records."""
    count = 0
    with atomic_write(path) as stream:
        for instance in instances:
            stream.write(to_json(_as_fields(instance)) + "\n")
            count += 1
    return count


def _as_fields(instance: Instance) -> dict[str, Any]:
    fields: dict[str, Any] = {"id": instance.id}
    if instance.mode:
        fields["mode"] = instance.mode
    fields |= {"sentences": list(instance.sentences), "references": list(instance.references)}
    clashes = any(column_key(name) in {*fields, "mode", "meta", "formatversion"} for name in instance.meta)
    fields |= {"meta": dict(instance.meta)} if clashes else instance.meta
    return fields | {"format_version": FORMAT_VERSION}


def read_placed(
    path: StrPath | Source,
    columns: Columns = GUESSED,
    *,
    with_references: bool = True,
    one_group: bool = False,
) -> Generator[Placed]:
    """Each instance with its place in the file.

    Without `with_references`, those fields stay in `meta`. With `one_group`, rows of one sentence each
    need no group column.
    """
    with open_source(path) as source:
        reader = _Reader(source, columns, with_references)
        layout = reader.layout_of_a_sentence_a_row(one_group)
        yield from reader.by_record() if layout is None else reader.by_group(layout)


class _Reader:
    def __init__(self, source: Source, columns: Columns, with_references: bool) -> None:
        self._source = source
        self._columns = columns
        self._with_references = with_references

    def layout_of_a_sentence_a_row(self, one_group: bool) -> Layout | None:
        """The layout if rows must be gathered into groups. None if each record is a whole instance."""
        usable = []
        for record in islice(self._records(), _RECORDS_SAMPLED):
            if isinstance(record, Record):
                try:
                    layout = self._layout(record)
                except ValueError as error:
                    if record.from_table:
                        raise InputError(f"{self._source.name}: {record.header_place}: {error}") from None
                    continue
                if self._columns.group:
                    return layout
                if _is_whole(record, layout):
                    return None
                usable.append((record, layout))
        if not usable:
            return None
        first, layout = usable[0]
        if layout.group:
            return layout
        ids = [_key(record.fields[found.id]) for record, found in usable if found.id]
        if len(set(ids) - {None}) < len(ids) - ids.count(None):
            return replace(layout, group=layout.id)
        if one_group or len(usable) == 1:
            return replace(layout, group=layout.id if len(usable) == 1 else None)
        raise InputError(
            f"{self._source.name}: {first.place}: each record holds one sentence, in "
            f"{layout.sentences[0]!r}, and no field says which belong together. Name that field with "
            "--group-column, or name each field that holds a sentence with --sentence-column"
        )

    def by_record(self) -> Iterator[Placed]:
        for position, record in enumerate(self._records(), 1):
            if isinstance(record, BadRecord):
                yield replace(record, id=_or_default(record.id, position))
                continue
            id = _or_default(identifier(record.get(self._columns.id or "id")), position)
            try:
                layout = self._layout(record)
                if not (record.from_table or self._columns.sentences or _is_whole(record, layout)):
                    raise ValueError(f"no field is named 'sentences', and {layout.sentences[0]!r} is no list")
                yield record.place, instance_from_record(_without_version(record), layout, id)
            except ValueError as error:
                yield record.rejected(str(error), id)

    def by_group(self, layout: Layout) -> Iterator[Placed]:
        for position, group in enumerate(gather(self._keyed(layout)), 1):
            rows = [row for row in group if isinstance(row, Record)]
            if not rows:
                assert isinstance(group[0], BadRecord)
                yield replace(group[0], id=_or_default(group[0].id, position))
                continue
            id = identifier(rows[0].get(layout.group)) if layout.group else default_id(position)
            try:
                yield rows[0].place, instance_from_rows(rows, layout, id)
            except ValueError as error:
                yield rows[0].rejected(str(error), id)

    def _keyed(self, layout: Layout) -> Iterator[tuple[str | None, Record | BadRecord]]:
        for record in self._records():
            if isinstance(record, BadRecord):
                yield None, record
            elif (key := _key(record.get(layout.group)) if layout.group else "") is None:
                yield None, record.rejected(f"{layout.group!r} is empty, so the row belongs to no group")
            elif missing := [name for name in layout.sentences if name not in record.fields]:
                yield None, record.rejected(f"no field is named {missing[0]!r}")
            else:
                yield key, record

    def _records(self) -> Iterator[Record | BadRecord]:
        return read_records(self._source, known=self._columns.is_known, sheet=self._columns.sheet)

    def _layout(self, record: Record) -> Layout:
        return find_layout(tuple(record.fields), self._columns, self._with_references)


def _is_whole(record: Record, layout: Layout) -> bool:
    """Whether a record is an instance, and not one sentence of an instance."""
    name, *others = layout.sentences
    if others or holds_list(record, name) or column_key(name)[-1:].isdigit():
        return True
    if is_plural(name):
        return not (record.from_table and layout.group) or "\n" in record.fields[name].strip()
    return False


def _without_version(record: Record) -> Record:
    version = record.fields.get("format_version")
    if not isinstance(version, int):
        return record
    if version > FORMAT_VERSION:
        raise ValueError(f"the record has format version {version}, which needs a newer sentfuse")
    return replace(record, fields={k: v for k, v in record.fields.items() if k != "format_version"})


def _key(value: Any) -> str | None:
    return None if identifier(value) is None else unicodedata.normalize("NFC", str(identifier(value)))


def _or_default(id: Any, position: int) -> Any:
    return default_id(position) if id is None else id
