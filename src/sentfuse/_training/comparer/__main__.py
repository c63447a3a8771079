"""Retrain the comparer's head, and write it over the shipped one."""

import argparse
from pathlib import Path

import torch

from sentfuse._compare.reading import HEAD
from sentfuse._training.comparer.fitting import export, fit, scores
from sentfuse._training.comparer.sources import encoded, sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("--pairs", type=Path, default=Path("pairs"), help="the project's own pairs")
    parser.add_argument("--cache", type=Path, default=Path("build/comparer"), help="5 GB of word vectors")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--output", type=Path, default=HEAD)
    arguments = parser.parse_args()
    found = sources(arguments.data, arguments.pairs)
    examples = {name: encoded(source, arguments.cache / f"{name}.pt") for name, source in found.items()}
    dev = {name: examples.pop(name) for name in found if name.endswith("-dev")}
    trust = {name: source.trust for name, source in found.items()}
    for epoch, head in enumerate(fit(examples, trust, arguments.epochs), 1):
        for name, held_out in dev.items():
            figures = ", ".join(
                f"{measure} {100 * value:.1f}" for measure, value in scores(head, held_out).items()
            )
            print(f"epoch {epoch}, {name}: {figures}", flush=True)
        torch.save(head.state_dict(), arguments.cache / "head.pt")
        export(head, examples["written"][0], arguments.output)


if __name__ == "__main__":
    main()
