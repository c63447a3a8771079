"""What a user is promised of the default model, on sentences written for the purpose."""

import pytest

import sentfuse


def both(*sentences, **options):
    return (sentfuse.fuse(sentences, mode=mode, **options) for mode in ("intersection", "union"))


def disputed(fusion):
    return [
        (conflict.kind, [fusion.sentences[span.source][span.start : span.end] for span in conflict.spans])
        for conflict in fusion.conflicts
    ]


@pytest.mark.parametrize(
    ("template", "one", "other", "kind"),
    [
        ("The blaze injured {} workers at the Leeds plant on Monday.", "14", "19", "number"),
        ("Police arrested {} men on Friday.", "two", "three", "number"),
        ("The firm paid {} for the site.", "$3 million", "$5 million", "number"),
        ("Unemployment rose to {} in April.", "5.2 percent", "5.4 percent", "number"),
        ("The patient was given {} of the drug daily.", "20 mg", "40 mg", "number"),
        ("{} passengers were stranded overnight.", "About 200", "About 240", "number"),
        ("The bridge will reopen on {} after repairs.", "Monday", "Thursday", "date"),
        ("The law was passed in {} by a narrow margin.", "2019", "2020", "date"),
        ("The ferry left Oban at {}.", "noon", "3pm", "date"),
        ("{} of people died in the crash.", "Dozens", "Hundreds", "number"),
        ("The sample is stored at {} in the freezer.", "-80 °C", "80 °C", "number"),
        ("The thief escaped in a {} car.", "red", "blue", "opposite"),
    ],
)
def test_a_disputed_detail_is_reported_left_out_and_offered_as_alternatives(template, one, other, kind):
    intersection, union = both(template.format(one), template.format(other))
    assert disputed(intersection) == disputed(union) == [(kind, [one, other])]
    assert intersection.text
    assert one not in intersection.text
    assert other not in intersection.text
    assert any(f"{a} or {b}".lower() in union.text.lower() for a, b in [(one, other), (other, one)])


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("The senate approved the bill", "The senate did not approve the bill", "negation"),
        ("The bank failed to report the losses", "The bank reported the losses", "claim"),
        ("Shares rose after the announcement", "Shares fell after the announcement", "opposite"),
        ("The staff were friendly", "The staff were rude", "opposite"),
        ("The dog bit the postman", "The postman bit the dog", "role"),
        ("The ferry sailed from Oban to Mull", "The ferry sailed from Mull to Oban", "role"),
    ],
)
def test_contradicting_claims_have_no_intersection_and_stay_apart_in_a_union(one, other, kind):
    intersection, union = both(f"{one}.", f"{other}.")
    assert [conflict.kind for conflict in union.conflicts] == [kind]
    assert (intersection.text, intersection.notes[0].code) == ("", "nothing_in_common")
    assert sorted(union.text.lower().rstrip(".").split("; ")) == sorted([one.lower(), other.lower()])
    assert union.fallback


@pytest.mark.parametrize(
    "sentences",
    [
        ("At least 30 homes were destroyed by the flood.", "The flood destroyed 34 homes."),
        ("The battery lasts ten hours.", "The battery lasts 10 hours on a full charge."),
        ("The crash killed 3 people.", "The crash injured 12 people."),
        ("The diesel model costs $20,000.", "The petrol model costs $18,000."),
        ("The agency has not said how the birds died.", "The birds died."),
    ],
)
def test_compatible_statements_are_no_conflict(sentences):
    assert sentfuse.fuse(sentences, mode="union").conflicts == ()


