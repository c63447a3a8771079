"""Every measure of one output."""

from collections.abc import Mapping
from statistics import fmean

from sentfuse._evaluation import shape, syntax
from sentfuse._evaluation.entailment import Judge, entailment
from sentfuse._evaluation.overlap import ngram_f1, rouge, words
from sentfuse._results.instance import Instance
from sentfuse._text.sentence import Sentence

Scores = dict[str, float | None]
"""By measure. Shares are percentages, and None means that the measure does not apply."""

_NGRAM_SIZES = (1, 2, 3, 4)
_PERCENT = 100

TITLES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    **{f"ngram{n}": f"{n}-gram F1" for n in _NGRAM_SIZES},
    **{f"ngram{n}_cased": f"{n}-gram F1, cased" for n in _NGRAM_SIZES},
    "content_precision": "Content precision",
    "content_recall": "Content recall",
    "content_f1": "Content F1",
    "relation_f1": "Relation F1",
    "words": "Words",
    "length_ratio": "Length ratio",
    "copies": "Copies an input",
    "plain_joins": "Plain joins",
    "coverage": "Coverage",
    "repetition": "Repetition",
    "empty": "Empty",
    "entailed": "Entailed",
    "entailed_each": "Entailed, each",
}


def against_references(output: str, instance: Instance, parses: Mapping[str, Sentence]) -> Scores:
    references = instance.references
    parsed = [parses[reference] for reference in references]
    content = syntax.content_overlap(parses[output], parsed)
    return _percentages(
        rouge1=rouge(output, references, "rouge1"),
        rouge2=rouge(output, references, "rouge2"),
        rougeL=rouge(output, references, "rougeL"),
        **{f"ngram{n}": ngram_f1(output, references, n) for n in _NGRAM_SIZES},
        **{f"ngram{n}_cased": ngram_f1(output, references, n, cased=True) for n in _NGRAM_SIZES},
        content_precision=content.precision,
        content_recall=content.recall,
        content_f1=content.f1,
        relation_f1=syntax.relation_f1(parses[output], parsed),
    )


def against_inputs(
    output: str, instance: Instance, parses: Mapping[str, Sentence], judge: Judge | None
) -> Scores:
    inputs, mode = instance.sentences, instance.mode or "intersection"
    parsed = [parses[sentence] for sentence in inputs]
    length = len(words(output))
    scores: Scores = {"words": length} | _percentages(
        copies=shape.copies_input(output, inputs),
        plain_joins=shape.is_plain_join(output, inputs),
        coverage=shape.coverage(output, parsed, mode),
        repetition=shape.repetition(output, parsed),
        empty=not length,
    )
    if judge:
        together, each = entailment(output, inputs, mode, judge)
        scores |= _percentages(entailed=together, entailed_each=each)
    return scores


def mean(rows: list[Scores]) -> Scores:
    """Each measure's mean over the rows to which it applies."""
    columns = {name: [value for row in rows if (value := row[name]) is not None] for name in rows[0]}
    return {name: fmean(values) if values else None for name, values in columns.items()}


def _percentages(**shares: float | None) -> Scores:
    return {name: None if share is None else _PERCENT * share for name, share in shares.items()}
