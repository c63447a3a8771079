"""What a sentence takes for known, and whether a digest's earlier sentences have told it.

`referents` finds the pronouns that open a sentence, and needs no parse. This finds the rest.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from sentfuse._digest.ellipses import is_a_bare_answer, lacks_its_subject
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import is_connected
from sentfuse._digest.introductions import unintroduced
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.referents import Lean
from sentfuse._digest.studies import Studies
from sentfuse._documents.blocks import Kind
from sentfuse._text import lexicon
from sentfuse._text.analysis import stem
from sentfuse._text.pronouns import antecedent, is_person, loose_pronouns, pronoun_kind, pronouns
from sentfuse._text.quantities import is_time
from sentfuse._text.similarity import plain_words, term
from sentfuse._text.tree import SUBJECTS, Tree

_DEMONSTRATIVES = frozenset("this that these those such".split())
_ENDINGS = frozenset(["too", "either"])
_LINKS = re.compile(
    r"(?:At the time|For (?:instance|example)|As a result|After all|(?:Since|By|Until) then)\b"
)
_SEQUELS = _ENDINGS | frozenset("however instead then therefore thus meanwhile likewise".split())
_ORDINALS = frozenset("first last next only".split())
_DEFINING = ("relcl", "acl", "appos", "ccomp", "nummod")
_STANDS_IN = 0.6
"""From this cosine on, another document's sentence prepares the reader as the writer's own would."""
_COMMON = 6.0
_SENSES = 2


@dataclass(frozen=True, slots=True)
class _Need:
    """Any one of these meets it."""

    terms: frozenset[str] = frozenset()
    passage: Excerpt | None = None
    allows_a_stand_in: bool = False
    document: int | None = None


class References:
    def __init__(
        self,
        documents: Sequence[Sequence[Excerpt]],
        reports: Container[int],
        neighbours: Neighbours,
        studies: Studies,
        judge: Judge,
    ) -> None:
        self._studies = studies
        self._reports = reports
        self._neighbours = neighbours
        self._judge = judge
        self._surnames = unintroduced(documents)
        self._is_connected = list(map(is_connected, documents))
        self._mentions = [
            {name: passage for passage in reversed(passages) for name in passage.terms}
            for passages in documents
        ]
        self._spread = Counter(name for mentions in self._mentions for name in mentions)
        self._needs = cache(lambda passage: list(self._needs_of(passage)))

    def are_known(self, passage: Excerpt, earlier: Sequence[Excerpt]) -> bool:
        return all(any(self._meets(other, need) for other in earlier) for need in self._needs(passage))

    def is_complete(self, passage: Excerpt, earlier: Sequence[Excerpt]) -> bool:
        """Whether they supply the words that it leaves out. That is the least that any reader needs."""
        return all(any(self._meets(other, need) for other in earlier) for need in self._gaps(passage))

    def suppliers(self, passage: Excerpt, others: Sequence[Excerpt]) -> list[list[bool]]:
        """For each thing that it takes for known, which of the others tell it."""
        return [[o is not passage and self._meets(o, need) for o in others] for need in self._needs(passage)]

    def prepares(self, passage: Excerpt, later: Excerpt) -> bool:
        return any(self._meets(passage, need) for need in self._needs(later))

    def _meets(self, passage: Excerpt, need: _Need) -> bool:
        if passage is need.passage or passage.document == need.document:
            return True
        if any(not need.terms.isdisjoint(p.terms) for p in (passage, *passage.above)):
            return True
        vector = self._neighbours.vector
        return bool(
            need.passage and need.allows_a_stand_in and vector(passage) @ vector(need.passage) >= _STANDS_IN
        )

    def _needs_of(self, passage: Excerpt) -> Iterator[_Need]:
        for surname in self._surnames.get(passage, ()):
            yield _Need(frozenset([term(plain_words(surname)[-1])[0]]))
        if not self._has_context(passage):
            return
        yield from self._gaps(passage)
        if self._studies.is_finding(passage):
            yield _Need(passage=self._studies.method(passage.document))
        tree = self._judge.tree(passage.text)
        if passage.lean is Lean.NOTHING and (_LINKS.match(passage.text) or _continues(tree)):
            yield _Need(passage=passage.previous)
        subject = tree.subject(tree.root)
        if subject is not None and "also" in map(tree.norm, tree.children[tree.root]):
            yield _Need(frozenset([tree.words[subject].stem]), passage.previous)
        for i, word in enumerate(tree.words):
            if word.pos == "NOUN" and (need := self._need_of_noun(passage, tree, i)):
                yield need

    def _has_context(self, passage: Excerpt) -> bool:
        return passage.position > 0 and passage.kind is Kind.SENTENCE and self._is_connected[passage.document]

    def _gaps(self, passage: Excerpt) -> Iterator[_Need]:
        if not self._has_context(passage):
            return
        tree = self._judge.tree(passage.text)
        if is_a_bare_answer(passage, tree):
            yield _Need(passage=passage.previous)
        elif lacks_its_subject(tree):
            yield _Need(document=passage.document)

    def _need_of_noun(self, passage: Excerpt, tree: Tree, i: int) -> _Need | None:
        word, determiners = tree.words[i], set(map(tree.norm, tree.dependents(i, ["predet", "det"])))
        if tree.quoted[i] or is_time(word) or any(other.stem == word.stem for other in tree.words[:i]):
            return None
        if determiners & _DEMONSTRATIVES and not tree.dependents(i, ["relcl"]):
            return _Need(frozenset([word.stem]), passage.previous)
        if "the" not in determiners or _defines_itself(tree, i):
            return None
        kin = lexicon.synonyms(word.lemma, "NOUN", _SENSES) | lexicon.derivations(word.lemma, _SENSES)
        terms = frozenset([word.stem, *map(stem, kin)])
        mention = self._mentions[passage.document].get(word.stem, passage)
        is_subject = tree.deps[i] in SUBJECTS and passage.document in self._reports
        if mention.start < passage.start:
            is_general = self._spread[word.stem] > 1 or term(word.norm)[1] < _COMMON
            was_taken_for_known = f"the {word.norm}" in " ".join(mention.words)
            return None if is_general and was_taken_for_known and not is_subject else _Need(terms)
        # "The move" and "the gunman" give a new name to something in the sentence before.
        return _Need(terms, passage.previous, allows_a_stand_in=True) if is_subject else None


def _continues(tree: Tree) -> bool:
    """Whether it has a pronoun with nothing to point to, or a word such as "either" or "instead"."""
    loose = (i for i in loose_pronouns(tree) if tree.norm(i) != "it" or tree.deps[i] in ("dobj", "pobj"))
    # The tagger takes some short nouns for names, and any name may be a "she".
    people = (
        i
        for i in pronouns(tree)
        if pronoun_kind(tree, i) == "person"
        and (noun := antecedent(tree, i)) is not None
        and tree.words[noun].text.islower()
        and not is_person(tree, noun)
    )
    # "The larger ones" leaves its noun out, unless the sentence has given it.
    ones = [
        i for i in range(len(tree)) if tree.norm(i) == "ones" and all(w.tag != "NNS" for w in tree.words[:i])
    ]
    pointers = (
        i
        for i in range(len(tree))
        if tree.norm(i) in ("this", "that")
        and tree.deps[i] in ("nsubj", "dobj", "pobj")
        and tree.words[i].tag == "DT"
    )
    sequels = (i for i in tree.children[tree.root] if tree.norm(i) in _SEQUELS)
    subject = tree.subject(tree.root)
    # "The two" and "one" leave their noun out.
    counts = (
        [subject]
        if subject is not None
        and tree.words[subject].tag == "CD"
        and tree.words[subject].text.isalpha()
        and not tree.dependents(subject, ["prep"])
        else []
    )
    ends_in_one = tree.norm(len(tree) - 1) in _ENDINGS
    return ends_in_one or any(
        not tree.quoted[i] for i in (*loose, *people, *ones, *pointers, *sequels, *counts)
    )


def _defines_itself(tree: Tree, noun: int) -> bool:
    """As "the head of the firm", "the Ohio plant" and "the largest fine" do."""
    before = [tree.words[i] for i in tree.phrases[noun] if i < noun]
    return any(
        tree.norm(i - 1) != ","
        for child in tree.dependents(noun, [*_DEFINING, "prep"])
        for i in tree.phrases[child][:1]
    ) or any(w.pos in ("PROPN", "NUM") or w.tag in ("JJS", "RBS") or w.norm in _ORDINALS for w in before)
