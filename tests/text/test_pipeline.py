import pytest

from sentfuse._text.pipeline import pipeline


def tokens(text):
    return [token.text for token in pipeline().tokenizer(text)]


@pytest.mark.parametrize("line", ["_" * 10_000, "(" * 5000 + "a", "a" + "!?" * 3000, "a" + "'s" * 2000])
def test_a_long_run_of_marks_is_not_peeled_one_by_one(line):
    assert tokens(f"Name: {line} signed.") == ["Name", ":", line, "signed", "."]


def test_a_long_address_still_loses_its_brackets():
    address = "https://example.org/" + "report/" * 50 + "index"
    assert tokens(f"({address}).") == ["(", address, ")", "."]
