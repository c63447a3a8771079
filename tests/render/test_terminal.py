import io

from rich.console import Console

from sentfuse import Conflict, Fusion, Note, Span, Token
from sentfuse._render.terminal import explanation, inert, warnings

FUSION = Fusion(
    text="The mill shut 14 or 19 days.",
    mode="union",
    sentences=("the mill shut 14 days [red]:boat:[/]\x1b[2J", "It shut 19 days."),
    tokens=(
        *(Token(text, 0, start, start + len(text)) for text, start in [("The", 0), ("mill", 4), ("shut", 9)]),
        Token("14", 0, 14, 16),
        Token("or"),
        Token("19", 1, 8, 10),
        Token("days", 1, 11, 15),
        Token("."),
    ),
    score=2.0,
    bound=2.5,
    optimal=False,
    omitted=(Span(1, 0, 2),),
    conflicts=(Conflict("number", (Span(0, 14, 16), Span(1, 8, 10))),),
    notes=(Note("x", "Mind this."),),
    explanation=(("word [bold]", -1.5),),
)


def shown(**settings):
    stream = io.StringIO()
    Console(file=stream, width=80, **settings).print(explanation(FUSION))
    return stream.getvalue()


def test_the_explanation_reads_without_colour_and_shows_markup_as_typed():
    assert [" ".join(line.split()) for line in shown(color_system=None).splitlines() if line] == [
        "Inputs, with the words used in [brackets]",
        r"1 [the mill shut 14] days [red]:boat:[/]\x1b[2J",
        "2 It shut [19 days].",
        "Output, piece by piece",
        "1 The mill shut 14",
        "glue or",
        "2 19 days",
        "glue .",
        "Left out",
        "2 It",
        "Features that mattered most",
        "-1.500 word [bold]",
        "Score 2.00, not proven optimal: none can score above 2.50.",
    ]


def test_each_input_has_its_own_colour():
    coloured = shown(force_terminal=True, color_system="standard", no_color=False)
    assert "\x1b[1;36m[the mill shut 14]" in coloured
    assert "\x1b[1;32m[19 days]" in coloured


def test_a_conflict_is_warned_of_with_the_text_that_disagrees():
    assert list(warnings(FUSION)) == [
        'warning: the inputs disagree (number): "14" (sentence 1) against "19" (sentence 2)',
        "warning: Mind this.",
    ]


def test_inert_text_is_one_line_without_controls_and_is_otherwise_untouched():
    assert inert("a\x1b[2J\x9b\u202e\ud800\r\nb") == r"a\x1b[2J\x9b\u202e\ud800  b"
    assert inert("café 👩‍🔧 متحف") == "café 👩‍🔧 متحف"
