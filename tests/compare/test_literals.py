import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentfuse._compare.literals import literals


def only(spelling):
    """The one literal of the spelling, which must cover all of it when it stands in a sentence."""
    text = f"We saw {spelling} there."
    [literal] = literals(text)
    assert text[literal.start : literal.end] == spelling
    return literal


def implies(one, other):
    return only(one).implies(only(other))


EQUAL = [
    ("twelve", "12"),
    ("forty-two", "42"),
    ("two dozen", "24"),
    ("1,200", "1200"),
    ("1.5 million", "1,500,000"),
    ("three hundred thousand", "300k"),
    ("-5", "minus five"),
    ("−80 °C", "-80°C"),
    ("4.5%", "4.5 per cent"),
    ("a quarter of a percentage point", "25 basis points"),
    ("$40k", "40,000 dollars"),
    ("US$2.4bn", "$2.4 billion"),
    ("€30", "30 euros"),
    ("60 minutes", "1 hour"),
    ("half an hour", "30 min"),
    ("2 weeks", "14 days"),
    ("500 mg", "0.5 g"),
    ("0.50 g", "0.5 g"),
    ("330 metres", "1,083 feet"),
    ("100 °C", "212 °F"),
    ("-40 °C", "-40 °F"),
    ("0 °C", "32 °F"),
    ("8 Mb", "1 MB"),
    ("at least 30", "no fewer than thirty"),
    ("≥ 40", ">= 40"),
    ("2026-04-09", "April 9, 2026"),
    ("9th of April", "Apr. 9"),
    ("3 pm", "15:00"),
    ("12:30 a.m.", "0:30"),
    ("noon", "12 pm"),
    ("v2.3", "2.3"),
    ("v1.12.0", "1.12.0"),
    ("`close()`", "close()"),
    ("a year and a half", "18 months"),
    ("two-and-a-half million", "2.5 million"),
    ("2½ hours", "2 hours and 30 minutes"),
    ("1 1/2", "1.5"),
    ("5 feet 10 inches", "70 inches"),
    ("a hundred and fifty thousand", "150K"),
    ("one thousand two hundred and five", "1,205"),
    ("2M", "2 million"),
    ("larger than 64 MB", "over 64 MB"),
    ("5 or more days", "at least 5 days"),
    ("5 days or less", "at most 5 days"),
    ("500+", "more than 500"),
    ("50 miles an hour", "50 mph"),
    ("twice", "2x"),
    ("third quarter", "Q3"),
    ("3/14/2026", "14 March 2026"),
    ("14.03.2026", "2026-03-14"),
    ("03/04/26", "March 4, 2026"),
    ("03/04", "3 April"),
    ("#412", "412"),
]
DIFFERENT = [
    ("-80 °C", "80 °C"),
    ("-3%", "3%"),
    ("-$5", "$5"),
    ("$-5", "$5"),
    ("80 °C", "80 °F"),
    ("1.5", "15"),
    ("0.5 mg", "0.05 mg"),
    ("2 million", "2 billion"),
    ("5 mg", "5 µg"),
    ("5 mg", "5 ml"),
    ("25 MB", "25 Mb"),
    ("5 mW", "5 MW"),
    ("£20", "$20"),
    ("A$20", "US$20"),
    ("2%", "2 percentage points"),
    ("61 minutes", "1 hour"),
    ("10 km", "10 miles"),
    ("1001 mg", "1 g"),
    ("> 40", "< 40"),
    ("> 40", ">= 40"),
    ("at least 30", "at most 30"),
    ("more than 30", "30"),
    ("less than 30", "30"),
    ("29", "at least 30"),
    ("150", "about 100"),
    ("2019", "more than 40"),
    ("210 metres", "up to 95 miles"),
    ("-5", "at least 3"),
    ("dozens", "hundreds"),
    ("thousands", "tens of thousands"),
    ("June 3rd", "June 4th"),
    ("3 June", "3 July"),
    ("2026-04-09", "2026-09-04"),
    ("Monday", "Tuesday"),
    ("1980s", "1990s"),
    ("3 pm", "3 am"),
    ("10:15", "10:50"),
    ("10:15:01", "10:15:02"),
    ("noon", "midnight"),
    ("18.1", "18.10"),
    ("v2.3", "v2.4"),
    ("1.2.3", "1.2.30"),
    ("1e-5", "1e+5"),
    ("10.0.0.1", "10.0.0.2"),
    ("INV-2041", "INV-2014"),
    ("#412", "#421"),
    ("H1N1", "H5N1"),
    ("us-east-1", "us-west-1"),
    ("https://example.org/a", "http://example.org/a"),
    ("https://example.org/a?b=1", "https://example.org/a?b=2"),
    ("sales@example.org", "help@example.org"),
    ("/etc/app.conf", "/etc/app.d"),
    ("close()", "aclose()"),
    ("max_size", "min_size"),
    ("-v", "-V"),
    ("--force", "--no-force"),
    ("C++", "C#"),
    ("==", "!="),
    ("`a < b`", "`a > b`"),
    ("two and a half days", "2 days"),
    ("1 hour 30 minutes", "1 hour"),
    ("100 Mbps", "100 Gbps"),
    ("4 GiB", "4 MiB"),
    ("5 square miles", "5 square kilometres"),
    ("second quarter", "Q3"),
    ("03/04/2026", "04/03/2026"),
    ("03/14", "March 17"),
]
NARROWER = [
    ("34", "at least 30"),
    ("34", "more than 30"),
    ("30", "up to 30"),
    ("45 minutes", "under an hour"),
    ("103", "about 100"),
    ("97", "nearly 100"),
    ("400", "hundreds"),
    ("0", "fewer than 3"),
    ("-5 °C", "below 0 °C"),
    ("-20 °C", "below -15 °C"),
    ("-10 °C", "above -15 °C"),
    ("-79 °C", "about -80 °C"),
    ("April 9, 2026", "April 9"),
    ("April 9, 2026", "2026"),
    ("nearly 500", "about 500"),
    ("more than 30", "at least 30"),
    ("14:05:33", "2:05 pm"),
]


