"""Support groups: the content words of a group of sentences that say the same thing."""

from collections.abc import Hashable, Iterator, Sequence

from sentfuse._text.lexicon import synsets
from sentfuse._text.sentence import Word

NO_GROUP = -1
CONTENT_CLASSES = frozenset(["NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"])
# Rare senses, closed under transitivity, would chain unrelated words together.
_COMMON_SENSES = 2
_SKIPPED_IN_INITIALS = frozenset(["of", "and", "for", "the", "on", "in", "&", "'s"])
_LONGEST_ACRONYM = 6


def is_content(word: Word) -> bool:
    return word.pos in CONTENT_CLASSES and not (word.is_punct or word.binds_left or word.lemma == "be")


def support_groups(words: Sequence[Word]) -> list[int]:
    """Each word's group, named by the position of its first member. Function words get NO_GROUP.

    Words match by stem, lemma, WordNet synonym or abbreviation, and groups are closed under transitivity.
    """
    parents = list(range(len(words)))

    def root(i: int) -> int:
        while parents[i] != i:
            parents[i] = parents[parents[i]]
            i = parents[i]
        return i

    def join(i: int, j: int) -> None:
        i, j = root(i), root(j)
        parents[max(i, j)] = min(i, j)

    content = [i for i, word in enumerate(words) if is_content(word)]
    first_with: dict[Hashable, int] = {}
    for i in content:
        word = words[i]
        senses = () if word.pos == "PROPN" else synsets(word.lemma, word.pos, _COMMON_SENSES)
        for key in (word.stem, word.lemma, *senses):
            if (first := first_with.setdefault(key, i)) != i:
                join(first, i)
    for i in content:
        if words[i].text.isupper() or words[i].norm[-1] == ".":
            for j in _expansions(words[i], words, content):
                join(i, j)
    groups = [NO_GROUP] * len(words)
    for i in content:
        groups[i] = root(i)
    return groups


def _expansions(short: Word, words: Sequence[Word], content: Sequence[int]) -> Iterator[int]:
    """The words that `short` may stand for. A name of several words is represented by its last."""
    letters = short.norm.replace(".", "")
    if not (letters.isalpha() and 2 <= len(letters) <= _LONGEST_ACRONYM):
        return
    is_acronym = short.text.isupper()
    for i in content:
        word = words[i]
        if word.norm[0] != letters[0] or word is short:
            continue
        if word.norm.replace(".", "") == letters:
            yield i
        elif is_acronym and (last := _end_of_name(letters, words, i)) is not None:
            yield last
        elif not is_acronym and len(letters) > 2 and word.norm.startswith(letters) and word.pos == short.pos:
            yield i


def _end_of_name(letters: str, words: Sequence[Word], first: int) -> int | None:
    matched = 0
    for i in range(first, len(words)):
        word = words[i]
        if word.source != words[first].source:
            break
        if word.text.istitle() and word.norm[0] == letters[matched]:
            matched += 1
            if matched == len(letters):
                return i if is_content(word) else None
        elif word.norm not in _SKIPPED_IN_INITIALS:
            break
    return None
