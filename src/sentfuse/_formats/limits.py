"""How large a file, and each part of it, may be."""

from sentfuse._results.errors import LimitError

MAX_LINE_CHARACTERS = 10_000_000
"""One line, or one record of a streamed file. Streamed files themselves have no limit."""

MAX_WHOLE_FILE_BYTES = 100_000_000
"""A file that is held in memory: plain text or a workbook."""

MAX_UNPACKED_BYTES = 1_000_000_000
"""A workbook once it is unzipped."""

LINE_TOO_LONG = f"the record is past the limit of {MAX_LINE_CHARACTERS:,} characters"


def check_whole_file(size: int, name: str) -> None:
    if size > MAX_WHOLE_FILE_BYTES:
        raise LimitError(
            f"{name}: the file is past the limit of {MAX_WHOLE_FILE_BYTES // 10**6} MB for its format"
        )
