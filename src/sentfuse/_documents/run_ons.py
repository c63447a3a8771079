"""Cutting text that has no full stops into clauses that can stand alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sentfuse._documents.lines import Offsets, is_finished
from sentfuse._documents.splitting import OPENERS
from sentfuse._text.analysis import analyse
from sentfuse._text.language import looks_foreign
from sentfuse._text.sentence import Word

_LONGEST_UNFINISHED = 30
_LONGEST_SENTENCE = 120
_WORDS_PARSED_TOGETHER = 400
_SHORTEST_CLAUSE = 4
_MOST_CHARACTERS_A_WORD = 25
_WORD = re.compile(r"\S{1,200}")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_BEFORE_A_NOUN = ("det", "amod", "compound", "poss", "nummod", "nmod", "quantmod", "case", "predet")
_ENDS_A_CLAUSE = ("NOUN", "PROPN", "NUM", "ADJ", "ADV", "VERB", "PRON")
_JOINING = frozenset(["and", "but", "after", "while", "because", "although", "however"])
_TAKES_A_CLAUSE = frozenset(
    "say tell think believe know add report announce confirm warn claim hope find show suggest mean".split()
)


def split_run_on(text: str, start: int, end: int) -> list[Offsets]:
    """An ordinary sentence comes back whole."""
    if not _runs_on(text[start:end]):
        return [(start, end)]
    words = [match.span() for match in _WORD.finditer(text, start, end)]
    openers = [] if text[start:end].isupper() else _capitalised_openers(text, words)
    pieces: list[Offsets] = []
    for sentence in _cut(words, openers):
        for chunk in _cut(sentence, range(0, len(sentence), _WORDS_PARSED_TOGETHER)):
            starts = _clause_starts(text, chunk)
            if openers:
                starts = [i for i in starts if not text[chunk[i][0]].islower()]
            for clause in _cut(chunk, starts):
                pieces += [(part[0][0], part[-1][1]) for part in _cut(clause, _forced_cuts(text, clause))]
    return pieces


def _forced_cuts(text: str, words: list[Offsets]) -> list[int]:
    """A clause too long for any digest is cut before a joining word, or failing that anywhere."""
    cuts = [0]
    while len(words) - cuts[-1] > 2 * _LONGEST_UNFINISHED:
        places = range(cuts[-1] + _LONGEST_UNFINISHED // 2, cuts[-1] + 3 * _LONGEST_UNFINISHED // 2)
        joins = (i for i in places if text[slice(*words[i])].lower() in _JOINING)
        cuts.append(next(joins, cuts[-1] + _LONGEST_UNFINISHED))
    return cuts


def _runs_on(text: str) -> bool:
    count = max(len(text.split()), len(text) // _MOST_CHARACTERS_A_WORD)
    if count > _LONGEST_SENTENCE:
        return True
    if is_finished(text):
        return count > 2 * _LONGEST_UNFINISHED and "," not in text
    return count > _LONGEST_UNFINISHED and (10 * text.count(",") < count or count > 2 * _LONGEST_UNFINISHED)


def _cut(words: list[Offsets], starts: Sequence[int]) -> Iterator[list[Offsets]]:
    for first, last in pairwise(sorted({0, *starts, len(words)})):
        yield words[first:last]


def _capitalised_openers(text: str, words: list[Offsets]) -> list[int]:
    """Capitals survive where only the stops were lost."""
    texts = [text[start:end].strip(',"“') for start, end in words]
    lower = {word for word in texts if word.islower()} | OPENERS - {"i"}
    starts = [0]
    for i in range(1, len(texts) - 2):
        word, before = texts[i], texts[i - 1]
        is_name = word.lower() not in OPENERS and (texts[i + 1].istitle() or before.istitle())
        opens = word.istitle() and word.lower() in lower and not is_name
        if (
            opens
            and text[words[i - 1][1] - 1] not in ",:"
            and i - starts[-1] >= _SHORTEST_CLAUSE
            and before not in OPENERS | {"of", "to", "from"}
        ):
            starts.append(i)
    return starts[1:]


def _clause_starts(text: str, words: list[Offsets]) -> list[int]:
    """Where a subject follows a finished clause with no word to join them."""
    offset = words[0][0]
    chunk = text[offset : words[-1][1]]
    is_prose = len(chunk) < _MOST_CHARACTERS_A_WORD * len(words)
    if len(words) < 2 * _SHORTEST_CLAUSE or not is_prose or looks_foreign(chunk):
        return []
    number = {start - offset: i for i, (start, _) in enumerate(words)}
    parsed = analyse([chunk], entities=False)[0].words
    starts: list[int] = []
    opened = 0
    for word in parsed:
        if word.dep not in ("nsubj", "nsubjpass", "expl") or word.tag in ("WDT", "WP"):
            continue
        first = _phrase_start(parsed, word)
        clause = parsed[opened:first]
        if _is_complete(clause) and parsed[first].start in number and len(parsed) - first >= _SHORTEST_CLAUSE:
            starts.append(number[parsed[first].start])
            opened = first
    return starts


def _phrase_start(words: list[Word], noun: Word) -> int:
    first = noun.index
    while first and words[first - 1].dep in _BEFORE_A_NOUN and words[first].tag != "DT":
        first -= 1
    return first


def _is_complete(clause: list[Word]) -> bool:
    verbs = [word for word in clause if word.tag in _FINITE]
    if len(clause) < _SHORTEST_CLAUSE or not verbs:
        return False
    last = clause[-1]
    # "announced Monday" still waits for what was announced, unlike ", police said".
    awaits_report = (
        verbs[-1].lemma in _TAKES_A_CLAUSE and len(verbs) == 1 and last.index - verbs[-1].index < 7
    )
    dangles = last.tag[0] == "W" or (last.pos == "ADV" and clause[-2].pos == "CCONJ")
    return last.pos in _ENDS_A_CLAUSE and not dangles and not awaits_report
