import gzip
import math

import numpy as np
import pytest

from sentfuse import InputError
from sentfuse._text.arpa import read_arpa
from sentfuse._text.language_model import END, START, LanguageModel, idf, shipped_language_model
from sentfuse._text.lexicon import antonyms, derivations, synonyms

ARPA = """\\data\\
ngram 1=6
ngram 2=3

\\1-grams:
-99\t<s>\t-0.5
-1.0\t</s>
-0.7\tThe\t-0.25
-2.5\tthe\t-0.1
-1.5\tferry\t-0.125
-2.0\tcafé

\\2-grams:
-0.25\tThe ferry\t-0.1
-0.5\t<s> The
-0.75\tferry </s>

\\3-grams:
-0.1\t<s> The ferry

\\end\\
"""


def test_synonyms_depend_on_the_part_of_speech():
    assert "purchase" in synonyms("buy", "VERB")
    assert "bargain" in synonyms("buy", "NOUN")
    assert "bargain" not in synonyms("buy", "VERB")
    assert synonyms("buy", "DET") == synonyms("zzxq", "NOUN") == frozenset()


def test_common_senses_leave_out_rare_synonyms():
    assert "bribe" in synonyms("buy", "VERB")
    assert synonyms("buy", "VERB", senses=1) == {"purchase"}


@pytest.mark.parametrize(
    ("relation", "left", "right"),
    [(derivations, "decide", "decision"), (derivations, "china", "chinese"), (antonyms, "rise", "fall")],
)
def test_derivations_and_antonyms_hold_both_ways(relation, left, right):
    assert right in relation(left)
    assert left in relation(right)


def test_the_shipped_model_prefers_english_order():
    model = shipped_language_model()
    assert (
        model.sequence("the ferry left the port".split()).sum()
        > model.sequence("port the left ferry the".split()).sum()
    )


@pytest.mark.parametrize("first", [START, "the", "harbour", "zzxq"])
def test_the_successors_of_a_word_sum_to_one(first):
    model = shipped_language_model()
    vocabulary = model.to_arrays()["words"].tobytes().decode().split("\n")
    assert np.exp(model.matrix([first], vocabulary)).sum() == pytest.approx(1, abs=0.03)


def test_the_matrix_agrees_with_single_lookups():
    model = shipped_language_model()
    firsts, seconds = ["of", START, "zzxq", "of"], ["the", "york", END]
    assert model.matrix(firsts, seconds).tolist() == [[model.bigram(a, b) for b in seconds] for a in firsts]


def test_idf_rises_with_rarity():
    assert 0 < idf("the") < idf("said") < idf("ferry") < idf("zzxq")


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").replace("\t", " ").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_an_arpa_file_gives_its_bigrams_and_backs_off(tmp_path, encode):
    path = tmp_path / "own.arpa"
    path.write_bytes(encode(ARPA))
    model = LanguageModel.from_arrays(read_arpa(path).to_arrays())
    found = [model.bigram("the", "ferry"), model.bigram("the", "café"), model.bigram("ferry", "zzxq")]
    assert np.array(found) / math.log(10) == pytest.approx([-0.25, -2.25, -2.125], abs=0.01)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a language model"),
        (ARPA[: ARPA.index("-0.75")], "cut short"),
        (ARPA.replace("-1.5", "many"), "line 10"),
        (ARPA.replace("-1.5", "nan"), "line 10"),
        (ARPA[: ARPA.index("\\2-grams")] + "\\end\\\n", "no bigrams"),
    ],
)
def test_a_bad_arpa_file_is_named_with_its_cause(tmp_path, text, cause):
    path = tmp_path / "bad.arpa"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"bad.arpa.*{cause}"):
        read_arpa(path)
