"""A rival for the readings: BART-base, tuned on `union-train`. Needs the nli extra.

python -m benchmarks.bart_rival DATA -o outputs.jsonl [--epochs 1]

It writes a union for each pair of `union-test`, which `sentfuse evaluate --predictions` can score.
"""

import argparse
import json
import random
from pathlib import Path
from typing import Any

import torch
import transformers

_MODEL = "facebook/bart-base"
_BATCH, _LEARNING_RATE = 8, 6e-5


def batches(path: Path) -> list[list[dict[str, Any]]]:
    """Pairs of about one length go together, which saves padding."""
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    records.sort(key=lambda record: len(" ".join(record["sentences"])))
    return [records[start : start + _BATCH] for start in range(0, len(records), _BATCH)]


def encoded(tokenizer: Any, batch: list[dict[str, Any]]) -> Any:
    texts = [" </s> ".join(record["sentences"]) for record in batch]
    return tokenizer(texts, padding=True, return_tensors="pt")


def tune(model: Any, tokenizer: Any, train: list[list[dict[str, Any]]], epochs: int) -> None:
    optimiser = torch.optim.AdamW(model.train().parameters(), _LEARNING_RATE, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, 15, epochs * len(train))
    for epoch in range(epochs):
        random.Random(epoch).shuffle(train)
        for batch in train:
            labels = tokenizer(
                [r["references"][0] for r in batch], padding=True, return_tensors="pt"
            ).input_ids
            labels[labels == tokenizer.pad_token_id] = -100
            model(**encoded(tokenizer, batch), labels=labels).loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        print(f"epoch {epoch + 1} done", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--epochs", type=int, default=1)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(_MODEL)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(_MODEL)
    tune(model, tokenizer, batches(arguments.data / "fusion" / "union-train.jsonl"), arguments.epochs)
    model.eval()
    with arguments.output.open("w", encoding="utf-8") as output:
        for batch in batches(arguments.data / "fusion" / "union-test.jsonl"):
            ids = model.generate(
                **encoded(tokenizer, batch), max_new_tokens=160, num_beams=2, no_repeat_ngram_size=0
            )
            for record, text in zip(
                batch, tokenizer.batch_decode(ids, skip_special_tokens=True), strict=True
            ):
                print(json.dumps({"id": record["id"], "text": text.strip()}), file=output, flush=True)


if __name__ == "__main__":
    main()
