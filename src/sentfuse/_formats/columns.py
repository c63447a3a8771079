"""Which of a record's fields hold its sentences, references, id, group and mode."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sentfuse._formats.record import column_key

# Each tuple lists stems from the surest to the least sure. A stem may carry a number or a letter.
_SENTENCE_STEMS = ("sentence", "inputsentence", "sourcesentence", "sent", "s", "text", "input", "source")
_REFERENCE_STEMS = ("reference", "ref", "target", "gold")
_ONLY_WHEN_NUMBERED = ("sent", "s", "source", "ref")
_PLURALS = frozenset(stem + "s" for stem in _SENTENCE_STEMS + _REFERENCE_STEMS)
_GROUP_KEYS = ("group", "groupid", "cluster", "clusterid", "instance", "instanceid")
_ENDING = re.compile(r"(s)|0*(\d{1,6})|([a-h])|")
_NAMES_SHOWN = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class Columns:
    """The names that the user gave. The others are guessed."""

    sentences: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    group: str | None = None
    id: str | None = None
    sheet: str | None = None

    def is_known(self, name: str) -> bool:
        """Whether a header cell names a column that matters."""
        key = column_key(name)
        given = (*self.sentences, *self.references, self.group, self.id)
        return (
            key in ("id", "mode", *_GROUP_KEYS)
            or any(key == column_key(other) for other in given if other)
            or any(_rank(key, stem) is not None for stem in _SENTENCE_STEMS + _REFERENCE_STEMS)
        )


GUESSED = Columns()


@dataclass(frozen=True, slots=True)
class Layout:
    """Field names, spelled as in the file."""

    sentences: tuple[str, ...]
    references: tuple[str, ...]
    group: str | None
    id: str | None
    mode: str | None


@lru_cache(maxsize=256)
def find_layout(names: tuple[str, ...], columns: Columns, with_references: bool) -> Layout:
    """Raises ValueError, with a message for the user, where a column is missing or a guess is unsafe."""
    given = {_named(names, name) for name in (columns.group, columns.id) if name}
    references = tuple(_named(names, name) for name in columns.references if with_references)
    sentences = tuple(_named(names, name) for name in columns.sentences)
    taken = {*given, *references, *sentences}
    free = [name for name in names if name not in taken]
    sentences = sentences or _guess(free, _SENTENCE_STEMS, "--sentence-column")
    if not sentences:
        raise ValueError(
            f"no field is named 'sentences' or 'sentence1', 'sentence2', ... (found: {_listed(names)}). "
            "Name the ones that hold sentences with --sentence-column"
        )
    if with_references and not references:
        references = _guess(free, _REFERENCE_STEMS, "--reference-column")
    return Layout(
        sentences,
        references,
        group=_named(names, columns.group) if columns.group else _first(free, _GROUP_KEYS),
        id=_named(names, columns.id) if columns.id else _first(free, ["id"]),
        mode=_first(free, ["mode"]),
    )


def is_plural(name: str) -> bool:
    """Whether the name promises a list, as "sentences" does."""
    return column_key(name) in _PLURALS


def _named(names: Sequence[str], wanted: str) -> str:
    found = wanted if wanted in names else _first(names, [column_key(wanted)])
    if found is None:
        raise ValueError(f"no field is named {wanted!r} (found: {_listed(names)})")
    return found


def _first(names: Sequence[str], keys: Sequence[str]) -> str | None:
    return next((name for key in keys for name in names if column_key(name) == key), None)


def _guess(names: Sequence[str], stems: Sequence[str], option: str) -> tuple[str, ...]:
    families = []
    for stem in stems:
        ranks = {name: rank for name in names if (rank := _rank(column_key(name), stem)) is not None}
        lists = tuple(name for name in ranks if is_plural(name))
        if family := lists or tuple(sorted(ranks, key=ranks.__getitem__)):
            if stem == stems[0] and (lists or len(family) > 1):
                return family
            families.append(family)
    surest = [family for family in families if len(family) > 1 or is_plural(family[0])] or families[:1]
    if len(surest) > 1:
        choices = " or ".join(_listed(family) for family in surest)
        raise ValueError(f"the fields to read could be {choices}. Name them with {option}")
    return surest[0] if surest else ()


def _rank(key: str, stem: str) -> int | None:
    """A column's place among those of its stem, or None if it is not one of them."""
    if not key.startswith(stem) or not (ending := _ENDING.fullmatch(key, len(stem))):
        return None
    _, number, letter = ending.groups()
    if number:
        return int(number)
    if stem in _ONLY_WHEN_NUMBERED:
        return None
    return ord(letter) - ord("a") + 1 if letter else -1


def _listed(names: Sequence[str]) -> str:
    shown = [repr(name if len(name) <= 40 else name[:37] + "...") for name in names[:_NAMES_SHOWN]]
    return ", ".join(shown + ["..."] * (len(names) > _NAMES_SHOWN)) or "none"
