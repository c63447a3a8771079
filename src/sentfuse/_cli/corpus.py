"""`sentfuse corpus`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from sentfuse._cli.printing import print_messages

if TYPE_CHECKING:
    from sentfuse._corpus.outcome import Outcome

app = Typer(help="Build fusion data from pyramid annotations or from articles.", no_args_is_help=True)

Output = Annotated[
    Path, Option("--output", "-o", metavar="OUT", help="A .jsonl file, or - for standard output.")
]


class Split(StrEnum):
    train = "train"
    dev = "dev"
    test = "test"


class MeasureChoice(StrEnum):
    bigram = "bigram"
    word = "word"
    cosine = "cosine"


@app.command()
def pyramid(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="DUCView .pyr and .pan files, or folders of them.")
    ],
    output: Output,
    split: Annotated[
        Split | None, Option(help="Only the paper's years: 2008-2010, 2011 or 2005-2007.")
    ] = None,
    min_inputs: Annotated[int, Option(min=1, metavar="N", help="Filter 1: the fewest source sentences.")] = 2,
    max_inputs: Annotated[int, Option(min=1, metavar="N", help="Cut larger units to N sentences.")] = 4,
    min_label_words: Annotated[int, Option(min=0, metavar="N", help="Filter 2: the shortest label.")] = 5,
    verb: Annotated[bool, Option(help="Filter 2: a label needs a verb after its first word.")] = True,
    max_source_tokens: Annotated[
        int, Option(min=1, metavar="N", help="Filter 2: the longest source sentence.")
    ] = 100,
    min_contributor_share: Annotated[
        float, Option(min=0, max=1, metavar="X", help="Filter 3: some contributor's share of its sentence.")
    ] = 0.5,
    min_label_share: Annotated[
        float, Option(min=0, metavar="X", help="Filter 3: the label's length over the least contributor's.")
    ] = 0.5,
    min_label_coverage: Annotated[
        float, Option(min=0, max=1, metavar="X", help="Filter 4: the share of label words in the sources.")
    ] = 1.0,
) -> None:
    """Make instances of a pyramid's content units, as in Thadani and McKeown (2013)."""
    from sentfuse._corpus.filters import Filters
    from sentfuse._corpus.pyramid import build_pyramid_corpus

    filters = Filters(
        min_inputs=min_inputs,
        max_inputs=max_inputs,
        min_label_words=min_label_words,
        needs_verb=verb,
        max_source_tokens=max_source_tokens,
        min_contributor_share=min_contributor_share,
        min_label_share=min_label_share,
        min_label_coverage=min_label_coverage,
    )
    _finish(build_pyramid_corpus(files, filters, split), output)


@app.command()
def pairs(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", help="Folders with a cluster each, articles, or tables of clusters."),
    ],
    output: Output,
    measure: Annotated[MeasureChoice, Option(help="How similarity is measured.")] = MeasureChoice.bigram,
    low: Annotated[float, Option(metavar="X", help="The least similarity.")] = 0.35,
    high: Annotated[float, Option(metavar="X", help="The greatest similarity.")] = 0.65,
    plain: Annotated[
        bool, Option("--plain", help="Keep every pair in the band, even those that seem unsuitable.")
    ] = False,
) -> None:
    """Find pairs of sentences for people to fuse, as in McKeown et al. (2010)."""
    from sentfuse._corpus.pairs import PairRule, build_pair_corpus

    rule = PairRule(measure=measure.value, low=low, high=high, plain=plain)
    _finish(build_pair_corpus(paths, rule), output)


def _finish(outcome: Outcome, output: Path) -> None:
    outcome.write(output)
    print_messages(outcome.messages())
    if outcome.skipped:
        raise Exit(1)
