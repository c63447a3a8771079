"""What is known of each pair of neighbouring words that bears on whether a summary would use it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.embeddings import unit
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.referents import outside_quotations
from sentfuse._documents.blocks import Kind
from sentfuse._text.similarity import plain_words, term

LONG_SENTENCE = 16
_REPORTING = ("said", "says", "according", "told")
_WRITER = frozenset(["i", "my", "me"])
_FIRST_PERSON = _WRITER | {"we", "our"}
_QUOTATION = re.compile(r'["“”]')
_ONE_A_LINE = 0.9
_HEAP, _MOSTLY_LINES = 40, 0.7
_SAMPLED = 1000
_SHORT_COLLECTION, _LONG_COLLECTION = 200, 600

Array = NDArray[Any]


@dataclass(frozen=True, slots=True)
class PairTable:
    """A row for each word and the one after it. `rows` says which are each sentence's."""

    rows: dict[Excerpt, slice]
    pairs: Array
    """Each row's pair, as `first * len(stems) + second`."""
    stems: dict[str, int]
    features: dict[str, Array]
    longness: float
    """0 for a few leads and 1 for whole articles, which are summed up differently."""


def has_a_lead(passages: Sequence[Excerpt]) -> bool:
    """Reports put their main points first. Reviews and other first-person writing do not."""
    personal = sum(map(_is_personal, passages))
    return personal < 3 or 8 * personal < len(passages)


def is_connected(passages: Sequence[Excerpt]) -> bool:
    """Whether its sentences build on each other. Those of a heap of one-line reviews do not."""
    return has_a_lead(passages) or sum(p.opens_paragraph for p in passages) < _ONE_A_LINE * len(passages)


def is_a_heap(passages: Sequence[Excerpt]) -> bool:
    """Many one-line remarks, of which the commonest matter most however little each one says."""
    lines = sum(p.opens_paragraph and p.kind is Kind.SENTENCE for p in passages)
    return lines >= max(_HEAP, _MOSTLY_LINES * len(passages))


def reports_among(documents: Sequence[Sequence[Excerpt]]) -> set[int]:
    """The documents that are written in long sentences, as news is."""
    usual = mean(passage.length for passages in documents for passage in passages)
    return {
        number
        for number, passages in enumerate(documents)
        if passages and max(mean(passage.length for passage in passages), usual) >= LONG_SENTENCE
    }


