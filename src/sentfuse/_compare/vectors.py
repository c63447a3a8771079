"""The encoder's vectors of words, for models that do more than compare."""

from collections.abc import Sequence

from sentfuse._compare.encoder import encoder
from sentfuse._compare.reading import Floats, encoded
from sentfuse._compare.wording import Wording
from sentfuse._text.sentence import Word


def after(premise: Sequence[Word], hypothesis: Sequence[Word]) -> Floats:
    """A row for each word of the hypothesis. It costs no pass if the two were compared a moment ago."""
    return encoded(Wording.of(premise), Wording.of(hypothesis))["hypothesis"]


def before(premise: Sequence[Word], hypothesis: Sequence[Word]) -> Floats:
    """A row for each word of the premise, from the same pass."""
    return encoded(Wording.of(premise), Wording.of(hypothesis))["premise"]


def alone(words: Sequence[Word]) -> Floats:
    return encoder().read_alone(Wording.of(words))
