"""Gathering the rows of each group, wherever they are in a file, without holding the file in memory."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import astuple
from itertools import groupby

from sentfuse._formats.record import BadRecord, Record

_IN_ORDER = """
    SELECT coalesce(first, position) AS start, bad, content
    FROM rows LEFT JOIN (SELECT key, min(position) AS first FROM rows GROUP BY key) USING (key)
    ORDER BY start, position
"""


def gather(keyed: Iterable[tuple[str | None, Record | BadRecord]]) -> Iterator[list[Record | BadRecord]]:
    """Each key's rows, in the order of the keys' first rows. A row without a key stands alone."""
    # An empty name gives a temporary database that spills to disk.
    with closing(sqlite3.connect("")) as database:
        try:
            database.execute(
                "CREATE TABLE rows (position INTEGER PRIMARY KEY, key TEXT, bad INT, content TEXT)"
            )
            database.executemany("INSERT INTO rows VALUES (NULL, ?, ?, ?)", (_packed(*row) for row in keyed))
            for _, rows in groupby(database.execute(_IN_ORDER), key=lambda row: row[0]):
                yield [(BadRecord if bad else Record)(*json.loads(content)) for _, bad, content in rows]
        except sqlite3.OperationalError as error:
            raise OSError(f"the temporary file for grouping rows cannot be written: {error}") from error


def _packed(key: str | None, row: Record | BadRecord) -> tuple[str | None, bool, str]:
    content = (
        astuple(row) if isinstance(row, BadRecord) else (row.line, row.place, row.fields, row.header_place)
    )
    return None if key is None else ascii(key), isinstance(row, BadRecord), json.dumps(content)
