"""From text to parsed sentences."""

from __future__ import annotations

import re
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import Stemmer

from sentfuse._text.normalise import for_parser
from sentfuse._text.pipeline import pipeline
from sentfuse._text.sentence import Sentence, Word
from sentfuse._text.spacing import CLITICS, set_spacing

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_SENTENCE_ENDS = frozenset(".!?")
_CLOSERS = frozenset(['"', "'", "''", ")", "]"])
# These part two words even with no space around them.
_SEPARATOR = re.compile(r"""[,;"!?()\[\]{}—…]+|--+|\.+|''|``""")
_ENCLOSER = re.compile(r'["()]')
_PART = re.compile(r'["()]|-+(?=["(])|(?<=[")])-+|[^"()]+?(?=-*["(]|\)|$)')
# Inline code, calls, subscripts and operators are one word, so that no cut can fall inside them.
_CODE = re.compile(
    r"(?<![\w`])`[^`'\s][^`]{0,200}`(?![\w`])|(?<![\w.`])[A-Za-z_][\w.]*(?:\(\)|\[[a-z]\w*\])"
    r"|(?<![!=<>])(?:[!=]==?|[<>]=)(?![=<>])"
)
# The tokenizer takes the end of "Mb/s." or "vitamin D." for an abbreviation.
_LAST_LETTER = re.compile(r"[ /]\w\.$")
_PREFIXES = frozenset("$£€¥₹#@~+±")
_SUFFIXES = frozenset("%°+#/")
_COLUMNS: list[int | str] = ["LEMMA", "POS", "TAG", "DEP", "HEAD", "ENT_TYPE", "ENT_IOB"]
_ENTITY_BEGINS = 3
_BATCH_SIZE = 128

# Neither spaCy's vocabulary nor a stemmer may be shared between threads.
_parsing = threading.Lock()
_stemming = threading.Lock()
_stemmer = Stemmer.Stemmer("english", 0)


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(word))


def analyse(texts: Sequence[str], *, entities: bool = True) -> list[Sentence]:
    """Parse each text. A word's `source` is its text's position. Entities cost a third of the time."""
    nlp = pipeline()
    # The zone frees the words that spaCy met, so memory stays flat over a long batch.
    with _parsing, nlp.memory_zone():
        tokenised = [_tokenise(nlp, text) for text in texts]
        docs = nlp.pipe(
            (doc for doc, _ in tokenised), batch_size=_BATCH_SIZE, disable=[] if entities else ["ner"]
        )
        return [
            Sentence(text, _words(doc, starts, text, source))
            for source, (text, doc, (_, starts)) in enumerate(zip(texts, docs, tokenised, strict=True))
        ]


def analyse_groups(groups: Sequence[Sequence[str]], *, entities: bool = True) -> list[list[Sentence]]:
    """Parse many groups in one pass. A word's `source` is its sentence's position in the group."""
    parsed = iter(analyse([text for group in groups for text in group], entities=entities))
    analysed = [[next(parsed) for _ in group] for group in groups]
    for sentences in analysed:
        for source, sentence in enumerate(sentences):
            for word in sentence.words:
                word.source = source
    return analysed


def _tokenise(nlp: Language, text: str) -> tuple[Doc, list[int]]:
    """A document without white-space tokens, and each token's offset in `text`."""
    from spacy.tokens import Doc

    text = for_parser(text)
    tokens: list[tuple[str, int]] = []
    at = 0
    for start, end in [*(code.span() for code in _CODE.finditer(text)), (len(text), len(text))]:
        prose = (token for token in nlp.tokenizer(text[at:start]) if not token.is_space)
        tokens += [(part, at + offset) for token in prose for part, offset in _parts(token)]
        tokens += [(text[start:end], start)] * (start < end)
        at = end
    if len(tokens) > 1 and _LAST_LETTER.search(text[-4:]) and len(tokens[-1][0]) == 2:
        letter, start = tokens.pop()
        tokens += [(letter[0], start), (".", start + 1)]
    words = [word for word, _ in tokens]
    # Left alone, the parser cuts one sentence in two at a comma or a dash.
    sentence_starts: list[bool | int | None] = [_may_open_sentence(words, i) for i in range(len(words))]
    spaces = [text.startswith(" ", start + len(word)) for word, start in tokens]
    doc = Doc(nlp.vocab, words=words, spaces=spaces, sent_starts=sentence_starts)
    return doc, [start for _, start in tokens]


