"""A row of a data file, good or bad."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

_NOT_IN_KEYS = re.compile(r"[\W_]+")


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """What is left of a field's name without case, spaces and marks: "Sentence_1" gives "sentence1"."""
    return _NOT_IN_KEYS.sub("", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True, slots=True)
class Record:
    """`place` says where it is, as in "line 7" or "row 7". Every value of a table's row is a string."""

    line: int
    place: str
    fields: dict[str, Any]
    header_place: str | None = None

    @property
    def from_table(self) -> bool:
        return self.header_place is not None

    def get(self, name: str, default: Any = None) -> Any:
        """A field's value, whatever the case and spacing of its name."""
        if name in self.fields:
            return self.fields[name]
        key = column_key(name)
        return next((value for field, value in self.fields.items() if column_key(field) == key), default)

    def rejected(self, cause: str, id: Any = None) -> "BadRecord":
        return BadRecord(self.line, self.place, cause, id)


@dataclass(frozen=True, slots=True)
class BadRecord:
    """A record that cannot be used. `id` is None where it is not known."""

    line: int
    place: str
    cause: str
    id: Any = None

    @property
    def message(self) -> str:
        return f"{self.place}: {self.cause}"


def default_id(position: int) -> str:
    """The id of a record that has none. Positions count records from 1, bad ones included."""
    return f"record-{position}"
