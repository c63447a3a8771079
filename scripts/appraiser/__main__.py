"""Retrain the digest's appraiser, and write it over the shipped one."""

import torch

from scripts.appraiser.export import export
from scripts.appraiser.fitting import example, fit
from scripts.appraiser.labelled import document_sets
from scripts.appraiser.network import Appraiser
from sentfuse._digest.appraiser.reading import APPRAISER

_EPOCHS = 8
_FILES = {"long": 1, "short": 1, "without-letters": 1, "natural": 3}
"""How many times each counts."""


def main() -> None:
    examples = [e for name, times in _FILES.items() for e in [*map(example, document_sets(name))] * times]
    torch.manual_seed(0)
    appraiser = Appraiser(examples[0].sheet)
    for epoch in fit(appraiser, examples, _EPOCHS):
        print(f"epoch {epoch + 1} of {_EPOCHS}", flush=True)
    export(appraiser, examples[0].sheet, APPRAISER)


if __name__ == "__main__":
    main()
