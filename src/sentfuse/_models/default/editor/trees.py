"""A tree for the editor's text, from the trees that its words came from, so that it can be edited further."""

from collections.abc import Iterator, Sequence

from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.shortening.optional import JOINED
from sentfuse._text.cutting import tidy
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Link, Tree


def as_tree(words: Sequence[Word], alignment: Alignment) -> Tree:
    """Each word hangs from the nearest of its old ancestors that is written, in either wording."""
    heads: dict[Word, Word | None] = dict.fromkeys(words)
    deps: dict[Word, str] = {}
    views = sorted((alignment, alignment.flipped()), key=lambda v: -len(heads.keys() & v.one.position.keys()))
    for view in views:
        for i in view.one.top_down:
            if (word := view.one.words[i]) in heads:
                deps[word] = view.one.deps[i]
                heads[word] = next(
                    (h for h in _possible_heads(view, i) if h in heads and not _is_under(h, word, heads)),
                    None,
                )
    tops = [word for word in deps if heads[word] is None and not word.is_punct] or list(words[:1])
    root = max(tops, key=lambda top: (deps.get(top) == "ROOT", sum(_is_under(w, top, heads) for w in words)))
    links: list[Link] = []
    for at, word in enumerate(words):
        head, dep = heads[word] or root, deps.get(word, "")
        if word not in deps:
            head, dep = _glued(word, words[at + 1 :], root)
        elif dep == "ROOT" and word is not root:
            dep = JOINED if head is root else "dep"
        links.append((word, None if word is root else head, dep))
    return Tree(tidy(links))


def _possible_heads(view: Alignment, i: int) -> Iterator[Word]:
    """A root, or a word whose whole line is gone, takes the place of its partner."""
    for above in view.one.ancestors(i):
        yield view.one.words[above]
        if above in view.forward:
            yield view.other.words[view.forward[above]]
    if i in view.forward:
        yield from (view.other.words[above] for above in view.other.ancestors(view.forward[i]))


def _is_under(word: Word | None, top: Word, heads: dict[Word, Word | None]) -> bool:
    while word is not None and word is not top:
        word = heads[word]
    return word is top


def _glued(word: Word, rest: Sequence[Word], root: Word) -> tuple[Word, str]:
    """A relative pronoun is the subject of the verb after it, and "and" goes with the phrase after it."""
    if word.is_punct:
        return root, "punct"
    if word.pos == "PRON":
        return next((verb for verb in rest if verb.pos in ("VERB", "AUX")), root), "nsubj"
    return next((later for later in rest if later.source >= 0 and not later.is_punct), root), "cc"
