"""The most central passages of a group that is far larger than those the paper's model was trained on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sentfuse._models.paper.graph import Phrase
from sentfuse._models.paper.support import NO_GROUP
from sentfuse._text.sentence import Sentence, Word

MOST_INPUTS = 6
MOST_WORDS = 200
_PASSAGES = 4
_PASSAGE_WORDS = 50


def shortlist(
    sentences: Sequence[Sentence], group_of: Mapping[Word, int], phrases: Sequence[Phrase], min_words: int
) -> list[Word]:
    """All words of a small group. Of a large one, enough passages to hold the phrases and `min_words`."""
    if len(sentences) <= MOST_INPUTS and len(group_of) <= MOST_WORDS:
        return list(group_of)
    kept = {word for phrase in phrases for place in phrase for word in place[1:]}
    passages = [passage for sentence in sentences for passage in _passages(sentence.words, kept)]
    contents = [{group_of[word] for word in passage} - {NO_GROUP} for passage in passages]
    found_in = Counter(group for group, _ in {(group, word.source) for word, group in group_of.items()})
    # The cosine with the group's centroid, from the content that other inputs share.
    centrality = [sum(found_in[g] - 1 for g in content) / (len(content) + 1) ** 0.5 for content in contents]
    ranked = sorted(range(len(passages)), key=lambda i: -centrality[i])
    chosen = set()
    for phrase in phrases:
        openers = {place[0] for place in phrase}
        chosen.add(next(i for i in ranked if not openers.isdisjoint(passages[i])))
    # Agreement only shows between inputs, so each gives its best passage before any gives a second.
    taken: Counter[int] = Counter()
    turn = {}
    for i in ranked:
        taken[passages[i][0].source] += 1
        turn[i] = taken[passages[i][0].source]
    sayable: set[int | Word] = set()
    for count, i in enumerate(sorted(ranked, key=turn.__getitem__)):
        if count >= _PASSAGES and len(sayable) >= 1.25 * min_words:
            break
        chosen.add(i)
        sayable.update(
            word if group_of[word] == NO_GROUP else group_of[word]
            for word in passages[i]
            if not word.is_punct
        )
    return [word for i in sorted(chosen) for word in passages[i]]


def _passages(words: Sequence[Word], uncut: set[Word]) -> Iterator[Sequence[Word]]:
    """An input's sentences, cut further where they are very long. None opens with a word of `uncut`."""
    start = 0
    for i, word in enumerate(words):
        is_due = word.opens_sentence or (i - start >= _PASSAGE_WORDS and not word.binds)
        if is_due and i > start and word not in uncut and not words[i - 1].binds_right:
            yield words[start:i]
            start = i
    yield words[start:]
