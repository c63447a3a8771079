"""Retrain the digest's appraiser, and write it over the shipped one."""

import torch

from scripts.appraiser.export import export
from scripts.appraiser.fitting import example, fit
from scripts.appraiser.labelled import document_sets
from scripts.appraiser.network import Appraiser
from sentfuse._digest.appraiser.reading import APPRAISER

_EPOCHS = 10
_LONG = 24


def main() -> None:
    examples = [example(labelled) for labelled in document_sets() if not labelled.is_held_out]
    # The long sets are more like real documents, so they count twice.
    examples += [e for e in examples if e.targets.has_facts.any() and len(e.documents) >= _LONG]
    torch.manual_seed(0)
    appraiser = Appraiser(examples[0].sheet)
    for epoch in fit(appraiser, examples, _EPOCHS):
        print(f"epoch {epoch + 1} of {_EPOCHS}", flush=True)
    export(appraiser, examples[0].sheet, APPRAISER)


if __name__ == "__main__":
    main()
