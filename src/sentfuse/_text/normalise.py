"""Text as the parser likes it. Every character keeps its offset."""

import re

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | dict.fromkeys(map(chr, [*range(0x20), *range(0x7F, 0xA0)]), " ")
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd")
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_SPACE = re.compile(r"\s")


def plain(text: str) -> str:
    """Straight quotes and ordinary spaces."""
    if text.isascii() and text.isprintable():
        return text
    text = _COLOUR_CODE.sub(lambda code: " " * len(code[0]), text)
    return _SPACE.sub(" ", text.translate(_PLAIN))


def holds_words(text: str) -> bool:
    return any(char.isalnum() for char in plain(text))


def for_parser(text: str) -> str:
    """Plain text, in lower case if it was all capitals: the tagger takes those for names."""
    text = plain(text)
    if text.isupper() and text.count(" ") >= 2 and len(lower := text.lower()) == len(text):
        return lower
    return text