def pair_table(documents: Sequence[Sequence[Excerpt]], vectors: Array) -> PairTable:
    """`vectors` has the embedding of each passage, in order."""
    passages = [passage for document in documents for passage in document]
    stems: dict[str, int] = {}
    terms = [term(word) for passage in passages for word in passage.words]
    words = np.array([stems.setdefault(name, len(stems)) for name, _ in terms])
    weights = np.array([weight for _, weight in terms])
    sizes = np.array([len(passage.words) for passage in passages])
    sentence = np.repeat(np.arange(len(passages)), sizes)
    document = np.array([passage.document for passage in passages])[sentence]
    left = np.flatnonzero(sentence[:-1] == sentence[1:])
    right, owner = left + 1, sentence[left]
    pairs = words[left] * len(stems) + words[right]
    is_content = weights > 0
    has_content = is_content[left] | is_content[right]

    word_spread, _ = _spread(words, document)
    spread, repeats = _spread(pairs, document[left])
    word_support = np.log(np.where(is_content, word_spread, 1))
    rarer = np.where(is_content, word_support, np.inf)
    agreement = np.bincount(sentence, weights * word_support) / (np.bincount(sentence, weights) + 5)
    document_words = np.bincount(document)
    led = [has_a_lead(document) for document in documents]
    starts = np.cumsum(sizes) - sizes

    def of_sentences(values: Sequence[float]) -> Array:
        return np.array(values, np.float32)[owner]

    def of_words(flags: Array) -> Array:
        return np.asarray(flags[words[left]] | flags[words[right]])

    reporting = np.isin(np.arange(len(stems)), [stems[word] for word in _REPORTING if word in stems])
    features = {
        "constant": np.ones(len(left), bool),
        "documents with the pair": np.log(np.where(has_content, spread, 1)),
        "repeats in a document": np.log(np.where(has_content, repeats, 1)),
        "documents with both words": np.where(has_content, np.minimum(rarer[left], rarer[right]), 0),
        "sentence agrees with others": np.minimum(agreement, 1)[owner],
        "sentence position": of_sentences([math.log1p(p.position * led[p.document]) for p in passages]),
        "word position": np.log1p(left - starts[owner]),
        "sentence length": np.log(np.minimum(sizes, 35))[owner],
        "document length": np.log(document_words[document[left]] / document_words[document_words > 0].mean()),
        "one stop word": is_content[left] != is_content[right],
        "two stop words": ~has_content,
        "reporting verb": of_words(reporting),
        "number": of_words(np.array([name[0].isdigit() for name in stems])),
        "quotation": of_sentences([bool(_QUOTATION.search(p.text)) and led[p.document] for p in passages]),
        "aside": of_sentences([p.text[-1] == "?" or (led[p.document] and _is_personal(p)) for p in passages]),
    }
    features |= {name: values[owner] for name, values in centrality(passages, vectors).items()}
    features["document length"] = features["document length"].clip(-0.7, 0.7)
    firsts = (starts - np.arange(len(passages))).tolist()
    rows = {p: slice(first, first + len(p.words) - 1) for p, first in zip(passages, firsts, strict=True)}
    longness = math.log(len(words) / _SHORT_COLLECTION) / math.log(_LONG_COLLECTION / _SHORT_COLLECTION)
    return PairTable(rows, pairs, stems, features, min(max(longness, 0.0), 1.0))


def centrality(passages: Sequence[Excerpt], vectors: Array) -> dict[str, Array]:
    """How near in meaning each passage is to the others, whatever words they use."""
    documents = np.array([passage.document for passage in passages])
    # A sample keeps the cost in step with the collection.
    step = -(-len(passages) // _SAMPLED)
    sample, owners = vectors[::step], documents[::step]
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    echoes = np.zeros(len(passages))
    for start in range(0, len(passages), _SAMPLED):
        rows = slice(start, start + _SAMPLED)
        closest = np.maximum.reduceat(vectors[rows] @ sample.T, firsts, axis=1)
        is_other = documents[rows, None] != owners[firsts]
        echoes[rows] = (closest * is_other).sum(axis=1) / is_other.sum(axis=1).clip(1)
    openings = vectors[[passage.position == 0 and not passage.is_fragment for passage in passages]]
    return {
        "echo in other documents": echoes,
        "closeness to the whole": vectors @ unit(vectors.sum(axis=0)),
        "closeness to the openings": vectors @ unit(openings.sum(axis=0)),
    }


def speaks_of_its_writer(passage: Excerpt) -> bool:
    return _says_unquoted(passage, _WRITER)


def is_in_the_first_person(passage: Excerpt) -> bool:
    return _says_unquoted(passage, _FIRST_PERSON)


def _says_unquoted(passage: Excerpt, pronouns: frozenset[str]) -> bool:
    return not pronouns.isdisjoint(passage.words) and not pronouns.isdisjoint(
        plain_words(outside_quotations(passage.text))
    )


def _is_personal(passage: Excerpt) -> bool:
    return not _FIRST_PERSON.isdisjoint(passage.words) and not _QUOTATION.search(passage.text)


def _spread(items: Array, documents: Array) -> tuple[Array, Array]:
    """For each item, how many documents have it, and how often they do on average."""
    _, kinds, counts = np.unique(items, return_inverse=True, return_counts=True)
    width = documents.max(initial=0) + 1
    holders = np.bincount(np.unique(kinds * width + documents) // width)
    return holders[kinds], (counts / holders)[kinds]
