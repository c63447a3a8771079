"""Section 2 of Thadani and McKeown (2013): which content units make fusion instances."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from sentfuse._corpus.sources import Source
from sentfuse._evaluation.overlap import words
from sentfuse._results.errors import InputError
from sentfuse._text.analysis import analyse

_TOKEN = re.compile(r"\w+(?:[-.,'’]\w+)*|[^\w\s]")


class Drop(Enum):
    """Why a unit is dropped, in the order of testing. The numbers are those of the paper's filters."""

    FEW_INPUTS = "filter 1: too few contributors that lie within one sentence"
    SHORT_LABEL = "filter 2: the label has too few words"
    NO_VERB = "filter 2: the label has no verb after its first word"
    LONG_SOURCE = "filter 2: a source sentence has too many tokens"
    SMALL_CONTRIBUTORS = "filter 3: every contributor is too small a part of its sentence"
    SMALL_LABEL = "filter 3: the label is too short beside the smallest contributor"
    UNREACHABLE = "filter 4: the label has words that no source sentence has"


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    """The defaults are the paper's."""

    min_inputs: int = 2
    max_inputs: int = 4
    min_label_words: int = 5
    needs_verb: bool = True
    max_source_tokens: int = 100
    min_contributor_share: float = 0.5
    min_label_share: float = 0.5
    min_label_coverage: float = 1.0

    def __post_init__(self) -> None:
        if self.min_inputs > self.max_inputs:
            raise InputError(f"--min-inputs ({self.min_inputs}) is above --max-inputs ({self.max_inputs})")

    def cut(self, label: str, sources: Sequence[Source]) -> list[Source]:
        """Without the further contributors that share the fewest words with the label."""
        wanted = set(words(label))
        ranked = sorted(sources, key=lambda source: -len(wanted.intersection(words(source.contributor))))
        return ranked[: self.max_inputs]

    def objection(self, label: str, sources: Sequence[Source]) -> Drop | None:
        """The first filter that the unit fails."""
        label_words = words(label)
        sentences = [words(source.sentence) for source in sources]
        lengths = [len(words(source.contributor)) for source in sources]
        if len(sources) < self.min_inputs:
            return Drop.FEW_INPUTS
        if len(label_words) < max(self.min_label_words, 1):
            return Drop.SHORT_LABEL
        if self.needs_verb and not _has_later_verb(label):
            return Drop.NO_VERB
        if any(len(_TOKEN.findall(source.sentence)) > self.max_source_tokens for source in sources):
            return Drop.LONG_SOURCE
        shares = (length / len(sentence) for length, sentence in zip(lengths, sentences, strict=True))
        if max(shares) < self.min_contributor_share:
            return Drop.SMALL_CONTRIBUTORS
        if len(label_words) / min(lengths) < self.min_label_share:
            return Drop.SMALL_LABEL
        available = set[str]().union(*sentences)
        if sum(word in available for word in label_words) / len(label_words) < self.min_label_coverage:
            return Drop.UNREACHABLE
        return None


def _has_later_verb(label: str) -> bool:
    (parsed,) = analyse([label], entities=False)
    later = [word for word in parsed.words if not word.is_punct][1:]
    return any(word.pos in ("VERB", "AUX") for word in later)
