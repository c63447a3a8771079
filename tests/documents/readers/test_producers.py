"""The files in `data` are `source.html` as Chromium printed it and as LibreOffice saved it."""

from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"


@pytest.mark.parametrize("name", ["libreoffice.docx", "libreoffice.pdf", "chromium-two-columns.pdf"])
def test_a_saved_page_has_the_passages_of_its_source(read, name):
    source = read((DATA / "source.html").read_bytes(), "source.html")
    assert "The tank held 10⁶ litres of H₂O on the 3rd day at $30." in source
    # The last table has no rules, and in a PDF its columns are no farther apart than words.
    end = source.index("| Plan | Price | Seats |") if name.endswith(".pdf") else None
    assert read((DATA / name).read_bytes(), name)[:end] == source[:end]
