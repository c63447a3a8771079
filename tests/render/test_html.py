"""The shared rendering, on results built by hand so that every part of it shows."""

import re
from dataclasses import replace
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from sentfuse import Alternative, Conflict, Fusion, Note, Span, Token
from sentfuse._render.html import render_digest_page, render_fusion
from sentfuse._render.html.layout import cut_sources, first_citations, key
from sentfuse._results.digest import Digest, DigestSentence, Document

MARKUP = '<img src=x onerror="alert(1)"></script><b>&amp;'
TEXTS = (
    f"🚢👩‍✈️ {MARKUP} The ferry carried 200 passengers.",
    "𝕋oday the ferry carried 240 passengers to Mull.",
)


def span(source, phrase):
    start = TEXTS[source].index(phrase)
    return Span(source, start, start + len(phrase))


def tokens(source, phrase):
    start = span(source, phrase).start
    return tuple(
        Token(word[0], source, start + word.start(), start + word.end(), (0, 1))
        for word in re.finditer(r"\S+", phrase)
    )


PARTS = {
    "text": "The ferry carried 200 passengers to Mull.",
    "mode": "union",
    "tokens": (*tokens(0, "The ferry carried 200 passengers"), *tokens(1, "to Mull"), Token(".")),
    "omitted": (span(0, MARKUP), span(1, "𝕋oday")),
    "conflicts": (Conflict(MARKUP, (span(0, "200"), span(1, "240"))),),
    "notes": (Note("example", MARKUP),),
    "sentences": TEXTS,
}
FUSION = Fusion(
    **PARTS,
    alternatives=(Alternative(f"{MARKUP} 𝕋oday", (*tokens(0, MARKUP), *tokens(1, "𝕋oday")), None),),
    explanation=((MARKUP, 1.5),),
)
DIGEST = Digest(
    sentences=(DigestSentence(**PARTS, documents=(0, 1), inputs=(span(0, TEXTS[0]), span(1, TEXTS[1]))),),
    documents=(Document(id=MARKUP, text=TEXTS[0] + "\nMore." * 300), Document(id=1, text=TEXTS[1])),
    query=f"</title>{MARKUP}",
    notes=(Note("example", MARKUP),),
)


def lit(scope):
    return "".join(scope.locator(".sf-lit").all_text_contents())


@pytest.fixture
def report(page, tmp_path):
    file = tmp_path / "digest.html"
    file.write_text(render_digest_page(DIGEST), encoding="utf-8")
    page.goto(file.as_uri())
    return page


@settings(max_examples=100, derandomize=True, deadline=None)
@given(text=st.text(st.sampled_from("ab <&🚢\n"), min_size=1), data=st.data())
def test_segments_rebuild_the_input_and_every_span_however_they_overlap(text, data):
    bounds = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = [Span(0, *pair) for pair in data.draw(st.lists(bounds, max_size=6))]
    fusion = Fusion(text="", mode="union", omitted=tuple(spans), sentences=(text,))
    (segments,) = cut_sources([text], [fusion])
    assert "".join(segment.text for segment in segments) == text
    for one in spans:
        assert "".join(s.text for s in segments if key(one) in s.keys) == text[one.start : one.end]


def test_a_document_that_a_sentence_stands_for_but_does_not_cite_is_not_listed_as_cited():
    sentence = DigestSentence(
        text="Go.", mode="intersection", documents=(1,), inputs=(Span(0, 0, 3), Span(1, 0, 3))
    )
    digest = Digest(
        sentences=(sentence,), documents=(Document(id="a", text="No."), Document(id="b", text="Go."))
    )
    assert first_citations(digest) == [Span(1, 0, 3)]


def test_an_empty_fusion_shows_its_reason():
    empty = Fusion(text="", mode="intersection", notes=(Note("nothing_in_common", "They share nothing."),))
    assert "They share nothing." in unescape(render_fusion(empty))


def test_half_a_surrogate_pair_does_not_stop_the_report_from_being_saved():
    broken = replace(DIGEST, query="ferry \ud83d")
    assert "ferry \ufffd".encode() in render_digest_page(broken).encode()


def test_markup_stays_text_in_every_part_of_the_report(report):
    assert report.locator("img, b").count() == 0
    assert report.title() == f"Digest: {DIGEST.query}"
    assert report.locator(".sf-source-text").all_text_contents() == [d.text for d in DIGEST.documents]
    expect(report.locator(".sf-source h3")).to_have_text([MARKUP, "Document 2"])


def test_tabbing_through_the_report_lights_each_word_then_each_cited_sentence(report):
    seen = []
    for _ in range(9):
        report.keyboard.press("Tab")
        seen.append(lit(report))
    assert seen == ["The", "ferry", "carried", "200", "passengers", "to", "Mull", *TEXTS]
    report.keyboard.press("Escape")
    assert lit(report) == ""


def test_a_span_far_down_the_documents_is_brought_into_view(report):
    expect(report.locator(".sf-source").last).not_to_be_in_viewport()
    report.locator(".sf-word", has_text="Mull").hover()
    expect(report.locator(".sf-lit")).to_be_in_viewport()


def test_on_a_phone_a_span_off_the_screen_is_quoted_and_nothing_overflows(report):
    report.set_viewport_size({"width": 320, "height": 480})
    report.locator(".sf-word", has_text="Mull").click()
    expect(report.locator(".sf-peek")).to_have_text(f"Document 2: {TEXTS[1]}")
    expect(report.locator(".sf-peek mark")).to_have_text("Mull")
    assert report.evaluate("document.documentElement.scrollWidth") <= 320


def test_sources_omissions_and_conflicts_are_told_apart_without_colour(report):
    def styles(selector, name, part=None):
        script = "(all, [name, part]) => all.map((one) => getComputedStyle(one, part)[name])"
        return report.locator(selector).evaluate_all(script, [name, part])

    assert [re.sub(r"\D", "", label) for label in styles(".sf-run", "content", "::before")] == ["1", "2"]
    assert styles(".sf-source .sf-badge", "content", "::before") == ['"1"', '"2"']
    assert set(styles(".sf-source .sf-omitted", "textDecorationLine")) == {"line-through"}
    assert styles(".sf-source .sf-conflict", "borderTopStyle") == ["dashed", "dashed"]


def test_a_notebook_cell_shows_the_whole_fusion_and_lights_only_its_own_inputs(page):
    page.set_content(f"<p>Outside</p>{FUSION._repr_html_()}{FUSION._repr_html_()}{DIGEST._repr_html_()}")
    first, second, digest = page.locator(".sf-result").all()
    assert page.locator("img, b").count() == 0
    assert second.locator(".sf-output").inner_text() == FUSION.text
    assert second.locator(".sf-omissions bdi").all_text_contents() == [MARKUP, "𝕋oday"]
    assert second.locator(".sf-conflicts bdi").all_text_contents() == ["200", "240"]
    assert digest.locator(".sf-text").inner_text() == DIGEST.text

    second.locator(".sf-alternatives .sf-word").last.hover()
    assert (lit(first), lit(second), lit(digest)) == ("", "𝕋oday", "")
    second.locator(".sf-conflicts .sf-quote").last.hover()
    assert lit(second) == "240"
