"""What an output does with its inputs, judged from the text alone. ROUGE notices none of this."""

from collections import Counter
from collections.abc import Sequence

from sentfuse._evaluation.overlap import stems, words
from sentfuse._results.fusion import Mode
from sentfuse._text.sentence import Sentence

_MOST_LINKING_WORDS = 2
_OPEN_CLASSES = frozenset(["NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"])


def copies_input(output: str, inputs: Sequence[str]) -> bool:
    """Whether the output is one of the inputs, apart from case and punctuation."""
    said = words(output)
    return bool(said) and any(said == words(sentence) for sentence in inputs)


def is_plain_join(output: str, inputs: Sequence[str]) -> bool:
    """Whether the output is several whole inputs in a row, with at most two other words at each seam."""
    said = words(output)
    wholes = [whole for whole in map(words, inputs) if whole]
    # For each place at which a row of whole inputs can end, the most inputs in such a row.
    rows = {0: 0}
    for start in range(len(said)):
        seam = range(start - _MOST_LINKING_WORDS, start + 1)
        before = max((rows[end] for end in seam if end in rows), default=None)
        if before is None:
            continue
        for whole in wholes:
            end = start + len(whole)
            if said[start:end] == whole:
                rows[end] = max(rows.get(end, 0), before + 1)
    return rows.get(len(said), 0) >= 2


def coverage(output: str, inputs: Sequence[Sentence], mode: Mode) -> float | None:
    """The share of the content that the output has: any input's for a union, else most inputs'."""
    content = _content_stems(inputs)
    if mode == "intersection":
        holders = Counter(stem for sentence in inputs for stem in set(stems(sentence.text)))
        content = {stem for stem in content if 2 * holders[stem] > len(inputs)}
    return len(content.intersection(stems(output))) / len(content) if content else None


def repetition(output: str, inputs: Sequence[Sentence]) -> float:
    """The share of the output's content words that are said more often than any one input says them."""
    content = _content_stems(inputs)
    said = Counter(stem for stem in stems(output) if stem in content)
    allowed: Counter[str] = Counter()
    for sentence in inputs:
        allowed |= Counter(stems(sentence.text))
    return (said - allowed).total() / said.total() if said else 0.0


def _content_stems(inputs: Sequence[Sentence]) -> set[str]:
    return {
        stem
        for sentence in inputs
        for word in sentence.words
        if word.pos in _OPEN_CLASSES
        for stem in stems(word.text)
    }