@pytest.mark.parametrize(("one", "other"), EQUAL)
def test_one_value_in_two_spellings_is_equal(one, other):
    assert implies(one, other)
    assert implies(other, one)


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_values_imply_nothing_of_each_other(one, other):
    assert not implies(one, other)
    assert not implies(other, one)


@pytest.mark.parametrize(("exact", "loose"), NARROWER)
def test_an_exact_value_implies_a_looser_one_and_not_the_reverse(exact, loose):
    assert implies(exact, loose)
    assert not implies(loose, exact)


def test_a_hyphen_between_numbers_is_no_sign():
    assert [found.value.number for found in literals("Take 5-10 mg, or 2%-3% less.")] == [5, 10, 2, 3]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("It costs $5-10 million.", [5e6, 10e6]),
        ("It rose from 900 to 2 million.", [900, 2e6]),
        ("Between one hundred and two hundred came.", [100, 200]),
        ("Between one thousand and two thousand came.", [1000, 2000]),
        ("It took 2 hours and 90 minutes.", [2, 90]),
        ("Add 2+3.", [2, 3]),
        ("It ran in 2018–19.", [2018, 2019]),
        ("She met 3 `misfits' and 4 `rebels' there.", [3, 4]),
        ("It took a year and a half.", [1.5]),
    ],
)
def test_neighbouring_numbers_are_joined_only_where_they_are_one(text, numbers):
    assert [found.value.number for found in literals(text)] == numbers


@pytest.mark.parametrize(
    ("other", "agrees"), [("18 mg/L", True), ("1.8 mg", True), ("1.8 mg/L", False), ("1.8 mg/kg", False)]
)
def test_what_follows_a_slash_counts_where_both_have_it(other, agrees):
    assert literals("1.8 mg/dL")[0].implies(literals(other)[0]) == agrees


def test_a_version_is_whole_before_a_suffix():
    text = "Use 1.2.3-rc1."
    assert [text[found.start : found.end] for found in literals(text)] == ["1.2.3", "rc1"]


@pytest.mark.parametrize("text", ["May we go?", "No one came.", "He was the second to go.", "It took a day."])
def test_what_may_be_a_plain_word_is_not_firm(text):
    assert [found.is_firm for found in literals(text)] == [False]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-(10**7), 10**7), min_size=2, max_size=2),
    st.sampled_from(["{}", "{:,}", "{} mg", "{}%", "{} °F", "{} miles", "at least {}", "{} million"]),
)
def test_amounts_in_one_form_agree_only_if_their_numbers_do(numbers, form):
    one, other = (form.format(number) for number in numbers)
    assert implies(one, one)
    assert implies(one, other) == (one == other)


PIECES = [
    *"0123456789 .,:-−/$%<>=#`()_",
    "May",
    "half",
    " of ",
    "a ",
    "one",
    "million",
    "pm",
    "°C",
    "km",
    "v",
]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=14).map("".join))
def test_in_any_text_literals_never_overlap_and_each_implies_itself(text):
    found = literals(text)
    edges = [edge for literal in found for edge in (literal.start, literal.end)]
    assert edges == sorted(edges)
    assert all(literal.implies(literal) for literal in found)


def test_long_figures_that_differ_only_in_their_last_digit_are_not_equal():
    assert implies("4000123456789012", "4,000,123,456,789,012")
    assert not implies("4000123456789012", "4000123456789013")
