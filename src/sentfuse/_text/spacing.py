"""Which side of each mark takes a space, whatever spacing the input used."""

from sentfuse._text.sentence import Word

CLITICS = frozenset(["'s", "n't", "'re", "'ve", "'ll", "'d", "'m"])
QUOTES = frozenset(['"', "'", "``", "''", "`"])
_OPENERS = frozenset(["(", "[", "{", "``", "`", "$", "£", "€", "¥", "₹"])
_CLOSING_CHARACTERS = ".,;:!?)]}%…"


def is_spaced(left: Word, right: Word) -> bool:
    """Neighbours in an input keep their spacing. Other words are spaced as their marks ask."""
    if left.source == right.source >= 0 and left.index + 1 == right.index:
        return left.end < right.start
    return (left.stands_apart or not left.binds_right) and (right.stands_apart or not right.binds_left)


def set_spacing(words: list[Word]) -> None:
    open_quotes: set[str] = set()
    for i, word in enumerate(words):
        if word.norm.isalnum():
            continue
        touches_left = i > 0 and words[i - 1].end == word.start
        touches_right = i + 1 < len(words) and word.end == words[i + 1].start
        if word.norm in _OPENERS:
            word.binds_right = not (touches_left and not touches_right)
            is_suffix = word.norm == "(" and touches_left and words[i - 1].norm[-1].isalnum()
            word.binds_left = is_suffix or not word.binds_right
        elif word.norm in CLITICS or word.tag == "POS" or not word.norm.strip(_CLOSING_CHARACTERS):
            word.binds_left = True
        elif word.norm in QUOTES:
            kind = "'" if word.norm == "'" else '"'
            starts_word = touches_right and words[i + 1].norm[0].isalnum()
            if touches_left != touches_right or starts_word:
                opens = touches_right
            else:
                opens = not (touches_left or kind in open_quotes or word.norm == "''" or i + 1 == len(words))
            word.binds_right, word.binds_left = opens, not opens
            (open_quotes.add if opens else open_quotes.discard)(kind)
        elif word.is_punct:
            word.binds_left, word.binds_right = touches_left, touches_right
        has_gap = (word.binds_left and i > 0 and not touches_left) or (
            word.binds_right and i + 1 < len(words) and not touches_right
        )
        neighbours = [words[k] for k, touches in ((i - 1, touches_left), (i + 1, touches_right)) if touches]
        word.stands_apart = has_gap and not any(other.norm[0].isalnum() for other in neighbours)
