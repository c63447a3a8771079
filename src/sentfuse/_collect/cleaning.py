"""People's text as a study stores it."""

import re

from sentfuse._results.errors import LimitError

MAX_ANSWER_CHARACTERS = 5000

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATES = re.compile("[\ud800-\udfff]")


def one_line(text: str) -> str:
    """Single spaces, and nothing that steers a display or that UTF-8 cannot carry."""
    return " ".join(_SURROGATES.sub("\ufffd", _CONTROLS.sub(" ", text)).split())


def clean_answer(text: str) -> str:
    answer = one_line(text)
    if len(answer) > MAX_ANSWER_CHARACTERS:
        raise LimitError(
            f"the answer has {len(answer):,} characters, past the limit of {MAX_ANSWER_CHARACTERS:,}"
        )
    return answer
