"""Labelled pairs from the public alignment and fusion sets."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from sentfuse._compare.comparison import Relation
from sentfuse._text.analysis import analyse_groups, stem
from sentfuse._text.content import is_content
from sentfuse._text.sentence import Word
from sentfuse._text.spacing import CLITICS
from sentfuse._training.comparer.labelled import UNKNOWN, LabelledPair, Labels, fully_marked, unknown

_COMPATIBLE: tuple[Relation, ...] = ("unrelated", "overlap", "same")
_LONGEST = 70
_SHORTEST_CONTENT = 4


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def token_words(tokens: Sequence[str], source: int) -> list[Word]:
    """Words for a list of tokens. The head needs no parse, so they have none."""
    words, at = [], 0
    for i, token in enumerate(tokens):
        text = {"``": '"', "''": '"', "-lrb-": "(", "-rrb-": ")"}.get(token.lower(), token)
        norm = text.lower()
        at += not (norm in CLITICS or norm in ".,;:!?)%" or tokens[i - 1] in "($")
        word = Word(source, i, text, at, at + len(text), norm, norm, stem(norm), "X", "XX", "dep", i)
        word.is_punct = not any(char.isalnum() or char in "$%" for char in text)
        words.append(word)
        at = word.end
    return words


def aligned(path: Path, *, paraphrases: bool) -> Iterator[LabelledPair]:
    """A word with no link is new. People link related words too, so only a paraphrase's links mean "same"."""
    for record in records(path):
        one, other = token_words(record["a"], 0), token_words(record["b"], 1)
        if max(len(one), len(other)) > _LONGEST:
            continue
        links = np.zeros((len(one), len(other)), np.float32)
        for kind, label in (("possible", UNKNOWN), ("sure", 1)):
            for i, j in record[kind]:
                links[i, j] = label
        new = (_unlinked(one, other, links, paraphrases), _unlinked(other, one, links.T, paraphrases))
        yield LabelledPair(one, other, links, new, relations=("same", "overlap") if paraphrases else ())


def _unlinked(ours: list[Word], theirs: list[Word], links: Labels, paraphrases: bool) -> Labels:
    labels = unknown(len(ours))
    stems = {word.stem for word in theirs}
    for i, word in enumerate(ours):
        partners = {theirs[j].stem for j in np.flatnonzero(links[i] == 1)}
        if word.stem in partners or (partners and paraphrases):
            labels[i] = 0
        elif not links[i].any() and len(word.norm) >= _SHORTEST_CONTENT and word.stem not in stems:
            labels[i] = 1
    return labels


def with_a_synonym(path: Path) -> Iterator[LabelledPair]:
    """A sentence with one word from its paraphrase, so that not every small change is taken to matter."""
    for record in records(path):
        a, b, sure = record["a"], record["b"], {(i, j) for i, j in record["sure"]}
        rows, columns = Counter(i for i, _ in sure), Counter(j for _, j in sure)
        for i, j in sorted(sure):
            is_alone = rows[i] == columns[j] == 1 and {(i - 1, j - 1), (i + 1, j + 1)} <= sure
            is_word = all(text.isalpha() and len(text) > _SHORTEST_CONTENT for text in (a[i], b[j]))
            if is_alone and is_word and a[i][:4] != b[j][:4] and a[i - 1] == b[j - 1] and len(a) < 25:
                new = np.zeros(len(a), np.float32)
                one, other = token_words(a, 0), token_words([*a[:i], b[j], *a[i + 1 :]], 1)
                yield fully_marked(one, other, np.eye(len(a), dtype=np.float32), (new, new), ["same"])
                break


def chunked(path: Path) -> Iterator[LabelledPair]:
    """Chunks tell same from related, but not which word goes with which."""
    for record in records(path):
        sides = token_words(record["a"], 0), token_words(record["b"], 1)
        links = np.zeros((len(sides[0]), len(sides[1])), np.float32)
        new = unknown(len(sides[0])), unknown(len(sides[1]))
        for chunk in record["chunks"]:
            kind, places = chunk["type"].partition("_")[0], (chunk["a"], chunk["b"])
            links[np.ix_(*places)] = 1 if len(places[0]) == len(places[1]) == 1 and kind != "REL" else UNKNOWN
            for side, general in enumerate(("SPE2", "SPE1")):
                stems = {word.stem for word in sides[1 - side]}
                for i in places[side]:
                    word = sides[side][i]
                    if kind in ("EQUI", general):
                        new[side][i] = 0
                    elif word.stem not in stems and len(word.norm) >= _SHORTEST_CONTENT:
                        new[side][i] = 1
        yield LabelledPair(*sides, links, new)


def united(path: Path) -> Iterator[LabelledPair]:
    """A person's union says all that each of its inputs does."""
    groups = [[r["references"][0], r["sentences"][n % 2]] for n, r in enumerate(records(path))]
    for parsed in analyse_groups(groups, entities=False):
        union, part = (sentence.words for sentence in parsed)
        new = unknown(len(union)), np.zeros(len(part), np.float32)
        if len(union) <= _LONGEST:
            yield LabelledPair(union, part, unknown(len(union), len(part)), new, (1, UNKNOWN))


def on_one_topic(path: Path) -> Iterator[LabelledPair]:
    """Sentences of one group share a claim. Those of two groups may not, but seldom disagree."""
    generator = random.Random(0)
    found = sorted(records(path), key=lambda record: str(record["id"]))
    groups = analyse_groups([generator.sample(record["sentences"], 2) for record in found], entities=False)
    for number, (group, following) in enumerate(pairwise(groups)):
        one, other = group[0].words, (group if number % 2 else following)[1].words
        if max(len(one), len(other)) <= _LONGEST and [w.norm for w in one] != [w.norm for w in other]:
            shared = len({w.stem for w in one if is_content(w)} & {w.stem for w in other})
            new = unknown(len(one)), unknown(len(other))
            links = unknown(len(one), len(other))
            if number % 2:
                yield LabelledPair(one, other, links, new, relations=("same", "overlap"))
            else:
                yield LabelledPair(one, other, links, new, relations=_COMPATIBLE[: 1 if shared <= 2 else 3])
