"""A group of sentences as read from, or written to, a data file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sentfuse._results.fusion import Mode


@dataclass(frozen=True, slots=True, kw_only=True)
class Instance:
    """`mode` is None where the record names none. `meta` holds the record's other fields."""

    id: Any
    sentences: tuple[str, ...]
    mode: Mode | None = None
    references: tuple[str, ...] = ()
    meta: Mapping[str, Any] = field(default_factory=dict)
