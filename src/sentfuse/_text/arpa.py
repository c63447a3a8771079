"""Reading the unigrams and bigrams of a language model in the ARPA format."""

import gzip
import math
import zlib
from array import array
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from sentfuse._results.errors import InputError
from sentfuse._text.language_model import END, START, UNKNOWN, LanguageModel

_TO_NATURAL_LOG = math.log(10)
_LOWEST = -99.0


def read_arpa(path: Path) -> LanguageModel:
    """Plain or gzipped. Of spellings that differ only in case, the likeliest stands for all."""
    try:
        with path.open("rb") as stream:
            start = stream.read(2)
        opener = gzip.open if start == b"\x1f\x8b" else open
        encoding = "utf-16" if start in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        with opener(path, "rt", encoding=encoding, errors="replace") as lines:
            return _parse(lines)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from error
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error


def _parse(lines: Iterable[str]) -> LanguageModel:
    unigrams: dict[str, tuple[float, float]] = {}
    numbers: dict[str, int] = {}
    pairs, bigrams = array("q"), array("d")
    order = 0
    for position, line in enumerate(lines, 1):
        # A no-break space may be part of a word.
        fields = [field for field in line.strip().replace("\t", " ").split(" ") if field]
        if line.strip() in ("\\3-grams:", "\\end\\"):
            break
        if line.strip() in ("\\1-grams:", "\\2-grams:"):
            order = int(fields[0][1])
            if order == 2:
                unigrams, numbers = _vocabulary(unigrams)
        elif order and fields:
            probability, backoff = _numbers(fields, order, position)
            if order == 1:
                unigrams[fields[1]] = probability, backoff
            elif fields[1] in numbers and fields[2] in numbers:
                pairs.append(numbers[fields[1]] * len(numbers) + numbers[fields[2]])
                bigrams.append(probability)
    else:
        raise ValueError("the file is cut short" if order else "this is not a language model in ARPA format")
    if not pairs:
        raise ValueError("the language model has no bigrams")
    rising = np.argsort(pairs)
    probabilities, backoffs = np.array(list(unigrams.values())).T
    words = [word.lower() for word in unigrams]
    return LanguageModel(words, probabilities, backoffs, np.array(pairs)[rising], np.array(bigrams)[rising])


def _numbers(fields: list[str], order: int, position: int) -> tuple[float, float]:
    try:
        if len(fields) not in (order + 1, order + 2):
            raise ValueError
        values = [float(fields[0]), float(fields[-1]) if len(fields) > order + 1 else 0.0]
        if not all(value < -_LOWEST for value in values):
            raise ValueError
    except ValueError:
        raise ValueError(f"line {position}: expected a log-probability and a {order}-gram") from None
    return max(values[0], _LOWEST) * _TO_NATURAL_LOG, max(values[1], _LOWEST) * _TO_NATURAL_LOG


def _vocabulary(
    unigrams: dict[str, tuple[float, float]],
) -> tuple[dict[str, tuple[float, float]], dict[str, int]]:
    spelling = {word.lower(): word for word in sorted(unigrams, key=unigrams.__getitem__)}
    kept = {word: unigrams[word] for word in spelling.values()}
    floor = _LOWEST * _TO_NATURAL_LOG
    rarest = min((probability for probability, _ in kept.values() if probability > floor), default=floor)
    kept |= {word: (rarest, 0.0) for word in (START, END, UNKNOWN) if word not in spelling}
    return kept, {word: number for number, word in enumerate(kept)}
