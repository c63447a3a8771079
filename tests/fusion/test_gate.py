"""The gate holds whatever a model proposes. Here the drafts are picked by hand from the inputs' words."""

from sentfuse._fusion import engine
from sentfuse._fusion.engine import Request
from sentfuse._models.options import Options
from sentfuse._models.strategy import Draft, Proposal

LIFT = ["The lift broke down on Monday.", "The lift broke down with four guests inside."]


class Proposing:
    needs_entities = needs_encoder = True

    def __init__(self, texts):
        self.texts = texts

    def propose(self, sentences, options):
        """Each word comes from the first input that has it."""
        words = {word.text: word for sentence in reversed(sentences) for word in sentence.words}
        return Proposal(drafts=[Draft([words[text] for text in draft.split()]) for draft in self.texts])


def gated(sentences, *drafts, **options):
    [fusion] = engine.run(Proposing(drafts), [Request(tuple(sentences), Options(**options))])
    return fusion


def codes(fusion):
    return [note.code for note in fusion.notes]


def test_a_union_that_loses_a_fact_gives_way_to_one_that_does_not():
    whole = "The lift broke down on Monday with four guests inside"
    fusion = gated(LIFT, "The lift broke down on Monday", whole, mode="union")
    assert (fusion.text, fusion.omitted, fusion.fallback) == (f"{whole}.", (), False)


def test_only_the_statements_that_every_draft_loses_are_added_whole():
    fusion = gated([*LIFT, "The lift broke down."], "The lift broke down on Monday", mode="union")
    assert fusion.text == " ".join(LIFT)
    assert (codes(fusion), fusion.omitted, fusion.fallback) == (["joined"], (), True)


def test_what_a_length_limit_costs_is_listed():
    fusion = gated(LIFT, "The lift broke down on Monday", mode="union", max_words=6)
    assert [LIFT[span.source][span.start : span.end] for span in fusion.omitted] == [
        "with four guests inside"
    ]
    assert codes(fusion) == ["shortened"]


def test_a_strict_intersection_is_entailed_by_every_input_or_empty():
    assert gated(LIFT, "The lift broke down on Monday", "The lift broke down", strict=True).text == (
        "The lift broke down."
    )
    fusion = gated(LIFT, "The lift broke down on Monday", strict=True)
    assert (fusion.text, codes(fusion)) == ("", ["nothing_in_common"])


def test_an_intersection_that_only_one_input_backs_says_so():
    assert codes(gated(LIFT, "The lift broke down with four guests inside")) == ["weak_agreement"]
    assert codes(gated(LIFT, "The lift broke down")) == []