def test_versions_from_different_sources_are_not_put_in_one_mouth():
    union = sentfuse.fuse(
        ["Police said 200 people marched.", "The union said 900 people marched."], mode="union"
    )
    assert " or " not in union.text
    assert "police said 200" in union.text.lower()
    assert "union said 900" in union.text.lower()


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("qualifier", "sentences"),
    [
        (
            "not approve",
            (
                "The council did not approve the plan on Tuesday.",
                "The council has not approved the plan, citing its cost.",
            ),
        ),
        ("may", ("The drug may cause drowsiness.", "The drug causes drowsiness in children.")),
        (
            "allegedly",
            ("The suspect allegedly stole a van from the depot.", "The suspect allegedly stole a white van."),
        ),
        (
            "unless",
            (
                "The school will close unless more pupils enrol.",
                "The village school will close next year unless more pupils enrol.",
            ),
        ),
        (
            "if it rains",
            ("The match will be cancelled if it rains.", "The match will be cancelled, the club said."),
        ),
        ("claim", ("Critics claim the dam is unsafe.", "Critics claim the dam is unsafe and too costly.")),
        (
            "police",
            ("Police said the driver was drunk.", "The driver was drunk and speeding, according to police."),
        ),
    ],
)
def test_a_claim_keeps_what_qualifies_it(qualifier, sentences, strict):
    intersection, union = both(*sentences, strict=strict)
    assert qualifier in union.text.lower()
    if strict and not all(qualifier in sentence.lower() for sentence in sentences) and " " in qualifier:
        assert intersection.text == ""  # A condition that one input lacks can neither stay nor go.
    else:
        assert qualifier in intersection.text.lower()


@pytest.mark.parametrize(
    "sentences",
    [
        ("The museum reopens in May.", "Copper prices fell sharply."),
        ("The mayor opened a new library on Friday.", "The mayor was born in Leeds."),
        ("Norvik bought Halden Foods.", "Norvik sued Halden Foods."),
        ("The shop sells bicycles.", "The shop sells kayaks."),
        ("Sales in France rose last year.", "Sales in Spain rose last year."),
    ],
)
def test_different_claims_have_no_intersection_and_both_reach_the_union(sentences):
    intersection, union = both(*sentences)
    assert (intersection.text, intersection.notes[0].code) == ("", "nothing_in_common")
    assert set(" ".join(sentences).lower().replace(".", "").split()) <= {t.text.lower() for t in union.tokens}


@pytest.mark.parametrize(
    ("sentences", "once"),
    [
        (
            (
                "Norvik bought Halden Foods for $2.4 billion.",
                "Halden Foods, a frozen fish supplier, was bought by Norvik in March.",
            ),
            ("Norvik", "Halden Foods", "bought", "for $2.4 billion", "in March", "a frozen fish supplier"),
        ),
        (
            (
                "The well-known author signed copies at the fair.",
                "The author signed 300 copies at the book fair in Hay.",
            ),
            ("well-known author", "300 copies", "book fair in Hay"),
        ),
        (
            (
                "A storm closed the port on Monday.",
                "The storm flooded 200 homes.",
                "The storm, the worst in a decade, closed the port.",
            ),
            ("storm", "closed the port", "on Monday", "flooded 200 homes", "the worst in a decade"),
        ),
        (
            ("The room was clean and quiet.", "The room was clean but small."),
            ("room", "clean", "quiet", "small"),
        ),
    ],
)
def test_a_union_says_each_fact_once(sentences, once):
    union = sentfuse.fuse(sentences, mode="union")
    assert [union.text.count(phrase) for phrase in once] == [1] * len(once)
    assert not union.fallback
    assert union.omitted == ()


def test_a_strict_intersection_has_only_and_all_of_what_is_shared():
    sentences = [
        "The freight train derailed near Crewe on Monday.",
        "The train derailed near Crewe, blocking two lines.",
    ]
    assert sentfuse.fuse(sentences, strict=True).text == "The train derailed near Crewe."


def test_most_inputs_are_enough_unless_strict():
    sentences = [
        "The chairman resigned.",
        "The chairman resigned after the audit.",
        "Copper prices fell sharply.",
    ]
    assert sentfuse.fuse(sentences).text.startswith("The chairman resigned")
    assert sentfuse.fuse(sentences, strict=True).text == ""


