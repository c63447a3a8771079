"""From a document to the offsets of its sentences. Rules, not the parser: they cost a hundredth as much."""

import re
from collections.abc import Iterator

from sentfuse._documents.boilerplate import is_boilerplate, is_fragment, without_dateline
from sentfuse._documents.lines import Offsets, blanked, is_finished, paragraphs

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

_BEFORE_A_NAME = frozenset(
    """
    mr mrs ms mx dr drs prof sen sens rep reps gov govs gen lt col maj capt cmdr sgt cpl pvt adm det insp
    supt rev hon pres atty messrs mme mt vs v e.g i.e cf viz approx
    """.split()
)
_BEFORE_A_NUMBER = frozenset("no nos fig figs eq art sec vol p pp ch ca est tel ext rs mar sat sun".split())
_MAY_END_A_SENTENCE = frozenset(
    """
    inc corp co ltd bros plc dept univ assn jr sr st ft ave blvd rd etc al jan feb apr jun jul aug sep sept
    oct nov dec mon tue tues thu thurs fri ala ariz calif colo conn fla ga kan ky md mich minn mo mont neb
    nev okla ore pa tenn va vt wis wyo oz lb lbs hr hrs min sq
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
    return [sentence for paragraph in _split_paragraphs(blanked(text)) for sentence in paragraph]


def body_sentences(text: str) -> list[Offsets]:
    """The sentences without datelines, captions, headings and boilerplate."""
    text = blanked(text)
    sentences = [sentence for paragraph in content_paragraphs(text) for sentence in paragraph]
    punctuated = is_punctuated(text, sentences)
    return [(start, end) for start, end in sentences if not is_fragment(text[start:end], punctuated)]


def _split_paragraphs(text: str) -> list[list[Offsets]]:
    uncased = text.islower()
    return [list(_sentences(text, start, end, uncased)) for start, end in paragraphs(text)]


def content_paragraphs(text: str) -> Iterator[list[Offsets]]:
    """Each paragraph's sentences, without datelines, captions and boilerplate. `text` is `blanked`."""
    found = [sentences for sentences in _split_paragraphs(text) if sentences]
    for sentences in found:
        if len(found) > 1 and is_boilerplate(text[sentences[0][0] : sentences[-1][1]], whole_paragraph=True):
            continue
        start = without_dateline(text, sentences[0][0], sentences[-1][1])
        trimmed = [(max(first, start), last) for first, last in sentences if last > start]
        if kept := [(first, last) for first, last in trimmed if not is_boilerplate(text[first:last])]:
            yield kept


def is_punctuated(text: str, sentences: list[Offsets]) -> bool:
    """Whether the writer ends sentences with stops, so that a line without one is likely a heading."""
    finished = sum(end - start for start, end in sentences if is_finished(text[start:end]))
    return 5 * finished >= 3 * sum(end - start for start, end in sentences)


def _sentences(text: str, start: int, end: int, uncased: bool) -> Iterator[Offsets]:
    cuts = [stop.end() for stop in _STOP.finditer(text, start, end) if _ends_sentence(stop, end, uncased)]
    for first, last in zip([start, *cuts], [*cuts, end], strict=True):
        piece = text[first:last]
        if any(char.isalnum() for char in piece):
            yield last - len(piece.lstrip()), first + len(piece.rstrip())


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
    if marks != ".":
        return True
    return _full_stop_ends(word, following)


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
    if len(word) < 2 or following[len(next_word) :].startswith("("):
        return False
    if next_word.lower() in OPENERS and following[len(next_word) : len(next_word) + 1] != ".":
        return uncased or next_word[0].isupper()
    return next_word.istitle() and len(next_word) > 1 and (marks != "." or not word.isupper())
