import re
from pathlib import Path

import pytest

from sentfuse._models.writer import GLUE_MARKS, GLUE_WORDS, length, render, write
from sentfuse._text.analysis import analyse


def rewritten(text):
    sentences = analyse([text])
    return render(sentences[0].words, sentences)


def test_the_pieces_lengths_add_up_to_the_word_count():
    sentences = analyse(
        ["The firm's well-known ferry (built in 1990) didn't cost \"$2.4 million\" - or 12%."]
    )
    pieces = [*sentences[0].words, ",", "and", sentences[0].words[1]]
    assert sum(map(length, pieces)) == len(render(pieces, sentences).split())


@pytest.mark.parametrize(
    "text",
    [
        "The firm's ferry (built in 1990) didn't cost $2.4 million, or 12% more.",
        'The captain said, "We can\'t sail."',
        "“It’s late,” the captain said — twice.",
        "The sailors' union called it 'unfair'; nobody agreed!",
        "The ferry—an old one—left at 14:30...",
        "Is the café open 🎉?",
        "THE FERRY LEFT OBAN.",
        "iPhone sales fell in the U.S.",
        "The ferry left. It came back.",
    ],
)
def test_a_well_written_sentence_comes_back_unchanged(text):
    assert rewritten(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the ferry left", "The ferry left."),
        ("The  ferry\u00a0left.", "The ferry left."),
        ('"we sail," he said', '"We sail," he said.'),
        ("kubectl applies the manifest", "kubectl applies the manifest."),
        ("example.org went down", "example.org went down."),
    ],
)
def test_white_space_the_first_capital_and_the_full_stop_are_put_right(text, expected):
    assert rewritten(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The firm 's ferry ( old ) did n't cost $ 5 , or 2 % .",
        "The ferry left,and came back.",
        "Run git add . and then `git commit -m 'x'`.",
        "The crew 👩‍🚀 needs Python >=3.11 and *very* good 4* rooms.",
        "It fails when retries != 0 :) or acme[gpu] is missing.",
    ],
)
def test_neighbours_keep_the_spacing_that_they_were_typed_with(text):
    assert rewritten(text) == text


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("The mill closed", "the mill closed"),
        ("Prices fell sharply", "prices fell sharply"),
        ("Norway objected", "Norway objected"),
        ("NATO objected", "NATO objected"),
        ("I objected", "I objected"),
    ],
)
def test_a_first_word_loses_its_capital_inside_a_sentence_unless_it_is_a_name(second, expected):
    sentences = analyse(["It rained", second])
    pieces = [*sentences[0].words, ",", "and", *sentences[1].words]
    assert render(pieces, sentences) == f"It rained, and {expected}."


def test_glue_has_no_source_and_words_have_their_spans():
    sentences = analyse(["it  rained"])
    it, rained = sentences[0].words
    _, tokens = write([it, "and", rained], sentences, {rained: (0, 1)})
    assert [token.to_dict() for token in tokens] == [
        {"text": "It", "source": 0, "start": 0, "end": 2, "support": [0]},
        {"text": "and", "source": None},
        {"text": "rained", "source": 0, "start": 4, "end": 10, "support": [0, 1]},
        {"text": ".", "source": None},
    ]


def test_the_manual_lists_exactly_the_glue():
    manual = (Path(__file__).parents[2] / "docs" / "fuse.md").read_text(encoding="utf-8")
    listed = manual.partition("All the glue is:")[2].partition("###")[0]
    assert set(re.findall("`(.+?)`", listed)) == GLUE_WORDS | GLUE_MARKS
