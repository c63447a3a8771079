"""Hiding the marks within running text that are not its words: Markdown's, and those of footnotes.

They become spaces, so every offset still indexes the text as it was given.
"""

import re

FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n\w[\w-]* ?[:=].*?\n\1[ \t]*\r?\n", re.DOTALL)
_TARGET = r"\((?:[^()\s]|\([^()\s]{0,99}\)){1,999}(?: \"[^\"\n]{0,99}\")?\)"
_MARK = re.compile(
    "|".join(
        [
            r"(?P<code>`[^`\n]{1,300}`)",
            rf"!\[[^\[\]\n]{{0,300}}\]{_TARGET}",
            rf"(?<!\w)\[(?P<link>(?:[^\[\]]|\[[^\[\]]{{0,99}}\]){{1,300}})\]{_TARGET}",
            r"^\[[^\]\n^]{1,99}\]: (?:https?://|[/#.])\S*",
            r"~~[^~]{1,500}~~|<!--.{0,2000}?-->",
            r"</?(?:b|i|u|em|strong|br|span|code|kbd|details|summary)(?: ?/| \w+=[^<>]{1,200})?>",
            r"<a href=[^<>]{1,999}>|</a>",
            r"(?<![\w*\\])(?P<stars>\*{1,3})(?P<starred>[^\s*.,/)](?:[^*]|\*[^*\s]{1,99}\*){0,500}?)(?<!\s)(?P=stars)(?![\w*])",
            r"(?<![\w\\])(?!__\w+__)(?P<bars>_{1,2})(?P<barred>[^\W_][^_]{0,500}?)(?<!\s)(?P=bars)(?!\w)",
            r"^(?:> ?(?![>\d])|(?:> ){2,9})",
            r"\[\^\w+\]:?|\[\w+ needed\]",
            r"(?<=[.!?,;\"”’])(?:\[(?:\d{1,3}(?:[,–-] ?\d{1,3}){0,9}|[a-z]|note \d+|\w+ needed)\])+",
            r"(?<=\w[.!?])[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}(?!\S)",
        ]
    ),
    re.MULTILINE | re.DOTALL,
)
# A transcript copied from a video has a line for each time, starting from zero.
_TIME_LINE = re.compile(r"^(?:\d\d?:)?\d\d?:\d\d[ \t]*\r?\n", re.MULTILINE)


def without_marks(text: str) -> str:
    if (first := _TIME_LINE.search(text)) and first[0].startswith(("0:0", "00:0")):
        text = _TIME_LINE.sub(lambda line: " " * len(line[0]), text)
    return _MARK.sub(_hidden, text)


def _hidden(mark: re.Match[str]) -> str:
    if mark["code"]:
        return mark[0]
    for kept in ("link", "starred", "barred"):
        if mark[kept]:
            inner = _MARK.sub(_hidden, mark[kept])
            return (" " * (mark.start(kept) - mark.start()) + inner).ljust(len(mark[0]))
    return " " * len(mark[0])
