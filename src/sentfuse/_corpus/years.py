"""The paper's split: DUC for testing, and TAC for training, with its last year held out."""

import re
from pathlib import Path

SPLIT_YEARS = {"train": range(2008, 2011), "dev": range(2011, 2012), "test": range(2005, 2008)}

# Topics are named for their year, as D0701 is, except in 2005, when they ran from D301 to D699.
_TOPIC = re.compile(r"(?<![A-Z0-9])D(?:(0[6-9]|1[01])\d\d|[3-6]\d\d)(?!\d)", re.IGNORECASE)
_HEADER = re.compile(r"\bD\d{3,4}\S*\.M\.")
_YEAR = re.compile(r"(?<!\d)20[0-2]\d(?!\d)")


def year_of(path: Path, text: str) -> int | None:
    """From the topic in the file's name or the summaries' headers, or else a year in its path."""
    header = _HEADER.search(text)
    if topic := _TOPIC.search(path.name) or (header and _TOPIC.search(header[0])):
        return 2000 + int(topic[1] or 5)
    years = _YEAR.findall(str(path))
    return int(years[-1]) if years else None
