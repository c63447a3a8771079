import codecs
import io
import os
import stat

import pytest

from sentfuse import InputError, LimitError
from sentfuse._formats import limits
from sentfuse._formats.atomic import atomic_write, refuse_overwriting
from sentfuse._formats.cells import safe_cell
from sentfuse._formats.text import decode_bytes, decoded_pieces, read_text

TEXT = "The café’s “naïve” owner paid €5 – twice.\nZoë went to São Paulo.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    assert decode_bytes(TEXT.replace("\n", line_end).encode(encoding), "a.txt") == TEXT
    assert "".join(decoded_pieces(io.BytesIO(TEXT.replace("\n", line_end).encode(encoding)), "a.csv")) == TEXT


MIXED = [
    TEXT.encode("cp1252") + codecs.BOM_UTF8 + TEXT.encode(),
    b"The ferry left Oban at noon. " * 40 + "The café’s fare was ".encode() + b"\xa35.",
]


@pytest.mark.parametrize("data", MIXED)
def test_a_text_that_mixes_encodings_is_refused_rather_than_garbled(data):
    with pytest.raises(InputError, match=r"a\.txt: line 1: .*Save the file as UTF-8"):
        decode_bytes(data, "a.txt")


def test_each_line_of_a_file_of_records_has_its_own_encoding():
    assert "".join(decoded_pieces(io.BytesIO(MIXED[0]), "a.csv")) == TEXT * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["", "£5", "© 2020", "│ a │ b │\n" * 300, "x²+y²≤1", "Ã© is garbled", "渡轮"]
)
def test_unicode_text_is_read_however_odd_its_symbols(text, encoding):
    assert decode_bytes(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("text", ["Þjóðin á Íslandi", "“Yes.”", "It cost £5.", "«Déjà vu» at 5 °C"])
def test_western_text_with_many_accents_is_read_as_windows_1252(text):
    assert decode_bytes(text.encode("cp1252"), "a.txt") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Паром ушёл в полдень", "cp1251"),
        ("Το πλοίο έφυγε νωρίς", "cp1253"),
        ("ふねはひるにでました", "shift_jis"),
        ("渡轮中午离开了", "gbk"),
    ],
)
def test_another_legacy_encoding_is_refused_rather_than_garbled(text, encoding):
    with pytest.raises(InputError, match=r"a\.txt: line 2: .*Save the file as UTF-8"):
        decode_bytes(f"Fine.\n{text}".encode(encoding), "a.txt")


@pytest.mark.parametrize(
    ("data", "cause"), [(b"%PDF-1.7", "PDF"), (b"\x1f\x8b\x08", "gzip"), (bytes(range(256)) * 4, "binary")]
)
def test_a_binary_file_is_refused_with_its_kind(data, cause):
    with pytest.raises(InputError, match=cause):
        decode_bytes(data, "a.txt")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: there is no such file"):
        read_text(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="it is a folder"):
        read_text(tmp_path)


def test_a_text_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WHOLE_FILE_BYTES", 10)
    with pytest.raises(LimitError, match="past the limit"):
        decode_bytes(b"x" * 11, "a.txt")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")

    def fail_midway():
        with atomic_write(path) as stream:
            stream.write("new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_midway()
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_write_through_a_link_keeps_the_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    with atomic_write(link) as stream:
        stream.write("new")
    assert link.is_symlink()
    assert real.read_text() == "new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    path.chmod(0o444)
    with pytest.raises(InputError, match="it is read-only"), atomic_write(path) as stream:
        stream.write("new")
    assert path.read_text() == "old"


def test_standard_output_is_utf8_whatever_the_locale(monkeypatch):
    written = io.BytesIO()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(written, "ascii"))
    with atomic_write("-") as stream:
        stream.write("café\n")
    assert written.getvalue() == "café\n".encode()


def test_an_input_is_recognised_under_another_name(tmp_path):
    (tmp_path / "in").write_text("data")
    os.link(tmp_path / "in", tmp_path / "out")
    with pytest.raises(InputError, match="would destroy the input"):
        refuse_overwriting(tmp_path / "out", [tmp_path / "in"])


@pytest.mark.parametrize("text", ["=1+1", "+44 20", "-x", "@home", "\t=1", " =1"])
def test_a_cell_that_would_run_as_a_formula_is_marked_as_text(text):
    assert safe_cell(text) == "'" + text


def test_an_ordinary_cell_is_unchanged():
    assert safe_cell("One + one = two") == "One + one = two"
