"""Documents that say what their writers did, and then what they found."""

from collections.abc import Sequence
from functools import cache
from itertools import islice

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.figures import amounts_in
from sentfuse._digest.judge import Judge
from sentfuse._text.tree import AUXILIARIES, Tree

_OPENING_SENTENCES = 4
_OWN = frozenset(["we", "this", "our"])


class Studies:
    def __init__(self, documents: Sequence[Sequence[Excerpt]], judge: Judge) -> None:
        self._documents = documents
        self._judge = judge
        self.method = cache(self._method)

    def is_finding(self, passage: Excerpt) -> bool:
        """Without its own method, a reader takes it for a finding of the study before."""
        method = self.method(passage.document)
        return method is not None and method.start < passage.start and self._is_past(passage)

    def is_background(self, passage: Excerpt) -> bool:
        method = self.method(passage.document)
        return method is not None and passage.start < method.start

    def _method(self, document: int) -> Excerpt | None:
        """ "We surveyed 80 farms", after nothing but general truths in the present tense."""
        sentences = (passage for passage in self._documents[document] if not passage.is_fragment)
        opening = list(islice(sentences, _OPENING_SENTENCES))
        if all(_OWN.isdisjoint(passage.words) for passage in opening):
            return None
        for passage in opening:
            if amounts_in(passage.text) and _tells_of_own_work(self._judge.tree(passage.text)):
                return passage
            if amounts_in(passage.text) or self._is_past(passage):
                break
        return None

    def _is_past(self, passage: Excerpt) -> bool:
        tree = self._judge.tree(passage.text)
        # The tagger often takes a past tense for a participle.
        return any(
            word.tag == "VBD"
            or (word.tag == "VBN" and tree.is_clause(i) and not tree.dependents(i, AUXILIARIES))
            for i, word in enumerate(tree.words)
        )


def _tells_of_own_work(tree: Tree) -> bool:
    return any(
        tree.words[verb].tag in ("VBD", "VBP")
        and tree.words[verb].lemma not in ("be", "have")
        and tree.dependents(verb, ["dobj", "ccomp"])
        and not tree.quoted[verb]
        and tree.norm(tree.span(subject)[0]) in _OWN
        for verb in range(len(tree))
        if (subject := tree.dependent(verb, ["nsubj"])) is not None
    )
