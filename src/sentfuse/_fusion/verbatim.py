"""The fallback for text that is not English: whole inputs, never cut."""

from collections.abc import Sequence

from sentfuse._models.options import Options
from sentfuse._models.strategy import Draft, Proposal
from sentfuse._results.errors import ImpossibleRequestError
from sentfuse._results.fusion import Note
from sentfuse._text.sentence import Sentence, Word


def propose_verbatim(sentences: Sequence[Sentence], options: Options) -> Proposal:
    distinct = list({sentence.text.strip(): sentence for sentence in sentences}.values())
    if options.mode == "union":
        choices, outcome = [distinct], "The inputs are given whole, one after another."
    else:
        ranked = sorted(distinct, key=lambda sentence: -_centrality(sentence, sentences))
        choices, outcome = [[sentence] for sentence in ranked], "The most typical input is given whole."
    drafts = [
        Draft([_as_one_word(sentence) for sentence in choice], fallback=True)
        for choice in choices
        if _obeys(" ".join(sentence.text for sentence in choice), options)
    ]
    if not drafts:
        raise ImpossibleRequestError(
            "the text does not look like English, so it cannot be cut to obey the limits or phrases to keep"
        )
    used = {sentences[piece.source].text.strip() for piece in drafts[0].pieces if isinstance(piece, Word)}
    return Proposal(
        drafts=drafts,
        covered=frozenset(word for s in sentences if s.text.strip() in used for word in s.words),
        notes=[Note("not_english", f"The text does not look like English. {outcome}")],
    )


def _centrality(sentence: Sentence, sentences: Sequence[Sentence]) -> float:
    own = set(sentence.text.lower().split())
    others = [set(other.text.lower().split()) for other in sentences]
    return sum(len(own & other) / len(own | other) for other in others)


def _obeys(text: str, options: Options) -> bool:
    count = len(text.split())
    return (options.min_words or 0) <= count <= (options.max_words or count) and all(
        phrase.lower() in text.lower() for phrase in options.keep
    )


def _as_one_word(sentence: Sentence) -> Word:
    """One token for the whole input, so that English rules of spacing never touch it."""
    first, last = sentence.words[0], sentence.words[-1]
    text = sentence.text[first.start : last.end]
    return Word(first.source, 0, text, first.start, last.end, text.lower(), "", "", "X", "XX", "ROOT", 0)
