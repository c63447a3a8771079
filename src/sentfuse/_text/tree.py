"""A statement as a dependency tree, which can be cut and grafted without touching its words."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from sentfuse._text.sentence import Word
from sentfuse._text.spacing import QUOTES

GLUE_SOURCE = -1
SUBJECTS = frozenset(["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"])
AUXILIARIES = frozenset(["aux", "auxpass"])
NOUNS = frozenset(["NOUN", "PROPN"])
VERBS = frozenset(["VERB", "AUX"])
_FINITE = frozenset(["VBD", "VBZ", "VBP", "MD"])
_BRACKETS = {"(": ")", "[": "]", "{": "}"}

Link = tuple[Word, Word | None, str]
"""A word, its head (None for the root) and their relation."""


def glue(text: str) -> Word:
    """A word or mark that no input supplies."""
    is_mark = not text.isalpha()
    pos, tag = ("PUNCT", text) if is_mark else ("PRON", "WP") if text.startswith("wh") else ("CCONJ", "CC")
    return Word(
        GLUE_SOURCE, 0, text, 0, 0, text, text, text, pos, tag, "", 0, is_punct=is_mark, binds_left=is_mark
    )


class Tree:
    """Words in reading order. Methods take and give positions in `words`, and the root's head is -1."""

    def __init__(self, links: Iterable[Link]) -> None:
        """The first word without a head in the tree becomes the root, and adopts any others."""
        listed = list(links)
        self.words = [word for word, _, _ in listed]
        self.position: dict[Word | None, int] = {word: i for i, word in enumerate(self.words)}
        self.heads = [self.position.get(head, -1) for _, head, _ in listed]
        self.deps = [dep for _, _, dep in listed]
        orphans = [i for i, head in enumerate(self.heads) if head < 0]
        self.root = min(orphans, key=lambda i: (listed[i][1] is not None, self.words[i].is_punct))
        for i in orphans:
            self.heads[i] = self.root
            if self.deps[i] == "ROOT":
                self.deps[i] = "parataxis"
        self.heads[self.root], self.deps[self.root] = -1, "ROOT"
        self.children: list[list[int]] = [[] for _ in listed]
        for i, head in enumerate(self.heads):
            if head >= 0:
                self.children[head].append(i)

    def __len__(self) -> int:
        return len(self.words)

    def link(self, i: int) -> Link:
        return self.words[i], self.words[self.heads[i]] if i != self.root else None, self.deps[i]

    def links(self) -> list[Link]:
        return [self.link(i) for i in range(len(self))]

    @cached_property
    def length(self) -> int:
        return sum(word.length for word in self.words)

    @cached_property
    def top_down(self) -> list[int]:
        order = [self.root]
        for i in order:
            order.extend(self.children[i])
        return order

    @cached_property
    def phrases(self) -> list[list[int]]:
        """Each word with all that hangs from it, in order and without marks."""
        phrases = [[] if word.is_punct else [i] for i, word in enumerate(self.words)]
        for i in reversed(self.top_down):
            phrases[i].sort()
            if i != self.root:
                phrases[self.heads[i]] += phrases[i]
        return phrases

    def span(self, i: int) -> tuple[int, int]:
        """The first and last word of a phrase."""
        phrase = self.phrases[i] or [i]
        return phrase[0], phrase[-1]

    def is_contiguous(self, i: int) -> bool:
        first, last = self.span(i)
        return len(self.phrases[i]) == sum(not word.is_punct for word in self.words[first : last + 1])

    def ancestors(self, i: int) -> Iterator[int]:
        while (i := self.heads[i]) >= 0:
            yield i

    def dependents(self, i: int, deps: Collection[str]) -> list[int]:
        return [child for child in self.children[i] if self.deps[child] in deps]

    def dependent(self, i: int, deps: Collection[str]) -> int | None:
        return next((child for child in self.children[i] if self.deps[child] in deps), None)

    def norm(self, i: int | None) -> str:
        """Empty for no word, or past either end."""
        return self.words[i].norm if i is not None and 0 <= i < len(self.words) else ""

    def subject(self, verb: int) -> int | None:
        """The verb's own subject, or the one that it shares with the verb that it is joined to."""
        own = self.dependent(verb, SUBJECTS)
        return self.subject(self.heads[verb]) if own is None and self.deps[verb] == "conj" else own

    def verb_above(self, i: int) -> int:
        """The nearest verb that the word hangs from, or else the root."""
        return next((k for k in self.ancestors(i) if self.words[k].pos in VERBS), self.root)

    def is_passive(self, verb: int) -> bool:
        return self.dependent(verb, ["auxpass"]) is not None

    def is_finite(self, verb: int) -> bool:
        first = self.dependent(verb, AUXILIARIES)
        if first is not None and first < verb:
            return self.words[first].tag in _FINITE
        # The tagger often takes a past tense for a participle.
        is_past = self.words[verb].tag == "VBN" and self.dependent(verb, ["dobj", "ccomp"]) is not None
        return self.words[verb].tag in _FINITE or is_past

    def is_clause(self, i: int) -> bool:
        """Whether the word heads a subject and a finite verb."""
        return self.words[i].pos in VERBS and self.dependent(i, SUBJECTS) is not None and self.is_finite(i)

    def conjuncts(self, i: int) -> list[int]:
        """The word and those joined to it after it."""
        joined = [i]
        for member in joined:
            joined.extend(self.dependents(member, ["conj"]))
        return sorted(joined)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """Opening and closing quotes and brackets. A missing one is at -1 or at the tree's length."""
        return paired_marks(self.words)

    @cached_property
    def quoted(self) -> list[bool]:
        return self._inside([pair for pair in self.pairs if self._is_quote(pair)])

    @cached_property
    def bracketed(self) -> list[bool]:
        return self._inside([pair for pair in self.pairs if not self._is_quote(pair)])

    def _is_quote(self, pair: tuple[int, int]) -> bool:
        return (self.norm(pair[0]) or self.norm(pair[1])) in QUOTES

    def _inside(self, pairs: list[tuple[int, int]]) -> list[bool]:
        return [any(opener < i < closer for opener, closer in pairs) for i in range(len(self))]


def paired_marks(words: Sequence[Word]) -> list[tuple[int, int]]:
    pairs = []
    opened: list[tuple[int, str]] = []
    for i, word in enumerate(words):
        if word.norm in _BRACKETS:
            opened.append((i, _BRACKETS[word.norm]))
        elif word.norm in QUOTES and word.binds_right:
            opened.append((i, _quote_kind(word)))
        elif word.norm in QUOTES or word.norm in _BRACKETS.values():
            kind = _quote_kind(word) if word.norm in QUOTES else word.norm
            match = next((entry for entry in reversed(opened) if entry[1] == kind), None)
            if match and not (word.tag == "POS" and _closes_later(words, i)):
                opened.remove(match)
                pairs.append((match[0], i))
            elif kind != "'" and not (kind == '"' and words[i - 1].norm[-1].isdigit()):
                # A lone apostrophe is a possessive, and a lone quote after a number means inches.
                pairs.append((-1, i))
    return pairs + [(i, len(words)) for i, kind in opened if kind != "'"]


def _quote_kind(word: Word) -> str:
    return "'" if word.norm in ("'", "`") else '"'


def _closes_later(words: Sequence[Word], i: int) -> bool:
    return any(word.norm == "'" and word.binds_left for word in words[i + 1 :])
