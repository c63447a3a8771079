"""People's text as a study stores it."""

import re

from sentfuse._results.errors import LimitError

MAX_ANSWER_CHARACTERS = 5000

_MISSING = ("na", "n/a", "#n/a", "nan", "null", "none")
_WHOLE_NUMBER = re.compile(r"\d{1,15}\.0+|\d(\.\d+)?E\+0?\d")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")
_SURROGATES = re.compile("[\ud800-\udfff]")


def one_line(text: str) -> str:
    """Single spaces, and nothing that steers a display or that UTF-8 cannot carry."""
    text = _CONTROLS.sub(" ", _COLOUR_CODES.sub("", text))
    return " ".join(_SURROGATES.sub("\ufffd", text).split())


def clean_id(value: object) -> str:
    """A worker's or a piece of work's id, as it was before a spreadsheet or a data frame saved it."""
    text = "" if value is None else one_line(str(value))
    if text.casefold() in _MISSING:
        return ""
    return str(int(float(text))) if _WHOLE_NUMBER.fullmatch(text) else text


def clean_answer(text: str) -> str:
    answer = one_line(text)
    if len(answer) > MAX_ANSWER_CHARACTERS:
        raise LimitError(
            f"the answer has {len(answer):,} characters, past the limit of {MAX_ANSWER_CHARACTERS:,}"
        )
    return answer
