"""Taking words out of a tree, and mending the punctuation that they leave."""

from collections.abc import Collection

from sentfuse._text.tree import SUBJECTS, Link, Tree, glue

SEPARATORS = frozenset([",", ";", ":", "-", "--", "---", "–", "—"])
_SERIES = frozenset(["conj", "cc"])


def cut(tree: Tree, kept: Collection[int], root: int | None = None) -> Tree:
    """The kept words with the marks that they still need, and no closing full stop."""
    words = {i for i in kept if not tree.words[i].is_punct}
    keep = words | _enclosing_marks(tree, words)
    paired = {i for pair in tree.pairs for i in pair}
    for i, word in enumerate(tree.words):
        if word.is_punct and i not in paired and _is_needed(tree, i, words, root):
            keep.add(i)
    top = tree.root if root is None else root
    links: list[Link] = []
    for i in sorted(keep):
        head = next((above for above in tree.ancestors(i) if above in words), top)
        links.append((tree.words[i], None if i == top else tree.words[head], tree.deps[i]))
    return Tree(tidy(_mend_series(tree, words, links)))


def is_set_off(tree: Tree, i: int) -> bool:
    """Whether marks part the phrase from the rest."""
    first, last = tree.span(i)
    if first == 0:
        return tree.norm(last + 1) in SEPARATORS
    closes = last + 1 == len(tree) or tree.words[last + 1].is_punct
    return closes and tree.norm(first - 1) in SEPARATORS | {"("}


def tidy(links: list[Link]) -> list[Link]:
    """Drop separators that lead, trail or stand side by side."""
    tidied: list[Link] = []
    for link in links:
        word = link[0]
        if word.is_punct and word.norm in SEPARATORS:
            before = [earlier for earlier, _, _ in tidied[-2:]]
            if not before or (before[-1].binds_right and before[-1].norm not in SEPARATORS):
                continue
            if before[-1].norm in SEPARATORS:
                if word.norm == ",":
                    continue
                tidied.pop()
            elif word.norm == before[0].norm == "," and _closes_quote(before[-1].norm):
                continue
        elif word.norm in (")", "]") and tidied and tidied[-1][0].norm in SEPARATORS:
            tidied.pop()
        tidied.append(link)
    for i in reversed(range(1, len(tidied))):
        word = tidied[i][0]
        if word.norm in SEPARATORS or word.norm == ".":
            del tidied[i]
        elif not _closes_quote(word.norm):
            break
    return tidied


def _closes_quote(norm: str) -> bool:
    return norm in ('"', "'", "''")


def _enclosing_marks(tree: Tree, words: set[int]) -> set[int]:
    """Quotes and brackets that still enclose something. Brackets around everything go."""
    marks: set[int] = set()
    for opener, closer in tree.pairs:
        inside = sum(opener < i < closer for i in words)
        if inside and (inside < len(words) or tree.norm(opener) not in ("(", "[")):
            marks.update(i for i in (opener, closer) if 0 <= i < len(tree))
    return marks


def _is_needed(tree: Tree, mark: int, words: set[int], root: int | None) -> bool:
    before = next((i for i in range(mark - 1, -1, -1) if not tree.words[i].is_punct), None)
    after = next((i for i in range(mark + 1, len(tree)) if not tree.words[i].is_punct), None)
    if before is None or after is None:
        return (before if after is None else after) in words
    if before in words and after in words:
        return True
    if tree.norm(mark) not in SEPARATORS or (tree.words[before].tag == "CC" and after not in words):
        return False
    if tree.bracketed[mark] or tree.quoted[mark]:
        inner = min((pair for pair in tree.pairs if pair[0] < mark < pair[1]), key=lambda p: p[1] - p[0])
        if not any(inner[0] < i < inner[1] for i in words):
            return False
    return any(owner in words and owner != root for owner in _owners(tree, mark, before, after))


def _owners(tree: Tree, mark: int, before: int, after: int) -> list[int]:
    """The phrases that the mark sets off."""
    opened = _opened_by(tree, after)
    owners = [] if opened is None else [opened]
    for i in [before, *tree.ancestors(before)]:
        first, last = tree.span(i)
        if last != before or i == tree.root:
            break
        if tree.deps[i] in SUBJECTS | _SERIES | {"amod", "compound", "nmod"}:
            continue
        if tree.heads[i] > i or tree.norm(first - 1) == tree.norm(mark):
            owners.append(i)
    return owners


def _opened_by(tree: Tree, after: int) -> int | None:
    """The trailing or inserted phrase that starts at this word."""
    starting = [i for i in [after, *tree.ancestors(after)] if tree.span(i)[0] == after]
    top = starting[-1] if starting else after
    if top == tree.root or tree.deps[top] in SUBJECTS:
        return None
    is_inserted = tree.norm(tree.span(top)[1] + 1) in SEPARATORS and tree.deps[top] != "amod"
    return top if tree.heads[top] < top or is_inserted else None


def _mend_series(tree: Tree, words: set[int], links: list[Link]) -> list[Link]:
    """After "A, B and C" loses a member, write "A and B" or "A and C"."""
    for head in sorted(words):
        series = [] if tree.deps[head] == "conj" else tree.conjuncts(head)
        left = [i for i in series if i in words]
        if not 2 <= len(left) < len(series):
            continue
        start = min(i for i in tree.phrases[left[-1]] if i in words)
        previous = max(i for i in words if i < start)
        order = [word for word, _, _ in links]
        gap = range(order.index(tree.words[previous]) + 1, order.index(tree.words[start]))
        comma = next((at for at in gap if order[at].norm == ","), None)
        if tree.deps[previous] == "cc":
            at = gap.start - 2
            if len(left) == 2 and order[at].norm == "," and not tree.is_clause(left[-1]):
                del links[at]
        elif comma is not None:
            links[comma] = (glue("and"), tree.words[left[-2]], "cc")
    return links
