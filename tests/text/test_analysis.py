import random

import pytest

from sentfuse._text.analysis import analyse, analyse_groups


def words_of(text):
    return analyse([text])[0].words


def test_every_word_is_its_span_and_no_letter_is_lost():
    chance = random.Random(5)
    pieces = [*"The ferry İstanbul ß e\u0301 isn’t $2.4 U.S. 👩‍🔧 “ ” ( ) , . - -- ' 's".split(), "\ud800"]
    gaps = ["", " ", " ", "  ", "\u00a0", "\n", "\t", "\u200b", "\x00"]
    texts = [
        "".join(chance.choice(pieces) + chance.choice(gaps) for _ in range(chance.randint(0, 12)))
        for _ in range(150)
    ]
    texts += [text.upper() for text in texts[:50]]
    for text, sentence in zip(texts, analyse(texts, entities=False), strict=True):
        position = 0
        for index, word in enumerate(sentence.words):
            assert (word.index, word.text) == (index, text[word.start : word.end])
            assert position <= word.start < word.end
            assert 0 <= word.head < len(sentence.words)
            position = word.end
        kept = "".join(word.text for word in sentence.words)
        assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


@pytest.mark.parametrize(
    "whole",
    [
        "well-known",
        "$2.4",
        "12%",
        "AB-1234/7",
        "14:30",
        "2031-04-05",
        "https://example.org/a?b=1",
        "a@example.org",
    ],
)
def test_amounts_ids_and_hyphenated_words_are_one_word(whole):
    assert whole in [word.text for word in words_of(f"They noted {whole}, and left.")]


@pytest.mark.parametrize(
    "form",
    [
        "The firm’s ferry didn’t leave.",
        "The\u00a0firm's  ferry\ndidn't leave.",
        "THE FIRM'S FERRY DIDN'T LEAVE.",
        "the firm 's ferry did n't leave .",
    ],
)
def test_typography_and_case_do_not_change_the_parse(form):
    def parse(text):
        return [(word.norm, word.dep, word.head) for word in words_of(text)]

    assert parse(form) == parse("The firm's ferry didn't leave.")


def test_a_sentence_has_one_root_and_a_paragraph_one_for_each_sentence():
    def roots(text):
        return sum(word.head == word.index for word in words_of(text))

    assert roots("Great staff, the room was clean - we will be back") == 1
    assert roots("The ferry left Oban. It reached the island at noon.") == 2


def test_sources_count_within_each_group():
    groups = analyse_groups([["It left.", "It came."], [], ["It sank."]])
    assert [[sentence.words[0].source for sentence in group] for group in groups] == [[0, 1], [], [0]]
