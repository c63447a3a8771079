"""The editor writes what the rules cannot, and the judge tells a sound candidate from a faulty one."""

import json
import random
from pathlib import Path

import pytest

import sentfuse
from sentfuse._models.default.editor.choices import GLUE
from sentfuse._models.default.editor.flaws import is_flawed
from sentfuse._models.default.intersection.edited_cuts import edited_cuts
from sentfuse._models.default.judge.exhibit import encoded_cut, encoded_union
from sentfuse._models.default.judge.verdicts import doubts
from sentfuse._training import written

PAIRS = Path(__file__).parents[3] / "pairs"
ORCHARD = [
    "Hail destroyed half of the orchard's apples on Sunday.",
    "A storm ruined half of the apple crop at the orchard, which employs 30 pickers.",
]


def picked(group, text):
    """Each word comes from the statement that the word before it came from, if that has it."""
    free, words = [word for tree in group.trees for word in tree.words], []
    for spelling in text.split():
        after = (words[-1].source, words[-1].index + 1) if words else None
        words.append(min((w for w in free if w.text == spelling), key=lambda w: (w.source, w.index) != after))
        free.remove(words[-1])
    return words


def own_pairs(count):
    groups = [json.loads(line) for line in (PAIRS / "groups.jsonl").read_text("utf-8").splitlines()]
    return [group["sentences"][:2] for group in random.Random(0).sample(groups, count)]


def test_edits_use_each_word_at_most_once_and_cuts_keep_their_order():
    edits = 0
    for texts in own_pairs(15):
        group = written.pair(texts)
        for edit in group.editing(0, 1).unions():
            words = [word for part in edit.parts for word in part.words]
            taken = [word for word in words if word.source >= 0]
            assert len(set(taken)) == len(taken)
            assert all(word.text in GLUE or word.is_punct for word in words if word.source < 0)
            edits += 1
        for edit in edited_cuts(group, 0, 2):
            places = [(word.source, word.index) for word in edit.parts[0].words if word.source >= 0]
            assert places == sorted(places)
            assert {source for source, _ in places} == {0}
            edits += 1
    assert edits >= 60


@pytest.mark.parametrize(
    ("qualified", "plain", "qualifier"),
    [
        ("The lido will open in May if the pumps are mended.", "The lido will open in May.", "if"),
        ("The lido probably leaks at the deep end.", "The old lido leaks.", "probably"),
    ],
)
def test_no_cut_loses_a_qualifier(qualified, plain, qualifier):
    group = written.pair([qualified, plain])
    assert any(
        qualifier not in spoken(edit) for edit in group.editing(0, 1).cuts(0 * group.alignment(0, 1).new)
    )
    assert all(qualifier in spoken(edit) for edit in edited_cuts(group, 0, 2))


def spoken(edit):
    return [word.norm for word in edit.parts[0].words]


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        ("grammar", "Hail destroyed half of the at the orchard , which employs 30 pickers on Sunday"),
        ("content", "Hail destroyed half of the orchard 's apples on Sunday"),
        (
            "repeats",
            "Hail destroyed half of the orchard 's apples on Sunday , A storm ruined half of the apple crop",
        ),
    ],
)
def test_the_judge_sees_a_union_s_fault(fault, text):
    group = written.pair(ORCHARD)
    sound = "on Sunday Hail destroyed half of the apple crop at the orchard , which employs 30 pickers"
    good, bad = (doubts(encoded_union(group.editing(0, 1), picked(group, t))) for t in (sound, text))
    assert getattr(good, fault) < 0.5 < getattr(bad, fault)


def test_the_judge_sees_a_detail_that_the_other_input_lacks():
    group = written.pair(["The lido reopened on Friday.", "The town's lido has reopened."])
    shared, more = (
        doubts(encoded_cut(group.editing(0, 1), group.trees[0].words[:length])) for length in (3, 5)
    )
    assert shared.strictness < 0.5 < more.strictness


@pytest.mark.parametrize("strict", [False, True])
def test_an_inner_clause_can_be_the_intersection(strict):
    sentences = [
        "Parking is hardest near the quay, where the council has removed 40 spaces.",
        "The council took away 40 spaces last spring to widen a cycle lane.",
    ]
    assert sentfuse.fuse(sentences, strict=strict).text in (
        "The council has removed 40 spaces.",
        "The council took away 40 spaces.",
    )


@pytest.mark.parametrize(
    "sentences",
    [
        ["The permit costs €35.", "The permit costs £35."],
        ["The pump stops when the tank is full.", "The fan stops when the lid is open."],
    ],
)
def test_nothing_is_cut_round_a_difference(sentences):
    assert sentfuse.fuse(sentences).text == ""


KEPT = ["Logs are kept for 14 days.", "Logs are retained for two weeks and then erased."]
BAKER = ["A Leeds baker has won the pie prize.", "Champion baker Ana Ruiz won the pie prize on Friday."]


@pytest.mark.parametrize(
    ("texts", "union", "is_wrong"),
    [
        (KEPT, "Logs are kept for 14 days for two weeks and then erased", True),
        (KEPT, "Logs are kept for 14 days and then erased", False),
        (BAKER, "A Leeds baker Ana Ruiz won the pie prize on Friday", True),
        (BAKER, "Leeds baker Ana Ruiz won the pie prize on Friday", False),
    ],
)
def test_a_doubled_figure_and_an_article_before_a_name_are_flaws(texts, union, is_wrong):
    group = written.pair(texts)
    assert is_flawed(picked(group, union), group.alignment(0, 1)) == is_wrong


def test_two_wordings_of_one_period_are_not_added_up():
    texts = ["Guests may stay for 30 days.", "Guests can stay for a month, after which they must register."]
    assert "days and a month" not in sentfuse.fuse(texts, mode="union").text


def test_stored_fusions_spell_words_of_their_inputs():
    texts = {
        group["id"]: group["sentences"]
        for group in map(json.loads, (PAIRS / "groups.jsonl").read_text("utf-8").splitlines())
    }
    rows = map(json.loads, (PAIRS / "fusions.jsonl").read_text("utf-8").splitlines())
    for row in random.Random(0).sample([r for r in rows if r["set"] == "groups" and "union" in r], 20):
        inputs = [texts[row["id"]][k] for k in row["inputs"]]
        spelt = "".join(word.text for word in written.words(row["union"], written.pair(inputs)))
        spans = [piece.partition("-") for piece in row["union"].split()]
        quoted = [inputs[s[0] == "b"][int(s[1:]) : int(end)] if end else s for s, _, end in spans]
        assert spelt == "".join("".join(quoted).split())