def test_a_pronoun_does_not_gain_a_referent_from_another_input():
    union = sentfuse.fuse(["The board dismissed the director.", "He had hidden the losses."], mode="union")
    assert union.text.startswith("He had hidden the losses")


def test_nothing_is_spliced_into_a_quotation():
    sentences = [
        'The minister said, "We will cut taxes."',
        "The minister said that we will cut income taxes in May.",
    ]
    assert '"We will cut taxes' in sentfuse.fuse(sentences, mode="union", keep="We will cut taxes").text


def test_a_bracket_inside_a_word_keeps_its_partner():
    for fusion in both("The 401(k) plan lost value.", "The 401(k) plan lost value in May."):
        assert "401(k) plan" in fusion.text


def test_an_impossible_limit_says_how_short_the_inputs_can_be():
    with pytest.raises(sentfuse.ImpossibleRequestError, match="shortest sound cut of any input has 5"):
        sentfuse.fuse(
            ["The council approved the plan on Monday.", "The council approved the plan."], max_words=3
        )


def test_phrases_from_different_inputs_can_both_be_kept():
    sentences = ["The ferry left Oban at noon.", "The ferry left Oban with 200 passengers."]
    fusion = sentfuse.fuse(sentences, keep=["at noon", "200 passengers"])
    assert "at noon" in fusion.text
    assert "200 passengers" in fusion.text
    assert [note.code for note in fusion.notes] == ["beyond_shared"]


def test_terminal_colour_codes_are_not_words():
    assert (
        sentfuse.fuse(["\x1b[32mThe ferry left Oban.\x1b[0m", "The ferry left Oban."]).text
        == "The ferry left Oban."
    )


def test_a_reported_input_does_not_keep_two_plain_versions_apart():
    sentences = [
        "The flood cut the road on Sunday and trapped 30 drivers.",
        "The road near the old mill was cut by the flood on Sunday, the council said.",
        "The flood cut the road on Sunday and trapped 45 drivers.",
    ]
    assert "trapped 30 or 45 drivers" in sentfuse.fuse(sentences, mode="union").text


@pytest.mark.parametrize(
    ("sentences", "kept"),
    [
        (
            (
                "Prosecutors allege that the treasurer forged the invoices.",
                "The treasurer denies that he forged the invoices.",
            ),
            ("allege", "denies"),
        ),
        (("The firm's revenue rose 3% in May.", "The firm's profit rose 3% in May."), ("revenue", "profit")),
        (
            ("The fee is waived if you pay early.", "The fee is waived unless you pay early."),
            ("if", "unless"),
        ),
        (("Allergic to penicillin.", "NKDA."), ("penicillin", "NKDA")),
        (("Kind staff, tidy room, but slow lifts.", "Staff were kind and helpful."), ("helpful", "lifts")),
        (
            (
                "Firms must report a leak to the agency within 48 hours.",
                "The 48-hour deadline for telling the agency of a leak runs from the moment it is noticed.",
            ),
            ("must", "moment"),
        ),
    ],
)
def test_a_word_that_only_resembles_another_is_kept(sentences, kept):
    union = sentfuse.fuse(sentences, mode="union").text
    assert [word for word in kept if word not in union] == []


def test_two_populations_are_not_made_into_one():
    sentences = ["The diet cut weight by 9% in adults over 50.", "The diet cut weight in adults with asthma."]
    union = sentfuse.fuse(sentences, mode="union").text
    assert "9% in adults over 50" in union
    assert "weight in adults with asthma" in union


def test_another_amount_with_all_else_the_same_is_a_conflict():
    sentences = [
        "Bake the banana loaf for 50 minutes at 180°C.",
        "The banana loaf needs 50 minutes in an oven set to 160°C.",
    ]
    assert [conflict.kind for conflict in sentfuse.fuse(sentences, mode="union").conflicts] == ["number"]
