from itertools import pairwise

import numpy as np
import pytest

from sentfuse._decode.solve import solve
from sentfuse._models.paper import layout
from sentfuse._models.paper.model import PaperModel
from sentfuse._models.paper.support import NO_GROUP, support_groups
from sentfuse._text.analysis import analyse

FERRY = ["The ferry left Port Ellen (Islay) at noon.", "A crowded ferry left at noon, the crew said."]


def groups_of(*texts):
    words = [word for sentence in analyse(texts, entities=False) for word in sentence.words]
    groups = {}
    for word, group in zip(words, support_groups(words), strict=True):
        groups.setdefault(group, set()).add(word.text)
    groups.pop(NO_GROUP)
    return list(groups.values())


def features_of(text, model=None):
    """The named features of the path that takes each word of `text` from its first place."""
    description = (model or PaperModel()).describe(analyse(FERRY, entities=False))
    spellings = [word.text for word in description.graph.words]
    totals = description.features.of_path([spellings.index(word) for word in text.split()])
    return {layout.feature_name(i): totals[i] for i in np.flatnonzero(totals).tolist()}


@pytest.mark.parametrize(
    ("texts", "group"),
    [
        (["They inspected it.", "The inspection was long."], {"inspected", "inspection"}),
        (["The mice ran.", "A mouse was seen."], {"mice", "mouse"}),
        (["They bought a van.", "They purchased a lorry."], {"bought", "purchased"}),
        (["The Bureau of Harbour Safety objected.", "The BHS said no."], {"Safety", "BHS"}),
        (["The U.K. agreed.", "The UK signed."], {"U.K.", "UK"}),
        (["It opens on Nov. 3 this year.", "It opens in November."], {"Nov.", "November"}),
    ],
)
def test_words_match_by_stem_lemma_synonym_and_abbreviation(texts, group):
    assert group in groups_of(*texts)


def test_groups_are_closed_under_transitivity():
    groups = groups_of("They bought it.", "They purchased it.", "The purchaser paid.")
    assert {"bought", "purchased", "purchaser"} in groups


def test_function_words_and_unrelated_words_are_not_grouped():
    assert groups_of("The ferry is in the bay.", "The bus is in the yard.") == [
        {"ferry"},
        {"bay"},
        {"bus"},
        {"yard"},
    ]


def test_each_family_counts_what_the_paper_says():
    features = features_of("The ferry left Port Ellen Islay noon")
    assert features["salience: inside parentheses"] == 1
    assert features["salience: continues a capitalised run"] == 1
    assert features["salience: nsubj of a VBD"] == 1
    assert features["fluency: tags DT then NN"] == 1
    assert features["fidelity: bigram not in the inputs, skips words of one input"] == 1
    assert (features["length: word penalty"], features["length: bigram penalty"]) == (7, 8)
    assert features["support: content word found in 2 of 2 inputs"] == 3
    assert features["support: repetitions of a noun"] == 2


def test_a_bigram_is_seen_whichever_input_its_words_come_from():
    assert features_of("crowded ferry")["fidelity: bigram seen in the inputs, joins two inputs"] == 1


def test_measures_are_also_normalised_by_the_mean_input_length():
    features = features_of("ferry left")
    for name in ("length: word penalty", "fluency: language model", "support: repetitions of a noun"):
        assert features[f"{name}, by input length"] == pytest.approx(features[name] * 20 / 11)


def test_the_language_model_feature_prefers_english_order():
    name = "fluency: language model"
    assert features_of("the crew said")[name] > features_of("crew the said")[name]


def test_the_compression_baseline_has_no_support_features_or_groups():
    model = PaperModel(uses_support=False)
    assert not any(name.startswith("support") for name in features_of("ferry left", model))
    assert not model.describe(analyse(FERRY, entities=False)).graph.groups


@pytest.mark.parametrize("seed", range(5))
def test_a_path_scores_its_features_times_the_weights_and_never_runs_backwards(seed):
    description = PaperModel().describe(analyse(FERRY, entities=False))
    weights = np.random.default_rng(seed).normal(size=layout.SIZE)
    (path,) = solve(description.problem(weights, min_words=4, max_words=8)).paths
    assert path.score == pytest.approx(description.features.of_path(path.nodes) @ weights, abs=1e-4)
    words = [description.graph.words[node] for node in path.nodes]
    assert all(a.source != b.source or a.index < b.index for a, b in pairwise(words))
