import json
import random
from itertools import combinations

import pytest

from sentfuse import InputError
from sentfuse._corpus import candidates
from sentfuse._corpus.candidates import features, pairs_in_band, similarity, worth_comparing
from sentfuse._corpus.pairs import PairRule, build_pair_corpus
from sentfuse._corpus.suitability import Flaw, flaw
from sentfuse._text.analysis import analyse

DEBATE = "The council approved the harbour plan on Tuesday after a long debate."
VOTES = "The council approved the harbour plan by 31 votes, despite protests from local residents."
ARTICLES = [f"Copper prices fell sharply this week. {DEBATE}", f"{VOTES} The museum reopens in May."]


@pytest.fixture
def build(tmp_path):
    def build(content, name="news.jsonl", **rule):
        text = content if isinstance(content, str) else json.dumps({"id": "c", "documents": content})
        (tmp_path / name).write_text(text)
        return build_pair_corpus([tmp_path / name], PairRule(**rule))

    return build


def sentences_of(outcome):
    return [instance.sentences for instance in outcome.instances]


def test_a_pair_says_where_it_came_from(build):
    (pair,) = build(ARTICLES).instances
    assert (pair.id, pair.sentences) == ("c-1", (DEBATE, VOTES))
    assert pair.meta == {"cluster": "c", "documents": [0, 1], "overlap": round(5 / 11, 4)}


@pytest.mark.parametrize(("shared", "found"), [(6, False), (7, True), (13, True), (14, False)])
def test_the_band_includes_its_ends_and_counts_the_shorter_sentences_bigrams(shared, found):
    shorter = [f"w{i}" for i in range(21)]
    longer = shorter[: shared + 1] + [f"x{i}" for i in range(40)]
    pairs = pairs_in_band([" ".join(longer), " ".join(shorter)], "bigram", 0.35, 0.65).pairs
    assert pairs == [(0, 1, shared / 20)] * found


@pytest.mark.parametrize("measure", ["bigram", "word", "cosine"])
def test_the_index_finds_exactly_what_comparing_all_pairs_does(measure, monkeypatch):
    monkeypatch.setattr(candidates, "MAX_PARTNERS", 80)
    chance = random.Random(3)
    vocabulary = "the mill river town flood ferry copper closed storm plan".split()
    weights = range(len(vocabulary), 0, -1)
    sentences = [" ".join(chance.choices(vocabulary, weights, k=chance.randint(1, 9))) for _ in range(80)]
    described = [features(sentence, measure) for sentence in sentences]
    expected = [
        (i, j)
        for (i, a), (j, b) in combinations(enumerate(described), 2)
        if a and b and 0.35 <= similarity(*sorted([a, b], key=len), measure) <= 0.65
    ]
    assert len(expected) > 50
    assert [(i, j) for i, j, _ in pairs_in_band(sentences, measure, 0.35, 0.65).pairs] == expected


def test_a_phrase_in_every_sentence_does_not_make_every_pair_a_candidate():
    sentences = [f"a{i} b{i} c{i} of the d{i} e{i} f{i}" for i in range(2000)] + ["a7 b7 c7 of the x y z"]
    described = [features(sentence, "bigram") for sentence in sentences]
    assert [found for found in worth_comparing(described, 0.35) if found[1]] == [(2000, [7], True)]


def test_text_from_a_template_gives_a_bounded_number_of_pairs_and_a_warning(build):
    lines = [
        f"Order {n} for client {n + 5000} was shipped from the depot to bay {n + 9000}." for n in range(300)
    ]
    outcome = build([" ".join(lines[:150]), " ".join(lines[150:])], plain=True)
    assert len(outcome.instances) == sum(min(n, candidates.MAX_PARTNERS) for n in range(300))
    assert "some pairs of 279 sentences were left out" in outcome.warnings[0]


