"""Fusing with a model of the default kind."""

from collections.abc import Mapping, Sequence

from sentfuse._compare.comparer import are_equal
from sentfuse._models.default import ranking
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.finishing import pieces
from sentfuse._models.default.intersection.candidates import shared_candidates
from sentfuse._models.default.intersection.word_features import word_features
from sentfuse._models.default.model import DefaultModel
from sentfuse._models.default.shortening.clauses import frames
from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.optional import JOINED
from sentfuse._models.default.shortening.pruning import Demands, Pruner
from sentfuse._models.default.union.pairwise import Union, merge_all
from sentfuse._models.keep import locate
from sentfuse._models.options import Decoder, Options
from sentfuse._models.strategy import Draft, Proposal
from sentfuse._results.errors import ImpossibleRequestError
from sentfuse._results.fusion import Note
from sentfuse._text.content import weight
from sentfuse._text.sentence import Sentence, Word
from sentfuse._text.tree import Tree

_JOINED = Note("joined", "No safe way to weave the inputs was found, so their clauses stand side by side.")
_BEYOND = Note("beyond_shared", "The limits or phrases to keep call for more than the inputs share.")
# The gate may turn some down.
_SPARE_DRAFTS = 6
_SMALL_DETAIL = 0.9


class DefaultStrategy:
    needs_entities = needs_encoder = True

    def __init__(self, model: DefaultModel, decoder: Decoder) -> None:
        self._forests = model.forests
        self._decoder = decoder

    def propose(self, sentences: Sequence[Sentence], options: Options) -> Proposal:
        group = ComparedGroup(sentences)
        pruner = Pruner(self._decoder, Demands.of(options, locate(options.keep, sentences)))
        if all(are_equal(sentences[0].words, sentence.words) for sentence in sentences[1:]):
            proposal = self._repeat(group, options, pruner)
        elif options.mode == "union":
            proposal = self._unite(group, group.trees, options, pruner)
        else:
            proposal = self._intersect(group, options, pruner)
        proposal.support = group.support
        proposal.conflicts = group.conflicts()
        proposal.decode_seconds = pruner.seconds
        return proposal

    def _repeat(self, group: ComparedGroup, options: Options, pruner: Pruner) -> Proposal:
        """One sentence, however often it was given, is its own fusion."""
        words = group.sentences[0].words
        own = [tree for tree, source in zip(group.trees, group.sources, strict=True) if source == 0]
        whole = Tree((word, None, "dep") for word in words)
        is_balanced = all(opener >= 0 and closer < len(whole) for opener, closer in whole.pairs)
        if not is_balanced or not pruner.demands.are_met(whole):
            return self._unite(group, own, options, pruner)
        return Proposal(drafts=[Draft(words)])

    def _intersect(self, group: ComparedGroup, options: Options, pruner: Pruner) -> Proposal:
        likely = ranking.chances(self._forests, *word_features(group))
        found = shared_candidates(group, likely, pruner, strict=options.strict, top=options.top)
        if not found:
            free = Pruner(self._decoder)
            if pruner.demands == free.demands or not shared_candidates(
                group, likely, free, strict=options.strict, top=1
            ):
                return Proposal(notes=[_nothing_in_common(group, options)])
            return self._stretch(group, options, pruner, likely.word)
        ranked = ranking.rank_intersections(self._forests, group, likely, found, strict=options.strict)
        if not ranked.items:
            return Proposal(notes=[_nothing_in_common(group, options)])
        # After the best, one that the gate is unlikely to pass would only use up its tries.
        first = max(ranked.sound, 1)
        order = sorted(
            range(len(ranked.items)), key=lambda r: r >= first and ranked.items[r].most_lack > _SMALL_DETAIL
        )
        drafts = [
            Draft(
                pieces(ranked.items[rank].tree, group.sentences),
                float(ranked.scores[rank]),
                explanation=ranked.explanation(rank) if options.explain else (),
                is_spare=0 < ranked.sound <= rank,
            )
            for rank in order[: 2 * options.top + _SPARE_DRAFTS]
        ]
        return Proposal(drafts=drafts)

    def _stretch(
        self, group: ComparedGroup, options: Options, pruner: Pruner, chances: Mapping[Word, float]
    ) -> Proposal:
        """Where no one input can obey the limits, cut down the union of them all."""
        if options.strict or not (options.keep or options.min_words):
            raise _impossible(group, options, self._decoder)
        unions, _ = merge_all(self._forests, group.trees, group.support)
        gains = {word: chance - 0.5 for word, chance in chances.items()}
        for union in unions:
            for level in (Cut.SAFE, Cut.LOOSE):
                if trees := pruner.prune(union.tree, gains, 8, level):
                    drafts = [Draft(pieces(tree, group.sentences), fallback=True) for tree in trees]
                    return Proposal(drafts=drafts, notes=[_BEYOND])
        raise _impossible(group, options, self._decoder)

    def _unite(self, group: ComparedGroup, trees: list[Tree], options: Options, pruner: Pruner) -> Proposal:
        unions, ranked = merge_all(self._forests, trees, group.support)
        fitting = [union for union in unions if pruner.demands.are_met(union.tree)]
        is_too_long = unions[0].tree.length > (options.max_words or unions[0].tree.length)
        if is_too_long or not fitting:
            fitting = _shortened(group, unions, trees, pruner, options.top)
        if not fitting:
            raise _impossible(group, options, self._decoder)
        explained = ranked if options.explain and not is_too_long else None
        drafts = [
            Draft(
                pieces(union.tree, group.sentences),
                union.score,
                fallback=union.is_join,
                notes=[_JOINED] * union.is_join,
                explanation=explained.explanation(unions.index(union))
                if explained and union in unions
                else (),
            )
            for union in fitting
        ]
        return Proposal(drafts=drafts)


