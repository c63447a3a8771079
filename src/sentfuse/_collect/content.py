"""The content words of a text, and which of them another text has too."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from sentfuse._text import lexicon
from sentfuse._text.analysis import analyse, stem
from sentfuse._text.sentence import Sentence, Word

_SENSES = 4
_CONTENT = frozenset(["NOUN", "PROPN", "NUM", "VERB", "ADJ", "ADV", "X", "INTJ"])
# These carry a sentence's grammar or its attribution, and fusing adds and drops them freely.
_LIGHT = frozenset(
    """
    be have do get go make take say tell accord also both very just too so then well however still
    there here about as such other own same more most now already even only when where while how why
    mr mrs ms dr s include result order able
    """.split()
)
_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_NEGATIONS = frozenset("not n't no never nobody none nothing neither nor without".split())
_SPELLINGS = (
    {word: str(value) for value, word in enumerate(_NUMERALS)}
    | {word: str(20 + 10 * step) for step, word in enumerate(_TENS)}
    | {"%": "percent", "$": "dollar", "€": "euro", "£": "pound"}
)
_PART = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[%$€£]")
_MARK_INSIDE = re.compile(r"(?<=\d),(?=\d{3})|(?<=[^\W\d])\.|[\u0300-\u036f]")


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """A content word, or one part of a word such as "ten-year"."""

    word: Word
    forms: frozenset[str]
    relatives: frozenset[str]

    @property
    def is_specific(self) -> bool:
        """Names, numbers and negations cannot be put in other words."""
        return self.word.pos in ("PROPN", "NUM") or self.word.norm in _NEGATIONS


class Bag:
    """Terms, kept so that looking for a match among them takes one step."""

    def __init__(self, terms: Collection[Term]) -> None:
        self.forms = frozenset().union(*(term.forms for term in terms))
        self.relatives = frozenset().union(*(term.relatives for term in terms))

    def meets(self, term: Term) -> bool:
        return not (term.relatives.isdisjoint(self.forms) and self.relatives.isdisjoint(term.forms))


class Content:
    """A text's terms. A term's `neighbours` govern it or depend on it, through any function words."""

    def __init__(self, sentence: Sentence) -> None:
        every = [term for word in sentence.words for term in _terms(word)]
        self.sentence = sentence
        self.terms = [term for term in every if _is_content(term.word) and _LIGHT.isdisjoint(term.forms)]
        self._bag = Bag(self.terms)
        # The tagger may take a word for content in one text only.
        self._bag.forms = Bag(every).forms
        at: defaultdict[int | None, list[Term]] = defaultdict(list)
        below: defaultdict[int | None, list[Term]] = defaultdict(list)
        for term in self.terms:
            at[term.word.index].append(term)
            below[self._governor(term.word)].append(term)
        self.neighbours = {
            term: at[self._governor(term.word)] + below[term.word.index] for term in self.terms
        }

    def has(self, term: Term) -> bool:
        return self._bag.meets(term)

    def role(self, term: Term) -> tuple[str, str]:
        """The term's part of speech, and the preposition that leads to it, if any."""
        head = self.sentence.words[term.word.head]
        return term.word.pos, head.lemma if head.dep == "prep" else ""

    def _governor(self, word: Word) -> int | None:
        while word.head != word.index:
            word = self.sentence.words[word.head]
            if _is_content(word):
                return word.index
        return None


def read_content(texts: Sequence[str]) -> list[Content]:
    return [Content(sentence) for sentence in analyse(texts, entities=False)]


def _is_content(word: Word) -> bool:
    return word.norm in _NEGATIONS or (word.pos in _CONTENT and word.lemma not in _LIGHT)


def _terms(word: Word) -> Iterator[Term]:
    spelling = "not" if word.norm in _NEGATIONS else word.norm
    parts = _PART.findall(_MARK_INSIDE.sub("", unicodedata.normalize("NFD", spelling)))
    for part in parts:
        lemma = word.lemma if len(parts) == 1 else part
        forms = frozenset([lemma, stem(lemma), stem(_SPELLINGS.get(part, part))])
        related = lexicon.derivations(lemma, _SENSES)
        if word.pos != "PROPN":
            related |= lexicon.synonyms(lemma, word.pos, _SENSES)
        yield Term(word, forms, forms | related)