def test_a_sentence_that_is_like_all_others_is_compared_with_only_some(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_LOOKUPS", 50)
    described = [features(f"the depot shipped its last order to bay {n}", "bigram") for n in range(200)]
    *_, (_, others, is_complete) = worth_comparing(described, 0.35)
    assert (len(others), is_complete) == (50, False)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (VOTES, None),
        ("The council approved the harbour plan despite angry protests.", None),
        ("The harbour plan was approved on Tuesday.", Flaw.CONTAINED),
        ("On Tuesday the council approved the harbour scheme after a lengthy debate.", Flaw.CONTAINED),
        ("The harbour plan will cost 40 million pounds and employ divers from Norway.", Flaw.NO_CLAIM),
    ],
)
def test_a_suitable_pair_shares_a_claim_and_each_side_adds_to_it(other, expected):
    first, second = analyse([DEBATE, other])
    assert flaw(first, second) is flaw(second, first) is expected


def test_a_shared_speaker_is_no_shared_claim():
    speaker = "a spokesman for the Northern Harbour Authority said."
    assert (
        flaw(*analyse([f"Two cranes collapsed, {speaker}", f"Fares rise in May, {speaker}"])) is Flaw.NO_CLAIM
    )


def test_the_plain_rule_keeps_what_the_checks_drop(build):
    contained = [DEBATE, "On Tuesday the harbour plan was approved."]
    assert sentences_of(build(contained, plain=True)) == [tuple(contained)]
    assert not build(contained).instances
    assert (1, "dropped because one contains the other's content") in build(contained).summary


def test_one_articles_sentences_pair_only_when_it_is_the_whole_cluster(build):
    assert not build([f"{DEBATE} {VOTES}", "Copper prices fell."]).instances
    assert sentences_of(build([f"{DEBATE} {VOTES}"])) == [(DEBATE, VOTES)]


def test_copies_of_an_article_bring_no_further_pairs(build):
    assert sentences_of(build(ARTICLES * 3)) == [(DEBATE, VOTES)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json.dumps({"documents": [{"id": "x", "text": text} for text in ARTICLES]})),
        ("a.csv", f'Cluster;Text\nc;"{ARTICLES[0]}"\nd;Prices fell.\nc;"{ARTICLES[1]}"\n'),
        ("a.tsv", f"id\tDocument 1\tDocument 2\tDocument 3\nc\t{ARTICLES[0]}\t{ARTICLES[1]}\t\n"),
    ],
)
def test_a_table_may_hold_a_cluster_or_an_article_a_record(build, name, content):
    assert sentences_of(build(content, name)) == [(DEBATE, VOTES)]


def test_each_folder_is_a_cluster_and_so_are_loose_files(tmp_path):
    files = [tmp_path / name for name in ("a/1.txt", "a/2.txt", "b/1.txt")]
    for file, text in zip(files, [*ARTICLES, ARTICLES[1]], strict=True):
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
    assert [pair.id for pair in build_pair_corpus([tmp_path], PairRule()).instances] == ["a-1"]
    assert [pair.id for pair in build_pair_corpus(files[::2], PairRule()).instances] == ["articles-1"]


def test_a_bad_record_is_named_and_the_rest_go_on(build):
    lines = ['{"documents": "text"}', '{"documents": [7]}', "{oops", json.dumps({"documents": ARTICLES})]
    outcome = build("\n".join(lines))
    assert len(outcome.instances) == 1
    assert [reason.split(": ")[1] for reason in outcome.skipped] == ["line 1", "line 2", "line 3"]


@pytest.mark.parametrize(("content", "cause"), [('{"title": "A"}', "needs 'documents'"), ("", "no records")])
def test_nothing_to_read_is_an_error(build, content, cause):
    with pytest.raises(InputError, match=cause):
        build(content)


@pytest.mark.parametrize(("low", "high"), [(0, 0.5), (0.6, 0.5), (0.5, 1.5), (float("nan"), 1)])
def test_an_impossible_band_is_refused(low, high):
    with pytest.raises(InputError, match="band"):
        PairRule(low=low, high=high)
