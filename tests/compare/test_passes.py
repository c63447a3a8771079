"""When the encoder runs, and that a long statement is read to its end."""

import random

import pytest

from sentfuse import fuse
from sentfuse._compare.comparer import support
from sentfuse._compare.encoder import Encoder
from sentfuse._compare.unsaid import unsaid
from sentfuse._models.default.union import pairwise
from sentfuse._text.analysis import analyse

THINGS = "crane pump valve engine winch boiler ladder pipe hatch cable".split()


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(1) or real(*arguments))
    return calls


@pytest.fixture
def passes(monkeypatch):
    return counted(monkeypatch, Encoder, "read")


@pytest.mark.parametrize("mode", ["union", "intersection"])
def test_equal_words_need_no_pass(passes, mode):
    fuse(["The tug left the dock at dawn.", "the tug left the dock, at dawn"], mode=mode)
    assert not passes
    fuse([f"The {mode} tug left the dock at dawn.", "A tugboat sailed at daybreak."], mode=mode)
    assert passes


def test_the_end_of_a_statement_too_long_for_one_pass_is_compared():
    generator = random.Random(0)
    opening = ", ".join(
        "they checked the {} near the {}".format(*generator.sample(THINGS, 2)) for _ in range(80)
    )
    one, other = analyse(
        [f"{opening}, and then they {end}." for end in ("bought a lorry", "purchased a piano")]
    )
    assert len(other.words) > 512
    new = unsaid(other.words, support(one.words, other.words).new)
    assert {"purchased", "piano"} & {other.words[i].text for i in new} == {"piano"}
    assert len(new) < len(other.words) / 10


def test_a_long_run_of_figures_costs_few_passes_and_loses_none(passes):
    runs = [[str(number) for number in range(start, 1600, 2)] for start in (1, 2)]
    union = fuse([f"Readings were {' '.join(run)}." for run in runs], mode="union")
    assert len(passes) <= 8
    assert {token.text for token in union.tokens}.issuperset(runs[0] + runs[1])


@pytest.mark.parametrize("item", ["the {} hit the {} and", "a {} for the {},"], ids=["run-on", "list"])
def test_a_very_long_statement_costs_few_passes_and_loses_nothing(passes, item):
    generator = random.Random(0)
    texts = [" ".join(item.format(*generator.sample(THINGS, 2)) for _ in range(130)) for _ in range(2)]
    union = fuse([f"They reported {text} the rest." for text in texts], mode="union")
    assert len(passes) <= 24
    assert all(text in union.text for text in texts)


def test_a_phrase_said_again_and_again_costs_few_passes(passes):
    text = "It held " + "a red box " * 320
    assert fuse([f"{text}.", f"{text} on Friday."], mode="union").text.endswith("on Friday.")
    assert len(passes) <= 24


def test_each_statement_is_measured_against_each_part_a_bounded_number_of_times(monkeypatch):
    overlaps = counted(monkeypatch, pairwise, "_overlap")
    fuse([f"Order {number} went to bay {3 * number}." for number in range(1, 25)], mode="union")
    assert 0 < len(overlaps) <= 24**2
