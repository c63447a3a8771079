"""Whether one text follows from another, as judged by a natural language inference (NLI) model."""

import sys
from collections.abc import Callable, Sequence
from statistics import fmean

from sentfuse._results.errors import ModelError
from sentfuse._results.fusion import Mode
from sentfuse._results.installing import install_command

Pair = tuple[str, str]
"""A premise and a hypothesis."""
Judge = Callable[[Sequence[Pair]], list[bool]]

_BATCH_SIZE = 8
_MOST_TOKENS = 512


def entailment(output: str, inputs: Sequence[str], mode: Mode, judge: Judge) -> tuple[float, float]:
    """Whether the inputs together entail the output, and the share of single inputs that agree with it.

    An intersection should follow from each input, and each input should follow from a union.
    """
    if not output.strip():
        return 0.0, 0.0
    from_each = [(sentence, output) for sentence in inputs]
    # What follows from one input follows from all, but a second premise can distract a small model.
    together = judge([(" ".join(inputs), output)])[0] or any(judge(from_each))
    each = judge([(output, sentence) for sentence in inputs] if mode == "union" else from_each)
    return float(together), fmean(each)


class NliJudge:
    """A Hugging Face sequence classifier, by name or folder. A pair holds if "entailment" scores best."""

    def __init__(self, model: str) -> None:
        try:
            import torch
            import transformers
        except ImportError as error:
            raise ModelError(f"entailment needs more libraries: {install_command('nli')}") from error
        transformers.logging.set_verbosity_error()
        if not sys.stderr.isatty():
            transformers.logging.disable_progress_bar()
        self._inference_mode = torch.inference_mode
        try:
            self._model = transformers.AutoModelForSequenceClassification.from_pretrained(model).eval()
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        except Exception as error:  # The hub and the loaders share no base class.
            reason = str(error).partition("\n")[0]
            raise ModelError(f"the NLI model {model} cannot be loaded ({reason})") from error
        labels = {name.lower(): index for index, name in self._model.config.id2label.items()}
        if "entailment" not in labels:
            raise ModelError(f"{model} is not an NLI model: none of its labels is 'entailment'")
        self._entailment = int(labels["entailment"])
        self._verdicts: dict[Pair, bool] = {}

    def __call__(self, pairs: Sequence[Pair]) -> list[bool]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._verdicts]
        for start in range(0, len(new), _BATCH_SIZE):
            batch = new[start : start + _BATCH_SIZE]
            encoded = self._tokenizer(
                [premise for premise, _ in batch],
                [hypothesis for _, hypothesis in batch],
                padding=True,
                truncation=True,
                max_length=_MOST_TOKENS,
                return_tensors="pt",
            )
            with self._inference_mode():
                best = self._model(**encoded).logits.argmax(dim=-1).tolist()
            self._verdicts.update(zip(batch, (label == self._entailment for label in best), strict=True))
        return [self._verdicts[pair] for pair in pairs]