def _shortened(
    group: ComparedGroup, unions: list[Union], trees: list[Tree], pruner: Pruner, top: int
) -> list[Union]:
    """The shortenings that obey the limits, those with the most distinct content first."""
    gains = {word: weight(word) * (1 + len(sources)) + 0.01 for word, sources in group.support.items()}
    starts = [union.tree for union in unions[:4]] + [frame for tree in trees[:20] for frame in frames(tree)]
    for level in (Cut.SAFE, Cut.LOOSE):
        found = [short for start in starts for short in pruner.prune(start, gains, top + 3, level)]
        if found:
            found.sort(key=lambda tree: -sum({w.stem: gains.get(w, 0.0) for w in tree.words}.values()))
            return [Union(tree, None, is_join=JOINED in tree.deps) for tree in found]
    return []


def _nothing_in_common(group: ComparedGroup, options: Options) -> Note:
    if group.disagreements:
        return Note(
            "nothing_in_common", "The inputs disagree, and no claim is left without the disputed words."
        )
    if options.strict:
        return Note("nothing_in_common", "No input can be cut down to a claim that every input makes.")
    whom = "most of the inputs" if len(group.sentences) > 2 else "both inputs"
    return Note("nothing_in_common", f"No claim is shared by {whom}.")


def _words(count: int | None) -> str:
    return f"{count} word{'s' * (count != 1)}"


def _impossible(group: ComparedGroup, options: Options, decoder: Decoder) -> ImpossibleRequestError:
    asked = [f"at least {_words(options.min_words)}"] * bool(options.min_words)
    asked += [f"at most {_words(options.max_words)}"] * bool(options.max_words)
    asked += [f"the phrase {phrase!r}" for phrase in options.keep]
    kind = f"strict {options.mode}" if options.strict else options.mode
    message = f"no grammatical {kind} of these sentences has {' and '.join(asked)}"
    if options.max_words and not options.keep:
        costs = dict.fromkeys(group.support, -1.0)
        clauses = [frame for a in group.anchors for frame in frames(group.trees[a])]
        lengths = [s.length for frame in clauses for s in Pruner(decoder).prune(frame, costs, 4, Cut.LOOSE)]
        if min(lengths, default=0) > options.max_words:
            message += f": the shortest sound cut of any input has {min(lengths)}"
    total = sum(tree.length for tree in group.trees)
    if options.min_words and options.min_words > total:
        message += f": the inputs have {total} in all"
    return ImpossibleRequestError(message)
