"""A parsed input sentence."""

from dataclasses import dataclass, field


@dataclass(slots=True, eq=False)
class Word:
    """A word or mark of an input. Hyphenated words, amounts, ids and URLs are one word.

    `text` is the user's own characters; `norm` is its lower case with plain quotes. `pos` is the
    universal tag and `tag` the Penn tag. A root's `head` is its own `index`.
    """

    source: int
    index: int
    text: str
    start: int
    end: int
    norm: str
    lemma: str
    stem: str
    pos: str
    tag: str
    dep: str
    head: int
    entity: str = ""
    opens_entity: bool = False
    opens_sentence: bool = False
    is_punct: bool = False
    binds_left: bool = False
    """Written without a space before it, like a comma or a possessive ending."""
    binds_right: bool = False
    """Written without a space after it, like an opening bracket."""
    stands_apart: bool = False
    """A mark that would bind, but that its writer set between spaces. It stays so, and counts as a word."""

    @property
    def binds(self) -> bool:
        return self.binds_left or self.binds_right

    @property
    def length(self) -> int:
        """What this adds to the word count of a sentence that holds it."""
        return int(self.stands_apart or not self.binds)


@dataclass(slots=True, eq=False)
class Sentence:
    """One input: `text` as the user gave it, and its words without white space."""

    text: str
    words: list[Word] = field(default_factory=list)


def without_stop(words: list[Word]) -> list[Word]:
    """As a statement has them, so that the comparer knows a pair that it has read before."""
    return words[:-1] if len(words) > 1 and words[-1].norm == "." else words
