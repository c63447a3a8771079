"""From a document to the offsets of its sentences. Rules cost a hundredth of what the parser does."""

import re
from calendar import month_name
from collections.abc import Iterator

from sentfuse._documents.blocks import Block, Kind, blocks_of
from sentfuse._documents.boilerplate import is_boilerplate, is_fragment, without_dateline
from sentfuse._documents.lines import Offsets, is_finished
from sentfuse._text.analysis import analyse

_STOP = re.compile(
    r"""(?:(?<![.!?…])[.!?…]+(?:\s\.(?=\s|$))*|[。！？।؟]+)(?:["'”’»)\]」]|\s['"”’]+(?=\s|$))*"""
)
_WORD_BEFORE = re.compile(r"[^\s(\[\"“‘—–]*$")
_WORD_AFTER = re.compile(r"""\s*["'“‘«(\[¿¡`]*\s?(\S{0,40})""")
_LETTERS = re.compile(r"[^\W\d_]+")
_INITIALS = re.compile(r"(?:.*[-/])?(?:[^\W\d_]{1,2}\.)*[^\W\d_]|ph\.d")
_SPEAKER = re.compile(
    r"\s+(?:\S+\s+){1,3}(?:said|says|asked|asks|wrote|tweeted|posted|added|replied|shouted|told)\b"
)
_ADDRESS = re.compile(r"[/@\\_=]|^www\.|\.(?:com|org|net|gov|edu|io|co)\b", re.IGNORECASE)

_OPEN_CODE = re.compile(r"(?<![\w`])`[^`\s][^`]*$")
_CAPITAL_THEN_LOWER = re.compile(r"\s+([A-Z][a-z]+),? (?!time\b)[a-z\d]")
_LETTER_AFTER_A_WORD = re.compile(r"\s([a-z]{3,}) [A-Z]$")
_TIME_AFTER_A_CLAUSE = re.compile(r"(?:\s[^\s.,]+){4} [\d:.]+ ?[ap]\.m$")
_DAY_OR_ZONE = re.compile(r"\w+day|\w+ern|Central|Pacific|Mountain|Christmas|" + "|".join(month_name[1:]))
_GOES_ON_AS_CODE = re.compile(r"\(|\.[a-z]|[’'`](?![a-z])")
_LONGEST_ASIDE = 80
PROSE = (Kind.SENTENCE, Kind.LIST_ITEM, Kind.STEP)

_BEFORE_A_NAME = frozenset(
    """
    mr mrs ms mx dr drs prof sen sens rep reps gov govs gen lt col maj capt cmdr sgt cpl pvt adm det insp
    supt rev hon pres atty messrs mme mt vs v e.g i.e eg ie cf viz approx
    """.split()
)
_BEFORE_A_NUMBER = frozenset(
    "no nos fig figs eq art sec vol p pp ch ca est tel ext rs mar sat sun app para ref reg".split()
)
_MAY_END_A_SENTENCE = frozenset(
    """
    inc corp co ltd bros plc dept univ assn jr sr st ft ave blvd rd etc al jan feb apr jun jul aug sep sept
    oct nov dec mon tue tues thu thurs fri ala ariz calif colo conn fla ga kan ky md mich minn mo mont neb
    nev okla ore pa tenn va vt wis wyo oz lb lbs hr hrs min sq cir supp ct civ crim proc stat dist
    natl intl incl excl esp resp
    """.split()
)
# After these a stop may belong to the word, so a capital that follows must be one that opens sentences.
_ALSO_WORDS = frozenset("ill mass miss wash la del ind".split())
OPENERS = frozenset(
    """
    the a an he she it they we i you his her its their our my this that these those there but and however
    in on at after before when while if as although though meanwhile some many most no one both all for
    what who why how so then now yet still since by with according police officials
    """.split()
)


def split_sentences(text: str) -> list[Offsets]:
    """The start and end of every sentence that holds a letter or digit."""
    text, blocks = blocks_of(text)
    uncased = text.islower()
    return [sentence for block in blocks for sentence in _sentences(text, block, uncased)]


def body_sentences(text: str) -> list[Offsets]:
    """The sentences without datelines, captions, headings, tables, code and boilerplate."""
    text, blocks = blocks_of(text)
    sentences = [s for block, found in content_blocks(text, blocks) if block.kind in PROSE for s in found]
    punctuated = is_punctuated(text, sentences)
    return [(start, end) for start, end in sentences if not is_fragment(text[start:end], punctuated)]


def split_blocks(text: str, blocks: list[Block]) -> list[tuple[Block, list[Offsets]]]:
    """Each block that has sentences, with them."""
    uncased = text.islower()
    return [(block, sentences) for block in blocks if (sentences := list(_sentences(text, block, uncased)))]


def content_blocks(text: str, blocks: list[Block]) -> Iterator[tuple[Block, list[Offsets]]]:
    """Each block with its sentences, without datelines, captions and boilerplate."""
    found = split_blocks(text, blocks)
    for block, sentences in found:
        if block.whole or block.kind is Kind.CODE:  # "Click here" can be a step, and a caption a row.
            yield block, sentences
            continue
        if len(found) > 1 and is_boilerplate(text[sentences[0][0] : sentences[-1][1]], whole_paragraph=True):
            continue
        start = without_dateline(text, sentences[0][0], sentences[-1][1])
        trimmed = [(max(first, start), last) for first, last in sentences if last > start]
        if kept := [(first, last) for first, last in trimmed if not is_boilerplate(text[first:last])]:
            yield block, kept


