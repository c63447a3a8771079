import pytest

from sentfuse._documents.reading import document_from_bytes

LEAD = "The ferry left the harbour at noon on Monday with forty cars and two lorries on its lower deck."


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<p>It holds 10<sup>-3</sup> m<sup>2</sup>.<sup><a href='#n'>4</a></sup>", ["It holds 10⁻³ m²."]),
        ("<p>It is <del>$4</del> <i style='text-decoration:line-through'>$3</i> $2.", ["It is $2."]),
        ("<p hidden>It sank.<p style='display: none'>It burned.<p>It came back.", ["It came back."]),
        ("<article><p>It came back.</article>", ["It came back."]),
        ("<div class='post has-caption'>It came back.</div>", ["It came back."]),
        ("<pre>It came back\nat dusk.</pre>", ["It came back at dusk."]),
        ("<pre>ferry --to=mull</pre>", ["``` ferry --to=mull ```"]),
        (
            "<table><tr><td><a href=/>Home</a><td><h2>Times</h2><p>It is late.</table>",
            ["Times", "It is late."],
        ),
        ("<table><tr><td rowspan=2>Oban<td>1<tr><td>2</table>", ["| Oban | 1 |", "| Oban | 2 |"]),
        ("<section id='sharing'><h2>Notes</h2>It is late.</section>", ["Notes", "It is late."]),
        ("<div class='sidebar'>Win a boat.</div><div id='comments'><p>First post!</div>", []),
        ("<ul><li><a href=a>Sport</a><li><a href=b>Weather</a></ul><div>Harbour Times</div>", []),
        ("</body></html><p>It came back.", ["It came back."]),
    ],
)
def test_a_page_reads_as_it_is_shown_without_its_furniture(read, markup, shown):
    assert read(f"<html><body><article><p>{LEAD}</p></article>{markup}", "a.html") == [LEAD, *shown]


def test_content_stays_whatever_its_wrapper_is_called(read):
    assert read(f"<form><div class='sidebar'><p>{LEAD}</div></form>", "a.html") == [LEAD]


@pytest.mark.parametrize(
    ("text", "written", "declared"),
    [
        ("Паром ушёл в полдень.", "cp1251", "windows-1251"),
        ("フェリーは正午に出た。", "shift_jis", "Shift_JIS"),
        ("Łódź płynie w południe.", "iso-8859-2", "iso-8859-2"),
        ("The café’s ferry left.", "cp1252", "iso-8859-1"),
        ("The café’s ferry left.", "utf-8", "windows-1251"),
        ("The café’s ferry left.", "cp1252", "no-such-set"),
    ],
)
def test_a_page_that_is_not_utf8_is_read_in_the_character_set_that_it_declares(text, written, declared):
    page = f'<html><head><meta charset="{declared}"></head><body><p>{text}</p></body></html>'
    assert document_from_bytes(page.encode(written), "page.html").text.strip() == text
