"""Derive the shipped word vectors from all-MiniLM-L6-v2: each common word is encoded alone, once.

Needs `pip install onnxruntime huggingface_hub`. Run as `python scripts/build_vectors.py`.
"""

import json
import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sentfuse._text import language_model, vectors

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WORDS = 32_000
DIMENSIONS = 128
BATCH = 256


def common_words() -> list[str]:
    model = language_model.shipped_language_model()
    known = model.to_arrays()["words"].tobytes().decode().split("\n")
    plain = [word for word in known if word.isascii() and word.isalpha()]
    return sorted(sorted(plain, key=model.unigram, reverse=True)[:WORDS])


def word_pieces(word: str, numbers: dict[str, int]) -> list[int]:
    """WordPiece for one plain lower-case word: the longest known piece first."""
    pieces, rest, prefix = [], word, ""
    while rest:
        size = next(n for n in range(len(rest), 0, -1) if prefix + rest[:n] in numbers)
        pieces.append(numbers[prefix + rest[:size]])
        rest, prefix = rest[size:], "##"
    return [numbers["[CLS]"], *pieces, numbers["[SEP]"]]


def encode(words: list[str]) -> NDArray[np.float64]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from huggingface_hub import hf_hub_download

    tokenizer = json.loads(Path(hf_hub_download(REPOSITORY, "tokenizer.json")).read_text("utf-8"))
    session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, "onnx/model_quantized.onnx"))
    pieces = [word_pieces(word, tokenizer["model"]["vocab"]) for word in words]
    encoded = np.zeros((len(words), 384))
    for size in sorted(set(map(len, pieces))):
        rows = [row for row, numbers in enumerate(pieces) if len(numbers) == size]
        for first in range(0, len(rows), BATCH):
            batch = rows[first : first + BATCH]
            ids = np.array([pieces[row] for row in batch], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
            encoded[batch] = session.run(None, inputs)[0].mean(axis=1)
    return encoded


def main() -> None:
    words = common_words()
    encoded = encode(words)
    encoded /= np.linalg.norm(encoded, axis=1, keepdims=True)
    encoded -= encoded.mean(axis=0)
    reduced = encoded @ np.linalg.eigh(encoded.T @ encoded)[1][:, -DIMENSIONS:]
    quantised = np.round(127 * reduced / np.abs(reduced).max(axis=1, keepdims=True)).astype(np.int8)
    listed = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez_compressed(vectors.TABLE, words=listed, vectors=quantised)
    print(f"Wrote {len(words):,} vectors to {vectors.TABLE}")


if __name__ == "__main__":
    main()
