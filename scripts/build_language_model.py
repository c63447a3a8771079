"""Derive the shipped bigram table from pocketsphinx's English trigram model.

pip install --no-deps --target build/sphinx pocketsphinx==5.1.1
python scripts/build_language_model.py build/sphinx/pocketsphinx/model/en-us/en-us.lm.bin

pocketsphinx cannot list a model's n-grams, so this reads its binary trie directly.
"""

import argparse
import math
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentfuse._text.language_model import START, TABLE, UNKNOWN, LanguageModel

_MAGIC = b"Trie Language Model\x03"
_TO_NATURAL_LOG = math.log(1.0001)
_BINS = 1 << 16
_UNIGRAM = np.dtype([("probability", "<f4"), ("backoff", "<f4"), ("first_bigram", "<u4")])
_KEPT_BIGRAMS = 400_000
_STEP = 1 / 8


def _fields(data: NDArray[np.uint8], starts: NDArray[Any], bits: int) -> NDArray[np.int64]:
    """The little-endian integer of `bits` bits at each bit offset."""
    window = np.zeros(len(starts), np.int64)
    for byte in range(4):
        window |= data[starts // 8 + byte].astype(np.int64) << 8 * byte
    return np.asarray(window >> starts % 8 & (1 << bits) - 1)


def _read_trie(path: Path) -> tuple[list[str], NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The words and their log-probabilities; each bigram's first word, second word and log-probability."""
    data = path.read_bytes()
    if not data.startswith(_MAGIC):
        raise SystemExit(f"{path} is not a trigram model in pocketsphinx's trie format")
    vocabulary, _, trigrams, _ = struct.unpack_from("<4I", data, len(_MAGIC))
    at = len(_MAGIC) + 16
    bins = np.frombuffer(data, "<f4", _BINS, at)
    at += 3 * bins.nbytes
    unigrams = np.frombuffer(data, _UNIGRAM, vocabulary + 1, at)
    packed = np.frombuffer(data, np.uint8, offset=at + unigrams.nbytes)
    # The trie runs backwards: a word's entries name the words that come before it.
    seconds = np.repeat(np.arange(vocabulary), np.diff(unigrams["first_bigram"]))
    word_bits = vocabulary.bit_length()
    starts = np.arange(len(seconds)) * (word_bits + 32 + trigrams.bit_length())
    firsts = _fields(packed, starts, word_bits)
    bigrams = bins[_fields(packed, starts + word_bits + 16, 16)].astype(float) * _TO_NATURAL_LOG
    # The words end the file, after their size in bytes.
    tail = data[:-1].rsplit(b"\0", vocabulary)[1:]
    size = next(
        size
        for extra in range(len(tail[0]) + 1)
        if struct.unpack_from("<I", data, len(data) - (size := sum(map(len, tail)) + vocabulary - extra) - 4)
        == (size,)
    )
    words = data[-size:-1].decode().split("\0")
    return words, unigrams["probability"][:-1].astype(float) * _TO_NATURAL_LOG, firsts, seconds, bigrams


def _backoffs(
    unigrams: NDArray[Any], firsts: NDArray[Any], seconds: NDArray[Any], bigrams: NDArray[Any]
) -> NDArray[Any]:
    """The weights with which each word's successors sum to one."""
    left = 1 - np.bincount(firsts, np.exp(bigrams), len(unigrams))
    unseen = 1 - np.bincount(firsts, np.exp(unigrams[seconds]), len(unigrams))
    return np.asarray(np.log(np.maximum(left, 1e-4) / np.maximum(unseen, 1e-4)))


def build(path: Path) -> LanguageModel:
    words, unigrams, firsts, seconds, bigrams = _read_trie(path)
    # START is never predicted, so its stored probability does not say how often it is a history.
    unigrams[words.index(START)] = unigrams.min(where=unigrams > -50, initial=0)
    history = np.exp(unigrams)
    history[words.index(START)] = 0.05
    # Keep the bigrams whose loss would change the distribution most.
    change = bigrams - _backoffs(unigrams, firsts, seconds, bigrams)[firsts] - unigrams[seconds]
    kept = np.argsort(-history[firsts] * np.exp(bigrams) * np.abs(change), kind="stable")[:_KEPT_BIGRAMS]
    firsts, seconds, bigrams = firsts[kept], seconds[kept], np.round(bigrams[kept] / _STEP) * _STEP
    words, unigrams = [*words, UNKNOWN], np.append(unigrams, unigrams.min())
    backoffs = _backoffs(unigrams, firsts, seconds, bigrams)
    # Common words first: the steps between pairs are then small, and compress well.
    order = np.argsort(-unigrams, kind="stable")
    number = np.argsort(order)
    pairs = number[firsts] * len(words) + number[seconds]
    rising = np.argsort(pairs)
    return LanguageModel(
        [words[i] for i in order], unigrams[order], backoffs[order], pairs[rising], bigrams[rising]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="pocketsphinx's en-us.lm.bin")
    arrays: dict[str, Any] = build(parser.parse_args().model).to_arrays()
    np.savez_compressed(TABLE, **arrays)


if __name__ == "__main__":
    main()
