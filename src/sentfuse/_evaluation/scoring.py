"""From systems' outputs to their scores."""

from collections.abc import Callable, Sequence

from sentfuse._evaluation import measures
from sentfuse._evaluation.entailment import Judge
from sentfuse._evaluation.measures import Scores
from sentfuse._evaluation.report import SystemScores
from sentfuse._evaluation.significance import compare
from sentfuse._evaluation.systems import System
from sentfuse._results.instance import Instance
from sentfuse._text.analysis import analyse

_INSTANCES_PARSED_TOGETHER = 64


def score(
    systems: Sequence[System],
    instances: Sequence[Instance],
    judge: Judge | None = None,
    advance: Callable[[], None] = lambda: None,
) -> list[SystemScores]:
    """Each system's means, tested against the first system's, and last those of the references."""
    rows: list[list[Scores]] = [[] for _ in systems]
    reference_rows: list[Scores] = []
    for start in range(0, len(instances), _INSTANCES_PARSED_TOGETHER):
        chunk = instances[start : start + _INSTANCES_PARSED_TOGETHER]
        outputs = [[system.outputs[start + i] or "" for system in systems] for i in range(len(chunk))]
        texts = {text for instance in chunk for text in (*instance.sentences, *instance.references)}
        distinct = sorted(texts.union(*outputs))
        parses = dict(zip(distinct, analyse(distinct, entities=False), strict=True))
        for instance, produced in zip(chunk, outputs, strict=True):
            for own, output in zip(rows, produced, strict=True):
                own.append(
                    measures.against_references(output, instance, parses)
                    | measures.against_inputs(output, instance, parses, judge)
                )
            each = [measures.against_inputs(text, instance, parses, judge) for text in instance.references]
            reference_rows.append(measures.mean(each))
            advance()
    references = measures.mean(reference_rows)
    results = []
    for system, own in zip(systems, rows, strict=True):
        means = _with_length_ratio(measures.mean(own), references)
        tests = {
            name: compare([row[name] for row in own], [row[name] for row in rows[0]])
            for name in (own[0] if own is not rows[0] else ())
        }
        p_values = {name: p for name, p in tests.items() if p}
        results.append(SystemScores(system.name, system.kind, means, p_values, system.outputs.count(None)))
    return [*results, SystemScores("references", "references", _with_length_ratio(references, references))]


def _with_length_ratio(means: Scores, references: Scores) -> Scores:
    own, wanted = means["words"], references["words"]
    return means | {"length_ratio": (own or 0) / wanted if wanted else None}