def _parts(token: Token) -> list[tuple[str, int]]:
    """The tokenizer leaves a quote or bracket inside a word, as in "401(k", where it could not be paired."""
    text = token.text
    if len(text) == 1 or not _ENCLOSER.search(text) or token.like_url or not _has_alnum(text):
        return [(text, token.idx)]
    return [(part[0], token.idx + part.start()) for part in _PART.finditer(text)]


def _may_open_sentence(words: list[str], i: int) -> bool | None:
    """True, False, or None to let the parser choose."""
    if i == 0:
        return True
    before = words[i - 2] if i > 1 and words[i - 1] in _CLOSERS else words[i - 1]
    if before not in _SENTENCE_ENDS or not any(char.isalnum() for word in words[i:] for char in word):
        return False
    if words[i][0].islower() and words[0][0].isupper():
        return False
    if before == "." and words[i - 1] == "." and words[i][0].isupper() and i > 2 and len(words[i - 2]) > 4:
        return True
    return None


def _words(doc: Doc, starts: list[int], text: str, source: int) -> list[Word]:
    if not starts:
        return []
    strings = doc.vocab.strings
    texts = [token.text for token in doc]
    table = doc.to_array(_COLUMNS)
    rows = table.tolist()
    heads = [i + offset for i, offset in enumerate(table[:, 4].astype("int64").tolist())]
    runs = _unbreakable_runs(texts, starts)
    owner = [index for index, run in enumerate(runs) for _ in run]
    openers = {sentence.start for sentence in doc.sents}
    words = []
    for index, run in enumerate(runs):
        top = run[0] if len(run) == 1 else min(run, key=lambda i: (_depth(heads, i), -i))
        lemma, pos, tag, dep, _, entity, _ = rows[top]
        start, end = starts[run[0]], starts[run[-1]] + len(texts[run[-1]])
        norm = "".join(texts[run.start : run.stop]).lower()
        words.append(
            Word(
                source,
                index,
                text[start:end],
                start,
                end,
                norm,
                strings[lemma].lower() if len(run) == 1 else norm,
                stem(norm),
                strings[pos],
                strings[tag],
                strings[dep],
                owner[heads[top]],
                entity=strings[entity],
                opens_entity=any(rows[i][6] == _ENTITY_BEGINS for i in run),
                opens_sentence=run[0] in openers,
                is_punct=not _has_alnum(norm) and strings[pos] not in ("SYM", "CCONJ") and _is_mark(norm),
            )
        )
    set_spacing(words)
    return words


def _has_alnum(text: str) -> bool:
    return text.isalnum() or any(char.isalnum() for char in text)


def _is_mark(text: str) -> bool:
    return all(char in ".,;:!?'\"`()[]{}-–—…" for char in text)


def _depth(heads: list[int], i: int) -> int:
    depth = 0
    while heads[i] != i:
        i, depth = heads[i], depth + 1
    return depth


def _unbreakable_runs(texts: list[str], starts: list[int]) -> list[range]:
    """Tokens that were written as one word: "well-known", "$2.4", "AB:12", "and/or"."""
    count = len(texts)
    touches = [i > 0 and starts[i - 1] + len(texts[i - 1]) == starts[i] for i in range(count)]
    runs = []
    first = 0
    while first < count:
        last = first
        if texts[first : first + 2] == ["`", "`"] and touches[first + 1]:
            last += 1
        elif _has_alnum(texts[first]) or texts[first] in _PREFIXES:
            for i in range(first + 1, count):
                if not touches[i] or texts[i].lower() in CLITICS or _SEPARATOR.fullmatch(texts[i]):
                    break
                if _has_alnum(texts[i]) or texts[i] in _SUFFIXES:
                    last = i
        runs.append(range(first, last + 1))
        first = last + 1
    return runs
