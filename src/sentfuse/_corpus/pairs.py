"""From clusters of articles to pairs of sentences for people to fuse (McKeown et al., 2010)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sentfuse._corpus.candidates import MAX_PARTNERS, Measure, pairs_in_band
from sentfuse._corpus.clusters import Cluster, read_clusters
from sentfuse._corpus.outcome import Outcome, count_of
from sentfuse._corpus.suitability import Flaw, flaw
from sentfuse._documents.reading import Unreadable
from sentfuse._documents.splitting import body_sentences
from sentfuse._evaluation.overlap import words
from sentfuse._results.errors import InputError
from sentfuse._text.analysis import analyse
from sentfuse._text.language import looks_foreign

MAX_SENTENCE_WORDS = 150
_REASONS_GIVEN = 10

Pair = tuple[int, int, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class PairRule:
    """The defaults are the paper's band. `plain` keeps every pair in it, as the paper's rule does."""

    measure: Measure = "bigram"
    low: float = 0.35
    high: float = 0.65
    plain: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.low <= self.high <= 1:
            raise InputError(f"the band must have 0 < --low <= --high <= 1, not {self.low} to {self.high}")


@dataclass(slots=True)
class _Text:
    """A sentence, and the positions in its cluster of all the articles that have it."""

    sentence: str
    articles: list[int] = field(default_factory=list)


def build_pair_corpus(paths: Sequence[Path], rule: PairRule) -> Outcome:
    """A file or record that cannot be used is named and skipped, unless none can be."""
    outcome = Outcome(inputs=list(paths))
    clusters = sentences = foreign = 0
    dropped: Counter[Flaw] = Counter()
    for cluster in read_clusters(paths):
        if isinstance(cluster, Unreadable):
            outcome.skipped.append(cluster.message)
            continue
        outcome.inputs += cluster.files
        texts = _distinct_sentences(cluster, outcome)
        pairs, crowded = pairs_in_band([text.sentence for text in texts], rule.measure, rule.low, rule.high)
        if crowded:
            outcome.warnings.append(
                f"cluster {cluster.id}: some pairs of {count_of(crowded, 'sentence')} were left out, because "
                f"very many others are alike. The limit is {MAX_PARTNERS} pairs for each sentence"
            )
        flaws = [None] * len(pairs) if rule.plain else _flaws(pairs, texts, len(cluster.documents) > 1)
        dropped.update(filter(None, flaws))
        # A pair has the same number, and so the same id, with and without the checks.
        for number, ((i, j, similarity), found) in enumerate(zip(pairs, flaws, strict=True), 1):
            if not found:
                cited = [cluster.documents[position].id for position in _articles(texts[i], texts[j])]
                meta = {"cluster": cluster.id, "documents": cited, "overlap": round(similarity, 4)}
                outcome.add(f"{cluster.id}-{number}", [texts[i].sentence, texts[j].sentence], meta)
        clusters += 1
        sentences += len(texts)
        foreign += sum(looks_foreign(text.sentence) for text in texts)
    if not clusters:
        raise InputError("\n".join(["there are no articles to read", *outcome.skipped[:_REASONS_GIVEN]]))
    if 2 * foreign > sentences:
        outcome.warnings.append("the articles do not look like English, which the checks need. Try --plain")
    kept = len(outcome.instances)
    outcome.summary = [
        (sentences, f"distinct sentences in {count_of(clusters, 'cluster')}"),
        (kept + dropped.total(), f"pairs with a {rule.measure} similarity of {rule.low} to {rule.high}"),
        *((dropped[found], f"dropped because {found.value}") for found in Flaw if not rule.plain),
        (kept, "pairs written"),
    ]
    return outcome


def _distinct_sentences(cluster: Cluster, outcome: Outcome) -> list[_Text]:
    """Agency copy recurs from outlet to outlet, and would bring each of its pairs many times."""
    texts: dict[tuple[str, ...], _Text] = {}
    too_long = 0
    for position, document in enumerate(cluster.documents):
        for start, end in body_sentences(document.text):
            sentence = " ".join(document.text[start:end].split())
            if len(key := tuple(words(sentence))) > MAX_SENTENCE_WORDS:
                too_long += 1
            else:
                texts.setdefault(key, _Text(sentence)).articles.append(position)
    if too_long:
        outcome.warnings.append(
            f"cluster {cluster.id}: left out {count_of(too_long, 'sentence')} "
            f"past the limit of {MAX_SENTENCE_WORDS} words"
        )
    return list(texts.values())


def _articles(first: _Text, second: _Text) -> tuple[int, int]:
    common = set(first.articles).intersection(second.articles)
    return (min(common),) * 2 if common else (first.articles[0], second.articles[0])


def _flaws(pairs: Sequence[Pair], texts: Sequence[_Text], has_several_articles: bool) -> list[Flaw | None]:
    """Where one writer's sentences overlap, they are mostly parallel remarks on different things."""
    apart = {
        (i, j) for i, j, _ in pairs if not has_several_articles or len(set(_articles(texts[i], texts[j]))) > 1
    }
    needed = sorted({position for pair in apart for position in pair})
    parsed = analyse([texts[position].sentence for position in needed], entities=False) if needed else []
    parses = dict(zip(needed, parsed, strict=True))
    return [flaw(parses[i], parses[j]) if (i, j) in apart else Flaw.SAME_ARTICLE for i, j, _ in pairs]
