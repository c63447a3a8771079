import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentfuse._collect.checks import check_answer

HELD_OUT = Path(__file__).parent / "data" / "fusions-held-out.jsonl"
PAIR = (
    "The orchard lost its apple crop after a late frost.",
    "The orchard lost its apple crop and laid off twelve pickers.",
)
SHARED = "The orchard lost its apple crop."
EVERYTHING = "After a late frost, the orchard lost its apple crop and laid off twelve pickers."


def warnings(mode, text, sentences=PAIR):
    return {note.code: note.message for note in check_answer(sentences, mode, text)}


@pytest.fixture(scope="module")
def held_out():
    return [json.loads(line) for line in HELD_OUT.read_text().splitlines()]


@pytest.mark.parametrize(("written", "other"), [("union", "intersection"), ("intersection", "union")])
def test_the_wrong_task_check_catches_90_percent_and_wrongly_flags_at_most_10(held_out, written, other):
    def flagged(asked):
        return sum("wrong_task" in warnings(asked, item[written], item["sentences"]) for item in held_out)

    assert len(held_out) == 50
    assert flagged(other) >= 45
    assert flagged(written) <= 5


def test_long_intersections_and_short_unions_are_judged_by_content(held_out):
    misleading = [
        item for item in held_out if len(item["intersection"].split()) >= len(item["union"].split())
    ]
    assert len(misleading) >= 5
    for item in misleading:
        assert "wrong_task" in warnings("intersection", item["union"], item["sentences"])
        assert "wrong_task" not in warnings("intersection", item["intersection"], item["sentences"])


def test_right_answers_get_no_warning():
    assert warnings("intersection", SHARED) == {}
    assert warnings("union", EVERYTHING) == {}


@pytest.mark.parametrize("mode", ["intersection", "union"])
@pytest.mark.parametrize("text", [PAIR[1], "orchard lost its apple crop ,  and LAID off twelve pickers"])
def test_a_copy_is_named_whatever_its_case_and_punctuation(mode, text):
    found = warnings(mode, text)
    assert "sentence 2" in found["copied_input"]
    assert "wrong_task" not in found


def test_both_inputs_pasted_together_are_a_copy():
    assert "copied_input" in warnings("union", " ".join(PAIR))


def test_a_union_that_drops_a_phrase_is_told_which():
    found = warnings("union", "The orchard laid off twelve pickers when it lost its apple crop.")
    assert "late frost" in found["missing_content"]
    assert "pickers" not in found["missing_content"]


def test_whole_unions_are_seldom_told_of_missing_content_and_copies_nearly_always(held_out):
    def warned(text_of):
        return sum(
            "missing_content" in warnings("union", text_of(item), item["sentences"]) for item in held_out
        )

    assert warned(lambda item: item["union"]) <= 4
    assert warned(lambda item: item["sentences"][0]) >= 45


def test_a_freely_reworded_union_is_missing_nothing():
    pair = (
        "The bank raised its key rate by 25 basis points.",
        "The bank lifted its benchmark rate by a quarter of a percentage point on Wednesday.",
    )
    assert warnings("union", "On Wednesday the bank raised its key rate by 25 basis points.", pair) == {}


def test_a_phrase_that_the_answer_spells_out_is_not_called_missing():
    pair = ("The frost cost the orchard about 40 trees.", "In April the frost cost the orchard 40 trees.")
    answer = "In April the frost cost the orchard about 40 trees."
    assert warnings("union", answer, pair) == {}
    assert "40" in warnings("union", answer.replace("40", "140"), pair)["missing_content"]


def test_an_intersection_that_drops_shared_content_is_told_which():
    assert "apple crop" in warnings("intersection", "The orchard lost.")["missing_content"]


def test_an_intersection_with_one_sentences_detail_has_added_content():
    found = warnings("intersection", "After a late frost, the orchard's apple crop was lost.")
    assert "late frost" in found["added_content"]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        (EVERYTHING.replace(".", ", angering local shopkeepers."), "angering local shopkeepers"),
        (EVERYTHING.replace("twelve", "forty"), "forty"),
        (EVERYTHING.replace("lost", "never lost"), "never"),
    ],
)
def test_an_invented_phrase_number_or_negation_is_added_content(text, quoted):
    assert quoted in warnings("union", text)["added_content"]


def test_synonyms_inflections_and_digits_are_not_new_content():
    pair = (
        "The firm bought twelve large lorries in May.",
        "The firm bought twelve large lorries from Spain.",
    )
    assert warnings("intersection", "The firm has purchased 12 big lorries.", pair) == {}


@pytest.mark.parametrize("mode", ["intersection", "union"])
@pytest.mark.parametrize(
    "text", ["My cat enjoys long afternoon naps.", "asdf", "qwe rty uiop", "ok", "It is."]
)
def test_nonsense_and_other_subjects_are_off_topic_and_not_the_other_task(mode, text):
    found = warnings(mode, text)
    assert "off_topic" in found
    assert "wrong_task" not in found


def test_no_real_answer_is_off_topic_and_nearly_every_other_tasks_answer_is(held_out):
    def off_topic(answers):
        return sum(
            "off_topic" in warnings("intersection", answer["intersection"], item["sentences"])
            for item, answer in zip(held_out, answers, strict=False)
        )

    assert off_topic(held_out) == 0
    assert off_topic(held_out[-20:]) >= 18


def test_three_sentences_share_only_what_all_have():
    three = (*PAIR, "The orchard lost its apple crop after a late frost in April.")
    assert warnings("intersection", SHARED, three) == {}
    assert "wrong_task" in warnings("union", SHARED, three)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=30), min_size=1, max_size=3), st.text(max_size=30))
def test_any_text_can_be_checked_and_each_warning_comes_once(sentences, text):
    for mode in ("intersection", "union"):
        codes = [note.code for note in check_answer(sentences, mode, text)]
        assert len(codes) == len(set(codes))
