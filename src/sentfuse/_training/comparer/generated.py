"""Labelled pairs made by changing one or two slots of real sentences."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sentfuse._compare.comparison import Relation
from sentfuse._text import lexicon
from sentfuse._text.analysis import stem
from sentfuse._text.content import is_content
from sentfuse._text.sentence import Word
from sentfuse._training.comparer.labelled import UNKNOWN, LabelledPair, fully_marked, unknown

_FIGURE = re.compile(r"[$£€]?\d[\d.,]*%?")
_EITHER: tuple[Relation, ...] = ("conflict", "distinct")
_DETAILS = ("amod", "advmod", "prep", "compound", "appos", "relcl", "advcl", "npadvmod", "nummod")

Change = tuple[dict[int, Word], tuple[Relation, ...]]
"""New words by position, and how the changed sentence may then relate to the old one."""


class Changer:
    def __init__(self, sentences: Sequence[Sequence[Word]], seed: int) -> None:
        self._random = random.Random(seed)
        self._by_tag: dict[str, list[Word]] = defaultdict(list)
        self._by_kind: dict[tuple[str, str], list[Word]] = defaultdict(list)
        self._by_lemma: dict[tuple[str, str], Word] = {}
        for word in (word for words in sentences for word in words[1:] if is_content(word)):
            self._by_tag[word.tag].append(word)
            self._by_lemma[word.tag, word.lemma] = word
            for kind in lexicon.broader(word.lemma, word.pos):
                self._by_kind[word.tag, kind].append(word)

    def contrasts(self, pairs: Sequence[tuple[Sequence[Word], Sequence[Word]]]) -> Iterator[LabelledPair]:
        """Each pair is a sentence with itself or with a paraphrase. The change is made to the second."""
        changes = (
            self._rival,
            self._rival,
            self._rival,
            self._opposite,
            self._two_slots,
            self._two_slots,
            self._swap,
        )
        for one, other in pairs:
            if one is other and self._random.random() < 0.3:
                yield from self._shortened(one)
                continue
            if one is other and (reordered := list(self._reordered(one))):
                yield from reordered
            norms = [[word.norm for word in words] for words in (one, other)]
            shared = [j for j, w in enumerate(other) if all(side.count(w.norm) == 1 for side in norms)]
            slots = [j for j in shared if is_content(other[j])]
            tried = (change(other, slots) for change in self._random.sample(changes, len(changes)))
            if slots and (made := next(filter(None, tried), None)):
                yield _labelled(one, other, shared, made)

    def _rival(self, words: Sequence[Word], slots: list[int]) -> Change | None:
        """Another word of the same kind where there is one, since those are the hardest to tell apart."""
        j = self._random.choice(slots)
        word = words[j]
        kinds = lexicon.broader(word.lemma, word.pos)
        siblings = [rival for kind in kinds for rival in self._by_kind[word.tag, kind]]
        pool = siblings if siblings and self._random.random() < 0.5 else self._by_tag[word.tag]
        if not pool:
            return None
        rival = self._random.choice(pool)
        alike = {*kinds, *lexicon.synonyms(word.lemma, word.pos)}
        is_kind = word.lemma in lexicon.broader(rival.lemma, rival.pos)
        if rival.lemma in alike or is_kind or rival.stem in {w.stem for w in words}:
            return None
        is_subject = word.dep in ("nsubj", "nsubjpass") and word.pos == "NOUN"
        return {j: rival}, ("distinct",) if is_subject else _EITHER

    def _opposite(self, words: Sequence[Word], slots: list[int]) -> Change | None:
        options = [
            (j, self._by_lemma[words[j].tag, lemma])
            for j in slots
            for lemma in sorted(lexicon.antonyms(words[j].lemma, 2))
            if (words[j].tag, lemma) in self._by_lemma
        ]
        if not options:
            return None
        j, opposite = self._random.choice(options)
        return {j: opposite}, ("conflict",) if words[j].dep in ("ROOT", "acomp") else _EITHER

    def _two_slots(self, words: Sequence[Word], slots: list[int]) -> Change | None:
        """Another number alone is a conflict. With another thing that it belongs to, it is none."""
        numbers = [j for j in slots if _FIGURE.fullmatch(words[j].text)]
        if not numbers:
            return None
        j = self._random.choice(numbers)
        figure = re.sub(r"\d+", lambda n: str(int(n[0]) + self._random.randint(1, 9)), words[j].text, count=1)
        changed = {j: replace(words[j], text=figure)}
        if (
            words[j].dep not in ("nummod", "npadvmod", "attr", "dobj", "pobj")
            or words[words[j].head].pos == "PROPN"
        ):
            return changed, _EITHER
        owners = [k for k in slots if words[k].dep in ("nsubj", "nsubjpass", "poss") and k != words[j].head]
        owner = self._rival(words, owners) if owners and self._random.random() < 0.5 else None
        return (changed | owner[0], ("distinct",)) if owner else (changed, ("conflict",))

    def _swap(self, words: Sequence[Word], slots: list[int]) -> Change | None:
        fillers = [j for j in slots if words[j].dep in ("nsubj", "dobj", "pobj", "nummod")]
        options = [(j, k) for j in fillers for k in fillers if j < k and words[j].tag == words[k].tag]
        if not options:
            return None
        j, k = self._random.choice(options)
        return {j: words[k], k: words[j]}, ("conflict",) if words[j].tag == "CD" else _EITHER

    def _reordered(self, words: Sequence[Word]) -> Iterator[LabelledPair]:
        """The order of a series of nouns says nothing."""
        for i, word in enumerate(words[:-2]):
            other = words[i + 2]
            is_series = other.dep == "conj" and other.head == i and word.tag == other.tag and i > 0
            are_bare = words[i - 1].head != i and all(w.head != i + 2 for w in words)
            if is_series and are_bare and words[i + 1].norm == "and" and word.pos in ("NOUN", "PROPN", "ADJ"):
                order = [*range(i), i + 2, i + 1, i, *range(i + 3, len(words))]
                moved = [_respelled(words[k], words[n].text) for k, n in enumerate(order)]
                new = np.zeros(len(words), np.float32)
                yield fully_marked(
                    words, moved, np.eye(len(words), dtype=np.float32)[order], (new, new), ["same"]
                )

    def _shortened(self, words: Sequence[Word]) -> Iterator[LabelledPair]:
        """Two cuts of one sentence agree, whatever each has kept."""
        one, other = self._cut(words), self._cut(words) if self._random.random() < 0.7 else list(words)
        links = np.array([[word is twin for twin in other] for word in one], np.float32)
        if min(len(one), len(other)) > 3 and links.sum() < max(links.shape):
            yield fully_marked(one, other, links, (1 - links.max(axis=1), 1 - links.max(axis=0)), ["overlap"])

    def _cut(self, words: Sequence[Word]) -> list[Word]:
        details = [
            word.index for word in words if word.dep in _DETAILS and (is_content(word) or word.dep == "prep")
        ]
        gone = {self._random.choice(details)} if details else set()
        for _ in words:
            gone |= {word.index for word in words if word.head in gone}
        return [word for word in words if word.index not in gone]


def _respelled(word: Word, text: str) -> Word:
    return replace(word, text=text, norm=text.lower(), stem=stem(text.lower()))


def _labelled(one: Sequence[Word], other: Sequence[Word], shared: list[int], change: Change) -> LabelledPair:
    rivals, relations = change
    place = {word.norm: i for i, word in enumerate(one)}
    links = np.eye(len(one), dtype=np.float32) if one is other else unknown(len(one), len(other))
    new = np.zeros(len(one), np.float32), np.zeros(len(other), np.float32)
    changed = list(other)
    for j in shared:
        links[place[other[j].norm], j] = 1
    for j, rival in rivals.items():
        text = rival.text[0].upper() + rival.text[1:] if j == 0 else rival.text
        changed[j] = _respelled(other[j], text)
        new[0][place[other[j].norm]] = new[1][j] = 1
        if rival.norm in place:
            links[place[rival.norm], j] = UNKNOWN
    return fully_marked(one, changed, links, new, relations)
