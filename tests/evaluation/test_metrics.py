import math
import random

import pytest
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats

from sentfuse._evaluation import baselines, shape, syntax
from sentfuse._evaluation.entailment import entailment
from sentfuse._evaluation.overlap import ngram_f1, rouge, words
from sentfuse._evaluation.significance import compare
from sentfuse._text.analysis import analyse


@pytest.mark.parametrize(("n", "expected"), [(1, 8 / 11), (2, 4 / 9), (3, 2 / 7), (4, 0)])
def test_ngram_f1_has_its_exact_value(n, expected):
    assert ngram_f1("the ferry left at noon", ["The ferry left Oban, at dawn."], n) == pytest.approx(expected)


def test_an_ngram_matches_only_as_often_as_the_reference_has_it():
    assert ngram_f1("the the the the", ["the ferry the pier"], 1) == 0.5


def test_the_authors_variant_minds_case_and_credits_an_ngram_once():
    assert ngram_f1("the ferry", ["The ferry"], 1, cased=True) == 0.5
    assert ngram_f1("go go", ["go go"], 1, cased=True) == 0.5


def test_the_best_of_several_references_counts():
    references = ["Copper fell.", "The ferry left.", "The ferry sank."]
    assert ngram_f1("The ferry left", references, 2) == rouge("The ferry left", references) == 1


def test_an_empty_output_scores_zero():
    assert ngram_f1("", ["A b."], 1) == rouge("", ["A b."]) == ngram_f1("", [""], 1) == 0


def test_words_do_not_depend_on_tokenisation_or_typography():
    expected = ["it", "is", "n't", "the", "café", "'s", "well-known", "1,200.50", "fee"]
    assert words("It isn’t the “cafe\u0301’s” well-known $1,200.50\u00a0fee.") == expected
    assert words("It is n't the `` café 's '' well-known $ 1,200.50 fee .") == expected


@pytest.mark.parametrize("kind", ["rouge1", "rouge2", "rougeL"])
def test_rouge_equals_the_reference_implementation(kind):
    scorer, chance = RougeScorer([kind], use_stemmer=True), random.Random(1)
    vocabulary = "The ferries ferry's left, leaving well-known U.S. café 1,200 (dying) — İs".split()
    for _ in range(50):
        output, reference = (" ".join(chance.choices(vocabulary, k=8)) for _ in range(2))
        assert rouge(output, [reference], kind) == scorer.score(reference, output)[kind].fmeasure


def test_content_words_are_the_nouns_and_verbs():
    output, reference = analyse(["The old dog chased a cat.", "A dog chased the ball into the garden."])
    assert syntax.content_overlap(output, [reference]) == pytest.approx((2 / 3, 2 / 4, 4 / 7))


def test_relations_notice_who_did_what_to_whom():
    output, reference = analyse(["The dog chased the cat", "The cat chased the dog."])
    assert syntax.relation_f1(output, [reference]) == pytest.approx(3 / 5)


INPUTS = ["The mill closed in May.", "Prices fell.", "Ore ran out."]


@pytest.mark.parametrize(
    ("output", "copies", "joins"),
    [
        ("the mill closed in May", True, False),
        ("The mill closed.", False, False),
        ("Prices fell. The mill closed in May.", False, True),
        ("The mill closed in May, and then prices fell; ore ran out.", False, True),
        ("While ore ran out, prices fell.", False, True),
        ("The mill closed and prices fell.", False, False),
        ("Prices fell for a year before ore ran out.", False, False),
        ("Prices fell and ore ran out in May.", False, False),
        ("", False, False),
    ],
)
def test_copies_and_plain_joins_are_told_from_the_text(output, copies, joins):
    assert (shape.copies_input(output, INPUTS), shape.is_plain_join(output, INPUTS)) == (copies, joins)


def test_coverage_asks_for_all_content_in_a_union_and_shared_content_in_an_intersection():
    inputs = analyse(["The mill closed in May.", "The old mill closes."])
    assert shape.coverage("The mill in May", inputs, "union") == 2 / 4
    assert shape.coverage("The mill is closing", inputs, "intersection") == 1
    assert shape.coverage("Prices fell.", analyse(INPUTS), "intersection") is None


def test_repetition_allows_what_an_input_itself_repeats():
    inputs = analyse(["The mill bought another mill.", "The mill closed."])
    assert shape.repetition("The mill bought another mill and closed.", inputs) == 0
    assert shape.repetition("The mill bought another mill and the mill closed.", inputs) == 1 / 5


def test_baselines_pick_the_right_inputs():
    group = ["Ore ran out and the mill closed.", "It shut.", "The mill closed in May after many protests."]
    assert baselines.shortest(group) == group[1]
    assert baselines.longest(group) == group[2]
    assert baselines.centroid(["Ore ran out.", "Ore ran out, prices fell.", "Prices fell."]).startswith(
        "Ore ran out,"
    )


def test_copy_or_join_joins_only_below_an_overlap_of_two_fifths():
    longer = "a b c d e f."
    assert baselines.copy_or_join(["a b x y z", longer]) == longer
    assert baselines.copy_or_join(["a w x y z", longer]) == "a b c d e f and a w x y z"


def test_significance_has_its_exact_values():
    # All three differences are positive, and t is 2 * sqrt(3) with two degrees of freedom.
    assert compare([1, 2, 3, None], [0, 0, 0, 5]) == pytest.approx((2 / 8, 1 - math.sqrt(12 / 14)))


@pytest.mark.parametrize("count", [4, 6, 7, 60])
def test_wilcoxons_test_agrees_with_scipy_despite_ties_and_zeros(count):
    differences = [1, *random.Random(count).choices([-2, -1, 0, 1, 2, 3], k=count)]
    found = compare(differences, [0] * len(differences))
    assert found.wilcoxon == pytest.approx(stats.wilcoxon(differences).pvalue)


@pytest.mark.filterwarnings("error")
def test_significance_is_defined_without_differences_or_variance():
    assert compare([0.1 + 0.2, 1], [0.3, 1]) == (1, 1)
    assert compare([2, 3, 4], [1, 2, 3]).t_test == 0
    assert compare([1], [2]) is None


def test_entailment_runs_from_the_inputs_to_an_intersection_and_from_a_union_to_the_inputs():
    def judge(pairs):
        return [set(hypothesis.split()) <= set(premise.split()) for premise, hypothesis in pairs]

    inputs = ["a b", "a c"]
    assert entailment("a", inputs, "intersection", judge) == (1, 1)
    assert entailment("a b c", inputs, "intersection", judge) == (1, 0)
    assert entailment("a b z", inputs, "union", judge) == (0, 0.5)
    assert entailment("", inputs, "intersection", judge) == (0, 0)
