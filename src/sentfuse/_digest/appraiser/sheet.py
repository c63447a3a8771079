"""What the appraiser is shown of some passages. None of it needs a parse."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sentfuse._compare.embeddings import token_vectors, unit
from sentfuse._compare.reading import Floats
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import is_in_the_first_person, speaks_of_its_writer
from sentfuse._digest.figures import amounts_in
from sentfuse._digest.referents import Lean
from sentfuse._digest.scopes import Scopes
from sentfuse._documents.blocks import Kind
from sentfuse._documents.lines import is_finished

ITSELF, OWN_DOCUMENT, EARLIER, PREVIOUS = 8, 9, 10, 11
"""The relations that the network also uses as masks."""
_MOST_TOKENS = 48
_MARKS = ':;!?("%,'
_NAME = re.compile(r"(?<=\s)[A-Z]\w+")
# Counts stop rising where the labelled sets end.
_LONGEST, _LATEST = 40, 12


class Sheet(NamedTuple):
    """Each array has a row for each passage."""

    tokens: Floats
    """Its tokens' vectors, and then zeros."""
    matches: Floats
    """For each token and each other passage, the cosine of the closest token there, in two ways."""
    cues: Floats
    relations: Floats


def sheet(passages: Sequence[Excerpt], scopes: Scopes) -> Sheet:
    found = [token_vectors(passage.text) for passage in passages]
    means = np.array([rows.mean(axis=0) for rows in found])
    # The first token stands for the whole text, and the last ends it.
    found = [rows[1 : max(len(rows) - 1, 2)][:_MOST_TOKENS] for rows in found]
    sizes = np.array(list(map(len, found)))
    is_token = np.arange(sizes.max()) < sizes[:, None]
    flat = np.vstack(found)
    tokens = np.zeros((*is_token.shape, flat.shape[1]), np.float32)
    matches = np.zeros((*is_token.shape, len(passages), 2), np.float32)
    tokens[is_token] = flat
    # Without its sentence's mean, a token's vector tells more of the word and less of the subject.
    for way, rows in enumerate(map(unit, (flat, flat - means.repeat(sizes, axis=0)))):
        matches[is_token, :, way] = np.maximum.reduceat(rows @ rows.T, sizes.cumsum() - sizes, axis=1)
    cues = np.array([_cues(passage, scopes) for passage in passages], np.float32)
    return Sheet(tokens, matches, cues, _relations(passages, unit(means), scopes))


def _cues(passage: Excerpt, scopes: Scopes) -> tuple[float, ...]:
    text, content = passage.text, sum(passage.terms.values())
    return (
        *(passage.kind is kind for kind in Kind),
        *(passage.lean is lean for lean in Lean),
        *(mark in text for mark in _MARKS),
        passage.is_fragment,
        passage.opens_paragraph,
        passage.lost_its_opening,
        passage.position == 0,
        math.log1p(min(passage.position, _LATEST)) - 1,
        bool(passage.above),
        bool(scopes.headings(passage)),
        is_finished(text),
        text[0].islower(),
        speaks_of_its_writer(passage),
        is_in_the_first_person(passage),
        math.log(min(len(passage.words), _LONGEST)) - 2.5,
        content / (len(passage.words) + 1) - 3,
        math.log1p(min(len(_figures(passage)), 4)),
        math.log1p(min(len(_NAME.findall(text)), 4)),
    )


def _figures(passage: Excerpt) -> set[str]:
    written = {name for name in passage.terms if name[0].isdigit()}
    return written | {f"{float(amount.number):g}" for amount in amounts_in(passage.text)}


def _relations(passages: Sequence[Excerpt], vectors: Floats, scopes: Scopes) -> Floats:
    """How the passage of each row stands to that of each column."""
    documents = np.array([passage.document for passage in passages])
    positions = np.array([passage.position for passage in passages])
    starts = np.array([passage.start for passage in passages])
    is_own = documents[:, None] == documents
    is_earlier = is_own & (starts[:, None] > starts)
    gap = positions[:, None] - positions
    apart = unit(vectors - 0.8 * vectors.mean(axis=0))
    terms = _shared([passage.terms for passage in passages])
    figures = _shared([dict.fromkeys(_figures(passage), 1.0) for passage in passages])
    told = terms / (terms.diagonal()[:, None] + 3)
    unmatched = np.log1p(figures.diagonal()[:, None] - figures)
    follows = np.array([[passage.previous is other for other in passages] for passage in passages])
    under = np.array([[other in passage.above for other in passages] for passage in passages])
    sections = list(map(scopes.section, passages))
    relations = [
        vectors @ vectors.T,
        apart @ apart.T,
        told,
        told.T,
        np.log1p(terms) / 3,
        np.log1p(figures),
        unmatched,
        unmatched.T,
        np.eye(len(passages)),
        is_own,
        is_earlier,
        follows,
        follows.T,
        is_earlier & (gap == 2),
        is_own / (1 + np.abs(gap)),
        under,
        under.T,
        [[bool(ours) and ours == theirs for theirs in sections] for ours in sections],
    ]
    return np.stack(relations, axis=2, dtype=np.float32)


def _shared(bags: Sequence[dict[str, float]]) -> Floats:
    """The weight that each two bags have in common."""
    columns = {name: k for k, name in enumerate(dict.fromkeys(name for bag in bags for name in bag))}
    table = np.zeros((len(bags), len(columns)), np.float32)
    for row, bag in zip(table, bags, strict=True):
        row[[columns[name] for name in bag]] = list(bag.values())
    return np.asarray(table @ (table > 0).T)
