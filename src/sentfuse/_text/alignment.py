"""Which words of two statements say the same thing, judged in context."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sentfuse._text.analysis import stem
from sentfuse._text.equivalence import (
    DERIVED,
    INFLECTED,
    are_opposed,
    closeness,
    is_content,
    is_kind_of,
    likeness,
)
from sentfuse._text.quantities import is_figure
from sentfuse._text.scope import is_reporting
from sentfuse._text.sentence import Word
from sentfuse._text.tree import VERBS, Tree

_ROLES = {"nsubj": "agent", "nsubjpass": "patient", "dobj": "patient", "npadvmod": "oblique"}
_PARAPHRASE = {"VERB": 0.42, "ADJ": 0.55, "ADV": 0.55, "NOUN": 0.42}
# A noun is a paraphrase only amid this many shared words: "sells cats" is not "sells dogs".
_NOUN_CONTEXT = 5


def governor(tree: Tree, i: int) -> tuple[int, str]:
    """The content word that this one depends on, and its role there. Active and passive agree."""
    head, dep = tree.heads[i], tree.deps[i]
    if dep == "conj" and tree.words[i].pos not in VERBS:
        return governor(tree, head)
    if dep == "pobj" and tree.heads[head] >= 0:
        return tree.heads[head], "agent" if tree.deps[head] == "agent" else "oblique"
    return head, _ROLES.get(dep, dep)


def argument(tree: Tree, verb: int, role: str) -> int | None:
    """The verb's "agent" or "patient", seen through joined verbs and relative pronouns."""
    found = next((i for i in tree.phrases[verb] if governor(tree, i) == (verb, role)), None)
    is_passive = tree.dependent(verb, ["auxpass", "agent"]) is not None
    if found is None and tree.deps[verb] == "conj" and (role == "patient") == is_passive:
        shared = tree.subject(verb)
        is_participle = tree.words[verb].tag == "VBN" and not tree.is_finite(verb)
        found = None if is_participle and not is_passive else shared
    if found is not None and tree.words[found].tag in ("WP", "WDT") and tree.deps[verb] == "relcl":
        return tree.heads[verb]
    return found


def complement(tree: Tree, verb: int, role: str) -> int | None:
    """As `argument`, with the further role "predicate": "safe" in "is safe"."""
    if role == "predicate":
        return tree.dependent(verb, ["acomp", "attr", "xcomp", "ccomp"])
    return argument(tree, verb, role)


