from fpdf import FPDF

from sentfuse._documents.reading import document_from_bytes


def pdf(*pages, **passwords):
    """Each page is a list of lines, or of (x, y, text) and optionally a size."""
    file = FPDF(unit="pt", format=(600, 800))
    if passwords:
        file.set_encryption(**passwords)
    for lines in pages:
        file.add_page()
        for number, line in enumerate(lines):
            x, y, text, *size = (50, 100 + 14 * number, line) if isinstance(line, str) else line
            file.set_font("Helvetica", size=size[0] if size else 12)
            file.text(x, y, text)
    return bytes(file.output())


def test_a_sentence_runs_across_pages_past_running_heads_and_a_footnote(read):
    head = (50, 30, "Harbour report")
    first = [head, "The harbour trust paid for the new", "roof of the pier, which took the"]
    first += [(50, 700, "Accounts are public.", 8), (280, 770, "Trust 11")]
    second = [head, "whole winter. The pier is open.", (280, 770, "Trust 12")]
    assert read(pdf(first, second), "a.pdf") == [
        "The harbour trust paid for the new roof of the pier, which took the whole winter.",
        "The pier is open.",
        "Accounts are public.",
    ]


def test_lines_that_only_resemble_running_heads_stay(read):
    pages = [[f"The mill hired {n} people.", "It made flour.", (50, 400, f"${n}0")] for n in (12, 95)]
    assert read(pdf(*pages), "a.pdf") == [
        text for n in (12, 95) for text in (f"The mill hired {n} people.", "It made flour.", f"${n}0")
    ]


def test_only_hyphens_that_break_a_word_go(read):
    lines = [
        "The govern-",
        "ment hired a self-",
        "employed Anglo-",
        "Irish crew of thirty-",
        "two for re-",
        "pairs.",
    ]
    assert read(pdf(lines), "a.pdf") == [
        "The government hired a self-employed Anglo-Irish crew of thirty-two for repairs."
    ]


def test_columns_that_were_drawn_a_row_at_a_time_are_read_a_column_at_a_time(read):
    left = ["The ferry left the harbour at", "noon with forty cars and two", "lorries on its lower deck."]
    right = ["The crossing to the island", "took two hours because the", "wind had turned to the north."]
    lines = [(x, 100 + 14 * y, column[y]) for y in range(3) for x, column in ((50, left), (320, right))]
    assert read(pdf(lines), "a.pdf") == [" ".join(left), " ".join(right)]


def test_figures_side_by_side_are_a_table(read):
    rows = [["Port", "May", "June"], ["Oban", "12", "12"]]
    cells = [(50 + 90 * x, 100 + 14 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    assert read(pdf(cells), "a.pdf") == ["| Port | May | June |", "| Oban | 12 | 12 |"]


def test_a_file_that_opens_without_a_password_is_read(read):
    assert read(pdf(["The pier is open."], owner_password="tide"), "a.pdf") == ["The pier is open."]


def test_a_scanned_or_locked_file_says_so():
    assert "OCR" in document_from_bytes(pdf([]), "scan.pdf").message
    locked = pdf(["The pier is open."], owner_password="tide", user_password="ebb")
    assert "locked with a password" in document_from_bytes(locked, "locked.pdf").message
