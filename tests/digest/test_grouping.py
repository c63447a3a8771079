import random
import string

from sentfuse._digest.excerpts import excerpts_of
from sentfuse._digest.grouping import group_passages
from sentfuse._text import similarity


def groups_of(documents):
    passages = [p for i, text in enumerate(documents) for p in excerpts_of(text, i, keep_connectives=True)]
    return [{passage.document for passage in group.members} for group in group_passages(passages)]


def random_vectors(count, rng):
    vocabulary = ["".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(1500)]
    return [dict.fromkeys(["everywhere", *rng.sample(vocabulary, 12)], 1.0) for _ in range(count)]


def test_sentences_on_one_point_are_grouped_and_others_are_not(reports):
    assert groups_of(reports) == [{0, 1, 2}, {0, 1}, {0}, {1}, {1}, {2}]


def test_the_same_words_about_different_referents_are_not_one_point():
    documents = [
        "The pilot met the press. He resigned on Friday.",
        "A baker won a prize. He resigned on Friday.",
    ]
    assert groups_of(documents) == [{0}, {0}, {1}, {1}]


def test_comparisons_grow_in_step_with_the_collection_even_when_all_share_a_word():
    for count in (300, 3000):
        compared = similarity.similar_pairs(random_vectors(count, random.Random(0)), threshold=0.0)
        assert 0 < len(compared) <= 12 * count


def test_near_copies_are_found_in_a_large_collection():
    rng = random.Random(1)
    vectors = random_vectors(3000, rng)
    vectors += [dict.fromkeys([*rng.sample(sorted(vector), 10), "other"], 1.0) for vector in vectors[:200]]
    found = {(i, j) for _, i, j in similarity.similar_pairs(vectors, threshold=0.7)}
    assert len(found & {(i, 3000 + i) for i in range(200)}) >= 195
