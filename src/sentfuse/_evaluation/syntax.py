"""The 2013 paper's measures over parses. spaCy stands in for the Stanford and RASP parsers."""

from collections.abc import Sequence

from sentfuse._evaluation.overlap import Overlap, best_overlap
from sentfuse._text.sentence import Sentence

_NOUNS_AND_VERBS = frozenset(["NOUN", "PROPN", "VERB"])


def content_overlap(output: Sentence, references: Sequence[Sentence]) -> Overlap:
    return best_overlap(_content_words(output), map(_content_words, references))


def relation_f1(output: Sentence, references: Sequence[Sentence]) -> float:
    return best_overlap(_relations(output), map(_relations, references)).f1


def _content_words(sentence: Sentence) -> list[str]:
    return [word.norm for word in sentence.words if word.pos in _NOUNS_AND_VERBS]


def _relations(sentence: Sentence) -> list[tuple[str, str, str]]:
    """Head, label and dependent. A root is its own head."""
    words = sentence.words
    return [(words[word.head].norm, word.dep, word.norm) for word in words if not word.is_punct]
