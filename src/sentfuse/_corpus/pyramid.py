"""From pyramid files to fusion instances."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sentfuse._corpus.ducview import Pyramid, Unit, parse_pyramid
from sentfuse._corpus.filters import Drop, Filters
from sentfuse._corpus.outcome import Outcome, count_of
from sentfuse._corpus.sources import SentenceFinder, Source
from sentfuse._corpus.years import SPLIT_YEARS, year_of
from sentfuse._formats.text import read_text
from sentfuse._results.errors import InputError

_SUFFIXES = (".pyr", ".pan")
_UNITS_NAMED = 5


def build_pyramid_corpus(paths: Iterable[Path], filters: Filters, split: str | None = None) -> Outcome:
    """A file that cannot be used is named and skipped, unless none can be."""
    builder = _Builder(filters, split)
    for path in builder.files(paths):
        try:
            builder.add(path)
        except InputError as error:
            builder.outcome.skipped.append(str(error))
    if not builder.files_read:
        raise InputError("\n".join(builder.outcome.skipped))
    builder.outcome.summary = builder.summary()
    return builder.outcome


@dataclass(slots=True)
class _Builder:
    filters: Filters
    split: str | None
    outcome: Outcome = field(default_factory=Outcome)
    files_read: int = 0
    other_years: int = 0
    repeats: int = 0
    cut: int = 0
    dropped: Counter[Drop] = field(default_factory=Counter)
    seen: set[tuple[str, Unit]] = field(default_factory=set)

    def files(self, paths: Iterable[Path]) -> list[Path]:
        """Pyramids before the peer annotations that embed them, so that ids come from the pyramids."""
        files = []
        for path in paths:
            found = _files_under(path) if os.path.isdir(path) else [path]  # noqa: PTH112 (never raises)
            if not found:
                self.outcome.skipped.append(f"the folder {path} holds no .pyr or .pan files")
            files += found
        return sorted(files, key=lambda file: file.suffix.lower() == ".pan")

    def add(self, path: Path) -> None:
        self.outcome.inputs.append(path)
        pyramid = parse_pyramid(read_text(path), str(path))
        year = year_of(path, pyramid.text)
        if self.split and not any(year in years for years in SPLIT_YEARS.values()):
            raise InputError(f"{path} is in no split: its name and folder give no year from 2005 to 2011")
        self.files_read += 1
        if self.split and year not in SPLIT_YEARS[self.split]:
            self.other_years += 1
            return
        # Every peer annotation of a topic embeds the same pyramid.
        summaries = _fingerprint(pyramid.text)
        units = [unit for unit in pyramid.units if (summaries, unit) not in self.seen]
        self.seen.update((summaries, unit) for unit in units)
        self.repeats += len(pyramid.units) - len(units)
        if units:
            self._warn_of_offsets(path, pyramid)
            finder = SentenceFinder(pyramid)
            for unit in units:
                self._add_unit(unit, finder.sources(unit), path, year)

    def _add_unit(self, unit: Unit, found: Sequence[Source], path: Path, year: int | None) -> None:
        sources = self.filters.cut(unit.label, found)
        if objection := self.filters.objection(unit.label, sources):
            self.dropped[objection] += 1
            return
        self.cut += len(sources) < len(found)
        # Annotators often write the label from the first contributor, so no earlier order may survive.
        sources.sort(key=lambda source: _fingerprint(f"{unit.uid} {source.sentence}"))
        meta = {
            "contributors": [source.contributor for source in sources],
            "spans": [[list(span) for span in source.spans] for source in sources],
            "file": path.name,
            "year": year,
        }
        sentences = [source.sentence for source in sources]
        self.outcome.add(f"{path.stem}-{unit.uid}", sentences, meta, label=unit.label)

    def _warn_of_offsets(self, path: Path, pyramid: Pyramid) -> None:
        for uids, action in (
            (pyramid.repaired, "repaired the offsets of {} from the label"),
            (pyramid.lost, "left out {} with no text to be found"),
        ):
            if named := list(dict.fromkeys(uids)):
                listed = ", ".join(named[:_UNITS_NAMED] + ["..."] * (len(named) > _UNITS_NAMED))
                self.outcome.warnings.append(
                    f"{path}: {action.format(count_of(len(uids), 'part'))} (SCU {listed})"
                )

    def summary(self) -> list[tuple[int, str]]:
        kept = len(self.outcome.instances)
        return [
            (self.files_read, "files read"),
            *([(self.other_years, "files left for the other splits")] if self.split else []),
            *([(self.repeats, "units skipped as repeats of an earlier file's")] if self.repeats else []),
            (kept + self.dropped.total(), "content units"),
            *((self.dropped[drop], f"dropped by {drop.value}") for drop in Drop),
            (kept, f"instances written, {self.cut:,} of them cut to {self.filters.max_inputs} inputs"),
        ]


def _files_under(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith(".") and path.is_file()
    )


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