class Alignment:
    """`forward` pairs words of `one` with words of `other`, one to one. `backward` is its inverse."""

    def __init__(self, one: Tree, other: Tree) -> None:
        self.one, self.other = one, other
        self.alike = likeness(one.words, other.words)
        self.forward: dict[int, int] = {}
        self.backward: dict[int, int] = {}
        self._pair_content()
        self._pair_paraphrases()
        self._pair_function_words()

    def flipped(self) -> Alignment:
        mirror = object.__new__(Alignment)
        mirror.one, mirror.other = self.other, self.one
        mirror.alike = {(j, i): degree for (i, j), degree in self.alike.items()}
        mirror.forward, mirror.backward = dict(self.backward), dict(self.forward)
        mirror.closeness = self.closeness.T
        return mirror

    @cached_property
    def closeness(self) -> NDArray[np.float32]:
        return closeness(self.one.words, self.other.words)

    @cached_property
    def echoed(self) -> set[int]:
        """Words of `one` that `other` has, paired or not."""
        repeated = {i for (i, _), degree in self.alike.items() if degree >= DERIVED}
        theirs = {part for word in self.other.words for part in _parts(word)}
        repeated.update(i for i, word in enumerate(self.one.words) if theirs.issuperset(_parts(word)))
        return set(self.forward) | {i for i in repeated if is_content(self.one.words[i])}

    def tells_apart(self, i: int, j: int) -> bool:
        """Whether one noun names two things: "the diesel model" and "the petrol model"."""
        if "PROPN" in (self.one.words[i].pos, self.other.words[j].pos):
            return False
        theirs = set(self.backward) | {k for _, k in self.alike}
        return not _classifiers(self.one, i, self.echoed).isdisjoint(_classifiers(self.other, j, theirs))

    def pair(self, i: int, j: int) -> None:
        self.forward[i], self.backward[j] = j, i

    def _is_free(self, i: int, j: int) -> bool:
        return i not in self.forward and j not in self.backward

    def _pair_content(self) -> None:
        ranked = []
        for (i, j), degree in self.alike.items():
            if is_content(self.one.words[i]) and is_content(self.other.words[j]):
                context = self._context(i, j)
                if degree >= DERIVED or context >= 1:
                    ranked.append((-2 * degree - 0.5 * context, abs(i - j), i, j))
        for _, _, i, j in sorted(ranked):
            if self._is_free(i, j):
                self.pair(i, j)

    def _context(self, i: int, j: int) -> float:
        """How many neighbours, in the text and in the tree, are alike too."""
        one, other = self.one, self.other
        beside = sum(
            self.alike.get((i + step, j + step), 0) * (1 if is_content(one.words[i + step]) else 0.4)
            for step in (-1, 1)
            if 0 <= i + step < len(one)
        )
        theirs = _relatives(other, j)
        related = sum(any((a, b) in self.alike for b in theirs) for a in _relatives(one, i))
        return beside + related + 0.3 * (governor(one, i)[1] == governor(other, j)[1])

    def _pair_paraphrases(self) -> None:
        """Pair different words that fill the same place and mean much the same."""
        one, other = self.one, self.other
        shared = len(self.forward)
        ranked = []
        for i, j in np.argwhere(self.closeness >= min(_PARAPHRASE.values())).tolist():
            a, b = one.words[i], other.words[j]
            is_close = a.pos == b.pos and self.closeness[i, j] >= _PARAPHRASE[a.pos] and not are_opposed(a, b)
            if is_close and (a.pos != "NOUN" or shared >= _NOUN_CONTEXT or self.closeness[i, j] >= 0.75):
                ranked.append((-float(self.closeness[i, j]), i, j))
        if shared >= 2:
            loose = [j for j, word in enumerate(other.words) if j not in self.backward and is_content(word)]
            ranked += [
                (-0.4, i, j)
                for i, a in enumerate(one.words)
                if i not in self.forward and a.pos in ("NOUN", "VERB")
                for j in loose
                if is_kind_of(a, other.words[j]) or is_kind_of(other.words[j], a)
            ]
        ranked += [
            (0.0, i, j)
            for i in range(len(one))
            if is_reporting(one, i)
            for j in range(len(other))
            if is_reporting(other, j)
        ]
        for _, i, j in sorted(ranked):
            if self._is_free(i, j) and i not in self._repeated and self._share_place(i, j):
                self.pair(i, j)

    @cached_property
    def _repeated(self) -> set[int]:
        return {i for (i, _), degree in self.alike.items() if degree >= INFLECTED}

    def _share_place(self, i: int, j: int) -> bool:
        (head, role), (their_head, their_role) = governor(self.one, i), governor(self.other, j)
        if role == their_role and self.forward.get(head) == their_head:
            return True
        theirs = _relatives(self.other, j)
        common = sum(self.forward.get(a) in theirs for a in _relatives(self.one, i))
        return common >= (1 if self.one.words[i].pos == "VERB" and role == their_role else 2)

    def _pair_function_words(self) -> None:
        loose = [(i, j) for i, j in sorted(self.alike) if not is_content(self.one.words[i])]
        for _ in range(2):
            for i, j in loose:
                if self._is_free(i, j) and self._is_anchored(i, j):
                    self.pair(i, j)
            loose = [pair for pair in reversed(loose) if self._is_free(*pair)]

    def _is_anchored(self, i: int, j: int) -> bool:
        one, other = self.one, self.other
        theirs = other.children[j]
        if any(self.forward.get(child) in theirs for child in one.children[i]):
            return True
        if one.children[i] and one.deps[i] == "prep":
            return False
        same_head = self.forward.get(one.heads[i]) == other.heads[j] and one.deps[i] == other.deps[j]
        return same_head or self.forward.get(i + 1) == j + 1 or self.forward.get(i - 1) == j - 1


def _classifiers(tree: Tree, noun: int, shared: set[int]) -> set[str]:
    """The kinds of modifier that pick the noun out with words that the other statement lacks."""
    kinds = set()
    for child in tree.children[noun]:
        dep, content = tree.deps[child], [k for k in tree.phrases[child] if is_content(tree.words[k])]
        if content and not any(is_figure(tree.words[k]) for k in content) and shared.isdisjoint(content):
            if dep in ("compound", "nmod") or (dep == "amod" and tree.words[child].entity):
                kinds.add("compound")
            elif dep in ("poss", "prep"):
                kinds.add(tree.norm(child) if dep == "prep" else dep)
    return kinds


def _parts(word: Word) -> list[str]:
    """The stems in a word, so that "16-minute" and "16 minutes" echo each other. A score stays whole."""
    parts = word.norm.split("-")
    if len(parts) == 1 or not parts[-1].isalpha() or parts[0] in ("non", "anti", "ex", "pro"):
        return [word.stem]
    return [stem(part) for part in parts if part not in ("and", "of", "to", "")] or [word.stem]


def _relatives(tree: Tree, i: int) -> list[int]:
    """The content words that this one governs or is governed by."""
    near = [governor(tree, i)[0]]
    for child in tree.children[i]:
        near += tree.children[child] if tree.deps[child] in ("prep", "agent") else [child]
    if tree.deps[i] == "conj" and tree.words[i].pos in VERBS and (subject := tree.subject(i)) is not None:
        near.append(subject)
    return [k for k in dict.fromkeys(near) if k >= 0 and is_content(tree.words[k])]
