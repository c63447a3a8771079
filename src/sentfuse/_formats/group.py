"""Reading a file that holds a single group of sentences."""

from contextlib import closing
from itertools import islice

from sentfuse._formats.columns import GUESSED, Columns
from sentfuse._formats.files import Source, StrPath, open_source
from sentfuse._formats.instances import read_placed
from sentfuse._formats.limits import MAX_WHOLE_FILE_BYTES
from sentfuse._formats.records import BadRecord, Record, file_kind, read_records
from sentfuse._formats.text import decode_bytes, sentence_lines
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance


def read_group(path: StrPath, columns: Columns = GUESSED) -> Instance:
    """Plain text with one sentence a line, or any table that holds one group. Plain text has no id."""
    with open_source(path) as source:
        if not _is_table(source, columns):
            text = decode_bytes(source.rewound().read(MAX_WHOLE_FILE_BYTES + 1), source.name)
            return Instance(id=None, sentences=tuple(sentence_lines(text)))
        with closing(read_placed(source, columns, with_references=False, one_group=True)) as placed:
            found = list(islice(placed, 2))
    for item in found:
        if isinstance(item, BadRecord):
            raise InputError(f"{source.name}: {item.message}")
    instances = [item[1] for item in found if not isinstance(item, BadRecord)]
    if not instances:
        raise InputError(f"{source.name}: the file holds no sentences")
    if len(instances) > 1:
        raise InputError(f"{source.name}: the file holds several groups. Use 'sentfuse batch' to fuse each")
    return instances[0]


def _is_table(source: Source, columns: Columns) -> bool:
    """Under any other suffix, a table must prove itself with a header of two known names."""
    if columns != GUESSED or source.suffix in (".csv", ".tsv") or file_kind(source) != "text":
        return True
    with closing(read_records(source, known=columns.is_known)) as records:
        first = next(records, None)
    return isinstance(first, Record) and first.line <= 2 and sum(map(columns.is_known, first.fields)) > 1
