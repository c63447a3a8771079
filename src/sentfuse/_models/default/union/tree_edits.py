"""Putting a phrase of one tree into another."""

from collections.abc import Collection, Iterable

from sentfuse._models.default.shortening.optional import cuts
from sentfuse._text.cutting import cut, is_set_off, tidy
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Link, Tree, glue


def lean(tree: Tree, top: int, redundant: Collection[int]) -> list[int]:
    """The phrase, without the optional phrases in it that are redundant."""
    dropped: set[int] = set()
    allowed = cuts(tree)
    for i in tree.phrases[top]:
        if i != top and i in redundant and allowed[i] and tree.norm(tree.span(i)[0] - 1) not in ("a", "an"):
            dropped.update(tree.phrases[i])
            if tree.deps[i] == "conj":
                dropped.update(k for cc in tree.dependents(tree.heads[i], ["cc"]) for k in tree.phrases[cc])
    return [i for i in tree.phrases[top] if i not in dropped]


def hung(tree: Tree, kept: Collection[int], top: int, head: Word | None, dep: str) -> list[Link]:
    """The kept words of a phrase, with their marks, hanging from a new head."""
    phrase = cut(tree, kept, top)
    links = [(word, head, dep) if i == phrase.root else phrase.link(i) for i, word in enumerate(phrase.words)]
    first, last = min(kept), max(kept)
    if (first - 1, last + 1) in tree.pairs and tree.norm(first - 1) in ("(", "["):
        opener, closer = ((tree.words[i], tree.words[top], "punct") for i in (first - 1, last + 1))
        return [opener, *links, closer]
    if ends_set_off(phrase):
        links.append(mark(",", tree.words[top]))
    return links


def rehung(links: list[Link], top: Word, link: Link) -> list[Link]:
    return [link if word is top else (word, head, dep) for word, head, dep in links]


def ends_set_off(tree: Tree) -> bool:
    last = len(tree) - 1
    inner = [i for i in [last, *tree.ancestors(last)] if i != tree.root and tree.span(i)[1] == last]
    return any(tree.norm(tree.span(i)[0] - 1) == "," and tree.deps[i] not in ("conj", "cc") for i in inner)


def mark(text: str, head: Word) -> Link:
    return glue(text), head, "cc" if text.isalpha() else "punct"


def in_commas(links: list[Link], head: Word) -> list[Link]:
    return links if links[0][0].norm in ("(", "[") else [mark(",", head), *links, mark(",", head)]


def spliced(tree: Tree, first: int, end: int, links: Iterable[Link], heir: Word | None = None) -> Tree | None:
    """Words `first` up to `end` give way to the links, and what hung from them passes to `heir`.

    None if that would reach into a quotation, a bracket or a name.
    """
    for opener, closer in tree.pairs:
        if opener < first <= closer or opener < end <= closer:
            return None
    if any(_is_mid_name(tree, at) for at in (first, end)) or (tree.norm(end) in ("'s", "'") and first == end):
        return None
    gone = set(tree.words[first:end])
    rest = [(word, heir if head in gone else head, dep) for word, head, dep in tree.links()]
    merged = rest[:first] + list(links) + rest[end:]
    if len({word for word, _, _ in merged}) < len(merged):
        return None
    return Tree(tidy(merged))


def _is_mid_name(tree: Tree, at: int) -> bool:
    if not 0 < at < len(tree):
        return False
    before, after = tree.words[at - 1], tree.words[at]
    is_inner = after.entity not in ("", "DATE", "TIME") and not after.opens_entity and not after.is_punct
    return is_inner and before.entity == after.entity and before.pos != "DET"


def after(tree: Tree, last: int) -> int:
    """The place just past a word and any quotes or brackets that it closes."""
    closers = {closer for _, closer in tree.pairs}
    at = last + 1
    while at in closers or (tree.norm(at) in (",", "!", "?") and at + 1 in closers):
        at += 1
    return at


def before(tree: Tree, first: int) -> int:
    openers = {opener for opener, _ in tree.pairs}
    while first - 1 in openers:
        first -= 1
    return first


def core_end(tree: Tree, head: int) -> int:
    """The last word of a phrase, short of the comments and further members that trail it."""
    last = head
    for child in tree.children[head]:
        if child > head and not tree.words[child].is_punct:
            if tree.deps[child] in ("cc", "conj", "joined", "parataxis"):
                break
            if is_set_off(tree, child) and not tree.bracketed[child] and tree.deps[child] != "ccomp":
                break
            last = tree.span(child)[1]
    return last


def is_enclosed(tree: Tree, top: int) -> bool:
    """Whether the phrase is only a part of a quotation or a bracket."""
    first, last = tree.span(top)
    return any(
        opener < last and first < closer and (opener < first - 1 or closer > last + _slack(tree, opener))
        for opener, closer in tree.pairs
        if opener < first or closer > last
    )


def _slack(tree: Tree, opener: int) -> int:
    """A comma may stand before a closing quote."""
    return 1 if tree.norm(opener) in ("(", "[") else 2
