import random

import pytest

from sentfuse._documents.passages import passages_of

GUIDE = """# Ferry

It sails daily. It is **never** [late](https://example.org/a_(b)).

## Booking

1. Open the site. Log in.

   ```sh
   # not a heading
   book --car
   ```
2. Click here to pay

| Fare | Price |
|---|---|
| Car | 30 |

- Dogs go free

Refunds
-------
Ask at the desk.
"""


def outline(text):
    return [(p.kind, " ".join(p.text.split()), [h.text for h in p.headings]) for p in passages_of(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_passage_has_its_kind_and_its_headings(line_end):
    booking = ["Ferry", "Booking"]
    assert outline(GUIDE.replace("\n", line_end)) == [
        ("heading", "Ferry", []),
        ("sentence", "It sails daily.", ["Ferry"]),
        ("sentence", "It is never late .", ["Ferry"]),
        ("heading", "Booking", ["Ferry"]),
        ("step", "Open the site. Log in.", booking),
        ("code", "```sh # not a heading book --car ```", booking),
        ("step", "Click here to pay", booking),
        ("table_row", "| Fare | Price |", booking),
        ("table_row", "| Car | 30 |", [*booking, "| Fare | Price |"]),
        ("list_item", "Dogs go free", booking),
        ("heading", "Refunds", ["Ferry"]),
        ("sentence", "Ask at the desk.", ["Ferry", "Refunds"]),
    ]


def test_steps_know_their_numbers_and_their_list():
    first, second = (passage for passage in passages_of(GUIDE) if passage.kind == "step")
    assert [GUIDE[slice(*step.marker)] for step in (first, second)] == ["1.", "2."]
    assert first.whole == second.whole == (first.marker[0], second.end)


def test_unmarked_headings_are_known_by_their_place():
    text = "Fares\n\nDay ticket\n\nIt costs $5.\n\nSeason ticket:\n- Valid all year\n\nSee you soon"
    assert [(text, headings) for kind, text, headings in outline(text) if kind != "heading"] == [
        ("It costs $5.", ["Fares", "Day ticket"]),
        ("Valid all year", ["Fares", "Season ticket:"]),
        ("See you soon", ["Fares", "Season ticket:"]),
    ]


def test_reviews_without_stops_are_not_headings():
    assert {kind for kind, _, _ in outline("Great screen\n\nPoor battery\n\nFine for the price")} == {
        "sentence"
    }


def test_short_facts_can_stand_alone():
    passages = passages_of("The patient has chest pain. NKDA. Aspirin given. Yes.")
    assert [passage.is_fragment for passage in passages] == [False, False, False, True]


@pytest.mark.parametrize(
    "text", ["Use __init__ and snake_case_names.", "It is 2*3*4 or a[1].", "Run `a **b** c`."]
)
def test_what_only_resembles_a_mark_is_kept(text):
    assert [passage.text for passage in passages_of(text)] == [text]


def test_passages_are_in_order_and_hold_only_their_documents_characters():
    rng = random.Random(0)
    parts = [*GUIDE.split(" "), *"\n \n\n \r \t # | ``` --- 1. > * _ : [1] (".split(" "), " ", " "]
    for _ in range(1000):
        text = "".join(rng.choices(parts, k=rng.randrange(25)))
        passages = passages_of(text)
        edges = [edge for passage in passages for edge in (passage.start, passage.end)]
        assert edges == sorted(edges)
        for passage in passages:
            given = text[passage.start : passage.end]
            assert all(char in (" ", own) for char, own in zip(passage.text, given, strict=True))


def test_a_paragraph_that_lacks_only_its_last_stop_is_no_heading():
    text = "The cafe opened in 1998. It serves no food\n\nPrices rose in May."
    assert [passage.kind.value for passage in passages_of(text)] == ["sentence"] * 3
