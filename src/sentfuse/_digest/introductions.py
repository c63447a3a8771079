"""The people whom a sentence names only by surname, because an earlier one introduced them."""

import re
from collections.abc import Iterable

from sentfuse._digest.excerpts import Excerpt
from sentfuse._text.similarity import STOP_WORDS

_NAME = re.compile(r"[A-Z][a-z][\w-]*(?: (?:[A-Z]\. )?[A-Z][a-z][\w-]*)*")


def unintroduced(documents: Iterable[Iterable[Excerpt]]) -> dict[Excerpt, set[str]]:
    """For each passage, the words in it that stand alone for a longer name earlier in its document."""
    found = {}
    for passages in documents:
        introduced: set[str] = set()
        for passage in passages:
            names = [_parts(name) for name in _NAME.findall(passage.text)]
            full = {parts[-1] for parts in names if len(parts) > 1}
            if bare := ({parts[0] for parts in names if len(parts) == 1} - full) & introduced:
                found[passage] = bare
            introduced |= full if not passage.is_fragment else set()
    return found


def _parts(name: str) -> list[str]:
    """ "The Coast Guard" and "But Okafor" open with a word that is no part of the name."""
    return [word for word in name.lower().split() if word not in STOP_WORDS]
