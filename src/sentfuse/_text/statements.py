"""From a parsed input to the independent statements that it makes."""

import re
from dataclasses import replace
from itertools import pairwise

from sentfuse._text.cutting import cut
from sentfuse._text.sentence import Sentence, Word
from sentfuse._text.tree import Link, Tree, glue, paired_marks

_LIST_MARKER = re.compile(r"\s*(?:[-*•–]|\(?\d\d?[.)])\s+(?=\w*[A-Za-z])")
# These tie a sentence to one before it, which a fusion does not have.
_CONNECTIVES = frozenset(
    "and but yet so also however meanwhile moreover furthermore additionally nevertheless "
    "nonetheless still instead thus therefore indeed plus besides".split()
)


def statements(sentence: Sentence) -> list[Tree]:
    """One tree for each sentence of the input, and for each clause between semicolons."""
    words = sentence.words
    enclosed = {
        i
        for opener, closer in paired_marks(words)
        if opener >= 0 and closer < len(words)
        for i in range(opener + 1, closer + 1)
    }
    marker = _LIST_MARKER.match(sentence.text)
    opening = next((w.index for w in words if marker and w.start >= marker.end()), 0)
    later = words[opening + 1 :]
    starts = [opening] + [w.index for w in later if _opens_statement(words, w) and w.index not in enclosed]
    trees = []
    for first, end in pairwise([*starts, len(words)]):
        if any(char.isalnum() for word in words[first:end] for char in word.norm):
            trees += _split_at_semicolons(_balanced(Tree(_links(words, first, end))))
    return [_without_connective(tree) for tree in trees]


def whole(sentence: Sentence) -> Tree:
    """The input as one tree, with all its words in their places. It needs a word."""
    return Tree(_links(sentence.words, 0, len(sentence.words)))


def is_headline(tree: Tree) -> bool:
    """Whether nearly every word has a capital, so that the tagger takes them all for names."""
    long = [word.text for word in tree.words if len(word.text) > 3 and word.text[0].isalpha()]
    return len(long) >= 4 and all(text[0].isupper() for text in long) and not all(map(str.isupper, long))


def _opens_statement(words: list[Word], word: Word) -> bool:
    """The parser ends a sentence at the stop of a title that it does not know, as in "Sgt. Ruiz"."""
    before = words[max(word.index - 2, 0)]
    is_title = before.text.istitle() and len(before.text) <= 4 and word.pos == "PROPN"
    return word.opens_sentence and not (is_title and words[word.index - 1].norm == ".")


def _links(words: list[Word], first: int, end: int) -> list[Link]:
    return [(word, _head(words, word), word.dep) for word in words[first:end]]


def _head(words: list[Word], word: Word) -> Word | None:
    """Marks can be cut away, so none may be a head."""
    while word.head != word.index:
        word = words[word.head]
        if not word.is_punct:
            return word
    return None


def _balanced(tree: Tree) -> Tree:
    """Close a quotation that runs past the end, and drop any other mark that has no partner."""
    unclosed = [opener for opener, closer in tree.pairs if closer == len(tree)]
    stray = {closer for opener, closer in tree.pairs if opener < 0} | set(unclosed)
    closing: list[Link] = []
    if len(unclosed) == 1 and tree.norm(unclosed[0]) in ('"', "``") and unclosed[0] + 1 < len(tree):
        stray.remove(unclosed[0])
        closing.append((_closing_quote(tree.words[unclosed[0]]), tree.words[tree.root], "punct"))
    links = [tree.link(i) for i in range(len(tree)) if i not in stray or i == tree.root]
    return Tree(links + closing) if stray or closing else tree


def _closing_quote(opener: Word) -> Word:
    return replace(glue('"'), text="”" if opener.text == "“" else '"')


def _split_at_semicolons(tree: Tree) -> list[Tree]:
    for mark, word in enumerate(tree.words):
        if word.norm != ";" or tree.quoted[mark] or tree.bracketed[mark]:
            continue
        sides = [range(mark), range(mark + 1, len(tree))]
        tops = [[i for i in side if tree.heads[i] not in side and not _is_joiner(tree, i)] for side in sides]
        if all(len(top) == 1 and _is_independent(tree, top[0]) for top in tops):
            first, second = (cut(tree, side, top[0]) for side, top in zip(sides, tops, strict=True))
            return [first, *_split_at_semicolons(second)]
    return [tree]


def _is_joiner(tree: Tree, i: int) -> bool:
    return tree.words[i].is_punct or tree.deps[i] == "cc"


def _is_independent(tree: Tree, i: int) -> bool:
    return tree.is_clause(i) and tree.dependent(i, ["mark"]) is None


def _without_connective(tree: Tree) -> Tree:
    kept = tree.phrases[tree.root] or list(range(len(tree)))
    first = kept[0]
    is_connective = tree.norm(first) in _CONNECTIVES and tree.deps[first] in ("cc", "advmod")
    attaches_to_clause = (
        tree.deps[first] == "cc" or tree.norm(first + 1) == "," or tree.is_clause(tree.heads[first])
    )
    if is_connective and attaches_to_clause and not tree.children[first] and not tree.quoted[first]:
        kept = kept[1:]
    return cut(tree, kept)