def is_punctuated(text: str, sentences: list[Offsets]) -> bool:
    """Whether the writer ends sentences with stops, so that a line without one is likely a heading."""
    finished = sum(end - start for start, end in sentences if is_finished(text[start:end]))
    return 5 * finished >= 3 * sum(end - start for start, end in sentences)


def _sentences(text: str, block: Block, uncased: bool) -> Iterator[Offsets]:
    start, end = block.start, block.end
    if block.kind is Kind.CODE:
        yield start, end
        return
    stops = _STOP.finditer(text, start, end) if block.kind in PROSE else ()
    cuts = [
        stop.end() for stop in stops if _ends_sentence(stop, end, uncased) and not _is_enclosed(stop, block)
    ]
    for first, last in zip([start, *cuts], [*cuts, end], strict=True):
        piece = text[first:last]
        if any(char.isalnum() for char in piece):
            yield last - len(piece.lstrip()), first + len(piece.rstrip())


def _is_enclosed(stop: re.Match[str], block: Block) -> bool:
    """Whether the stop is within a short stretch of brackets or of code."""
    before = stop.string[max(stop.end() - _LONGEST_ASIDE, block.start) : stop.end()]
    after = stop.string[stop.end() : min(stop.end() + _LONGEST_ASIDE, block.end)]
    in_brackets = before.rfind("(") > before.rfind(")") and ")" in after.partition("(")[0]
    return in_brackets or bool(_OPEN_CODE.search(before) and "`" in after)


def _ends_sentence(stop: re.Match[str], end: int, uncased: bool) -> bool:
    text, marks = stop.string, stop.group()
    if marks[0] in "。！？।؟":
        return True
    before = _WORD_BEFORE.search(text[max(stop.start() - 40, 0) : stop.start()])
    after = _WORD_AFTER.match(text, stop.end(), end)
    if not before or not after or not after[1] or not after[1][0].isalnum():
        return False
    word, following = before.group(), after[1]
    if not text[stop.end()].isspace() and not _lacks_a_space(word, marks, following, uncased):
        return False
    if following[0].islower() and not any(char.isupper() for char in following[:3]):
        # Reviewers skip capitals, but a quotation or an ellipsis runs on into its sentence.
        plain_word = word.isalpha() and (uncased or (len(word) > 3 and word.islower()))
        if marks.strip("!?") not in ("", ".") or not (plain_word or not word or (uncased and marks == ".")):
            return False
        return marks != "." or not _is_abbreviation(word.lower()) or (uncased and _opens(following, word))
    if marks[0] != "." or marks.startswith(("..", ". .")):
        return not (marks[-1] in "\"”’'" and _SPEAKER.match(text, stop.end(), end))
    # A retrieved passage may start at "st." in "August."
    if marks != "." or (stop.start() == len(word) and word.isalpha() and word.islower()):
        return True
    return _full_stop_ends(word, following) or _ends_with_letter_or_time(stop, end)


def _ends_with_letter_or_time(stop: re.Match[str], end: int) -> bool:
    """ "vitamin D. Fish has it" and "at 9 a.m. Rain fell", unlike "met J. Smith" and "9 a.m. Monday"."""
    before = stop.string[max(stop.start() - 80, 0) : stop.start()]
    if not (after := _CAPITAL_THEN_LOWER.match(stop.string, stop.end(), end)):
        return False
    if named := _LETTER_AFTER_A_WORD.search(before):
        words = analyse([before], entities=False)[0].words
        return any(word.start == named.start(1) and word.pos in ("NOUN", "PROPN") for word in words)
    return bool(_TIME_AFTER_A_CLAUSE.search(before)) and not _DAY_OR_ZONE.fullmatch(after[1])


def _full_stop_ends(word: str, following: str) -> bool:
    lower = word.lower()
    short = lower.rpartition("-")[2]
    if short in _BEFORE_A_NAME or (lower in _BEFORE_A_NUMBER and following[0].isdigit()):
        return False
    if _is_abbreviation(lower) or (short in _ALSO_WORDS and word.rpartition("-")[2].istitle()):
        return _opens(following, word)
    return True


def _is_abbreviation(lower: str) -> bool:
    short = lower.rpartition("-")[2]
    return short in _BEFORE_A_NAME or short in _MAY_END_A_SENTENCE or bool(_INITIALS.fullmatch(lower))


def _opens(following: str, abbreviation: str) -> bool:
    letters = _LETTERS.match(following)
    if not letters or abbreviation.lower() in _BEFORE_A_NAME or following[1:2] == ".":
        return False
    word = letters.group()
    if word.istitle() and len(word) > 1:
        return word.lower() in OPENERS
    # Without case to go by, only a word that cannot continue a sentence counts.
    return word.lower() in ("he", "she", "it", "they", "we", "however") or (
        word in ("A", "I") and not abbreviation.isupper()
    )


def _lacks_a_space(word: str, marks: str, following: str, uncased: bool) -> bool:
    """Whether "ended.The" is two sentences, unlike "3.5", "U.S", "Node.js" and addresses."""
    letters = _LETTERS.match(following)
    if not letters or "." in word.strip("0123456789.$%") or _ADDRESS.search(f"{word}.{following}"):
        return False
    next_word = letters.group()
    if len(word) < 2 or _GOES_ON_AS_CODE.match(following, len(next_word)):
        return False
    if next_word.lower() in OPENERS and following[len(next_word) : len(next_word) + 1] != ".":
        return uncased or next_word[0].isupper()
    return next_word.istitle() and len(next_word) > 1 and (marks != "." or not word.isupper())
