"""A union without a limit: every distinct fact, once."""

import re
from collections.abc import Sequence

from sentfuse._digest.grouping import Group
from sentfuse._digest.passages import Passage
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.writing import Citer, Entry, placed_conflicts, request
from sentfuse._fusion.engine import Engine
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Fusion
from sentfuse._text.similarity import plain_words, term, vector

_WORDINGS_FUSED = 4
_LONGEST_FUSION = 70
_CAPITALISED = re.compile(r"(?<=[\s\"“(-])[^\W\d_a-z][^\W\d_]+")


def merge(groups: Sequence[Group], engine: Engine, citer: Citer) -> list[Entry]:
    """Each group's union where it keeps everything and saves words, and otherwise its sentences whole."""
    entries: list[Entry] = []
    parts = [
        Group(group.wordings[first : first + _WORDINGS_FUSED])
        for group in groups
        for first in range(0, len(group.wordings), _WORDINGS_FUSED)
    ]
    results = engine.run(request(part.wordings, "union") for part in parts if len(part.wordings) > 1)
    for part in parts:
        result = next(results) if len(part.wordings) > 1 else None
        fusion = None if isinstance(result, InputError) else result
        if fusion and _is_usable(fusion, part):
            entries.append(citer.fused(part, fusion))
            continue
        conflicts = placed_conflicts(fusion, part) if fusion else ()
        entries += [
            citer.whole(Group([copies]), conflicts if i == 0 else ())
            for i, copies in enumerate(part.wordings)
        ]
    return entries


def _is_usable(fusion: Fusion, group: Group) -> bool:
    inputs = [copies[0] for copies in group.wordings]
    length = len(fusion.text.split())
    longest = max(_LONGEST_FUSION, *(passage.length for passage in inputs))
    if not length or length > longest or length >= sum(passage.length for passage in inputs):
        return False
    if lean_of(fusion.text) is not Lean.NOTHING and group.centre.lean is Lean.NOTHING:
        return False
    if any(vector(plain_words(inputs[span.source].text[span.start : span.end])) for span in fusion.omitted):
        return False
    said = {term(word)[0] for word in plain_words(fusion.text)}
    return all(_names_and_numbers(passage) <= said for passage in inputs)


def _names_and_numbers(passage: Passage) -> set[str]:
    capitalised = [] if passage.text.isupper() else _CAPITALISED.findall(passage.text)
    names = set(vector(plain_words(" ".join(capitalised))))
    return names | {name for name in passage.terms if name[0].isdigit()}
