"""When the encoder runs, and that a long statement is read to its end."""

import random

import pytest

from sentfuse import check, digest, fuse
from sentfuse._compare.comparer import support
from sentfuse._compare.encoder import Encoder
from sentfuse._compare.unsaid import unsaid
from sentfuse._models.default.shortening import optional
from sentfuse._models.default.shortening.clauses import LONGEST_EDITED, frames
from sentfuse._models.default.union import pairwise
from sentfuse._text.analysis import analyse
from sentfuse._text.statements import whole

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
    assert len(passes) <= 2
    assert {token.text for token in union.tokens}.issuperset(runs[0] + runs[1])


@pytest.mark.parametrize("item", ["the {} hit the {} and", "a {} for the {},"], ids=["run-on", "list"])
def test_a_very_long_statement_costs_few_passes_and_loses_nothing(passes, item):
    generator = random.Random(0)
    texts = [" ".join(item.format(*generator.sample(THINGS, 2)) for _ in range(130)) for _ in range(2)]
    union = fuse([f"They reported {text} the rest." for text in texts], mode="union")
    assert len(passes) <= 2
    assert all(text in union.text for text in texts)


def test_a_phrase_said_again_and_again_costs_few_passes(passes):
    text = "It held " + "a red box " * 320
    assert fuse([f"{text}.", f"{text} on Friday."], mode="union").text.endswith("on Friday.")
    assert len(passes) <= 2


def test_each_statement_is_measured_against_each_part_a_bounded_number_of_times(monkeypatch):
    overlaps = counted(monkeypatch, pairwise, "_overlap")
    fuse([f"Order {number} went to bay {3 * number}." for number in range(1, 25)], mode="union")
    assert 0 < len(overlaps) <= 24**2


def log(numbers, line="Order {} was shipped to bay {}."):
    return " ".join(line.format(number, 1000 + number) for number in numbers)


@pytest.mark.parametrize("mode", ["union", "intersection"])
def test_the_lines_of_two_logs_are_compared_only_where_they_share_a_value(passes, mode):
    fusion = fuse(
        [log(range(100, 130)), f"{log(range(200, 230))} Order 107 was shipped to bay 9."], mode=mode
    )
    assert len(passes) <= 24
    if mode == "union":
        assert {token.text for token in fusion.tokens} >= {"9", *map(str, range(1100, 1130))}


def test_a_line_that_two_logs_share_is_found_and_said_once():
    logs = [log(range(300, 315)), log(range(314, 330))]
    assert fuse(logs, mode="union").text.count("Order 314") == 1
    assert fuse(logs).text == log([314])


def test_many_reports_that_differ_only_in_a_figure_still_conflict():
    fusion = fuse([f"The flood damaged {number} houses in Leith." for number in range(40, 53)])
    assert {span.source for conflict in fusion.conflicts for span in conflict.spans} == set(range(13))


def test_endless_copies_of_a_statement_are_not_merged_one_by_one(monkeypatch):
    merged = counted(monkeypatch, pairwise, "merges")
    union = fuse(["The ferry left. " * 60, "The pier closed. " * 60], mode="union")
    assert (union.text.count("ferry"), union.text.count("pier"), union.omitted) == (1, 1, ())
    assert len(merged) <= 50


@pytest.mark.parametrize("item", ["the {} hit the {} and", "the {} told the {} that"])
def test_long_statements_do_not_agree_for_having_the_same_words_in_another_order(item):
    generator = random.Random(1)
    texts = [" ".join(item.format(*generator.sample(THINGS, 2)) for _ in range(45)) for _ in range(2)]
    fusion = fuse([f"{text} the work stopped." for text in texts])
    assert len(fusion.tokens) <= LONGEST_EDITED or "weak_agreement" in [note.code for note in fusion.notes]


def test_a_run_on_offers_no_inner_clause_that_is_too_long_to_edit():
    text = " and ".join(f"the {thing} moved the box" for thing in THINGS * 6)
    _, *inner = frames(whole(analyse([f"{text}."])[0]))
    assert inner
    assert max(map(len, inner)) <= LONGEST_EDITED


def test_a_check_against_a_log_reads_only_the_lines_with_the_claims_values(passes):
    line = "Pallet {} was sent from the depot to dock {}."
    claims = [
        line.format(7, 1007),
        line.format(8, 5),
        line.format(9, 1010),
        "Pallet 11 was sent to dock 1011.",
    ]
    sentences = check(" ".join(claims), [log(range(40), line)]).sentences
    assert [sentence.verdict == "supported" for sentence in sentences] == [True, False, False, True]
    assert len(passes) <= 12


def test_a_denial_is_found_in_a_log():
    lines = f"{log(range(40))} Order 77 was not shipped to bay 1077."
    assert check(log([77]), [lines]).verdict == "contradicted"


def test_a_long_list_of_figures_is_checked_in_a_pass_or_two_a_piece(passes):
    figures = [str(number) for number in random.Random(0).sample(range(10_000), 360)]
    text = " ".join(["Readings were", *figures[15:100], "31337", *figures[101:165]])
    report = check(f"{text}.", [f"Readings were {' '.join(figures)}."])
    assert "31337" in [
        text[span.start : span.end] for found in report.sentences for span in found.unsupported
    ]
    assert len(passes) <= 4 * len(report.sentences)


def test_a_merged_digest_spends_no_passes_on_runs_of_figures(passes):
    texts = [" ".join(map(str, range(first, 900, 2))) for first in (1, 2)]
    merged = digest(texts, mode="union")
    assert set(merged.text.replace(".", " ").split()) == set(" ".join(texts).split())
    assert len(passes) <= 4


def test_each_word_of_a_long_chain_looks_only_a_short_way_up(monkeypatch):
    looks = counted(monkeypatch, optional, "_is_general")
    tree = whole(analyse(["We found the key" + " of the door of a shed" * 100])[0])
    optional.cuts(tree)
    assert 0 < len(looks) <= 4 * len(tree)
