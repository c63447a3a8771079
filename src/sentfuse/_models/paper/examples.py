"""From instances to the parsed examples that the perceptron learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sentfuse._models.checks import check_group
from sentfuse._models.paper.model import Description, PaperModel
from sentfuse._models.paper.reference_path import ReferencePath, reference_path
from sentfuse._models.paper.shortlist import shortlist
from sentfuse._models.paper.support import support_groups
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance
from sentfuse._text.analysis import analyse_groups
from sentfuse._text.normalise import holds_words
from sentfuse._text.sentence import Sentence

_PARSED_TOGETHER = 64


@dataclass(frozen=True, slots=True)
class Example:
    sentences: list[Sentence]
    references: tuple[str, ...]
    description: Description
    target: ReferencePath
    """The path of the reference that can be followed most closely."""


def inputs_of(instance: Instance, contributors: bool) -> list[str]:
    """The texts to fuse. Raises InputError if there is nothing to learn from them."""
    texts = instance.meta.get("contributors") if contributors else instance.sentences
    try:
        if not isinstance(texts, list | tuple):
            raise InputError("it has no list named 'contributors'")
        check_group(texts)
        if not (worded := [text for text in texts if holds_words(text)]):
            raise InputError("its inputs hold no words")
    except InputError as error:
        raise InputError(f"record {instance.id}: {error}") from None
    return worded


def make_examples(instances: Sequence[Instance], model: PaperModel, contributors: bool) -> Iterator[Example]:
    for start in range(0, len(instances), _PARSED_TOGETHER):
        chunk = instances[start : start + _PARSED_TOGETHER]
        inputs = analyse_groups([inputs_of(instance, contributors) for instance in chunk], entities=False)
        references = analyse_groups([instance.references for instance in chunk], entities=False)
        for instance, sentences, parsed in zip(chunk, inputs, references, strict=True):
            words = [word for sentence in sentences for word in sentence.words]
            words = shortlist(sentences, dict(zip(words, support_groups(words), strict=True)), (), 0)
            description = model.describe(sentences, words)
            targets = [reference_path(description.graph, reference.words) for reference in parsed]
            target = min(targets, key=lambda path: (not path.nodes, path.missing))
            yield Example(sentences, instance.references, description, target)
