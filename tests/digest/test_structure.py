import pytest

import sentfuse

GUIDE = "## Set-up\n\nRun **this** (see [notes](https://example.org)):\n\n```sh\nif ok:\n    go --fast\n```\n"
STRINGS = {
    "a.md": GUIDE + "\n| Flag | Default |\n|---|---|\n| `-f` | off |\n\n- *Half*-price ~~day~~ fare\n",
    "a.html": "<p>The tank held 10<sup>6</sup> litres.</p><ol><li>Stop.</li><li>Drain it.</li></ol>",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nIt is\n\n2\n00:00:02,000 --> 00:00:03,000\nshut.\n",
    "a.eml": "From: a@example.com\nSubject: Moorings\n\nThe café is shut.\n\n> Is it open?\n",
}


def union(*documents):
    return sentfuse.digest(documents, mode="union")


@pytest.mark.parametrize("name", STRINGS)
def test_a_string_gets_the_reading_of_a_file_of_its_kind(tmp_path, name):
    (tmp_path / name).write_text(STRINGS[name], encoding="utf-8")
    text = union(STRINGS[name]).text
    assert text == union(tmp_path / name).text
    assert not any(mark in text for mark in ("*", "<", "-->", "@", "https", "Is it open"))


def test_offsets_index_a_markdown_string_as_it_was_given():
    digest = union(GUIDE)
    assert digest.documents[0].text == GUIDE
    tokens = [token for sentence in digest.sentences for token in sentence.tokens if token.source == 0]
    assert [GUIDE[token.start : token.end] for token in tokens] == [token.text for token in tokens] != []


def test_code_stays_as_it_was_written_and_is_said_once():
    digest = union(GUIDE, GUIDE.replace("Run", "Type"))
    assert [(s.text, s.documents) for s in digest.sentences if s.kind == "code"] == [
        ("```sh\nif ok:\n    go --fast\n```", (0, 1))
    ]


def test_two_procedures_that_share_steps_each_stay_whole_and_in_order():
    steps = "1. Stop the pump.\n2. {}.\n3. Stop the pump."
    first, second = steps.format("Open the red valve"), steps.format("Open the blue valve")
    assert union(first, second, first).text == f"{first}\n{second}"


def test_rows_are_never_fused():
    rows = ["| The north pier | open daily | 12 |", "| The north pier | open daily | 14 |"]
    assert union(*rows).text == "\n".join(rows)


@pytest.mark.parametrize("overlap", [15, 40])
def test_chunks_that_were_cut_anywhere_give_their_text_back(overlap):
    text = (
        "The orchard sold its first pears in August. Buyers queued along the lane for an hour. "
        "A chess club opened above the library."
    )
    for cut in range(10, len(text) - overlap - 10, 3):
        assert union(text[: cut + overlap], text[cut:]).text == text
