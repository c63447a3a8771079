import csv
import io
import json
import random
import tracemalloc

import openpyxl
import pytest

from sentfuse import InputError, LimitError
from sentfuse._formats import delimited, json_records, workbook
from sentfuse._formats.group import read_group
from sentfuse._formats.instances import BadRecord, Columns, load_instances, read_instances, write_instances
from sentfuse._formats.limits import MAX_LINE_CHARACTERS
from sentfuse._results.instance import Instance

GROUPS = {
    "a1": ("The ferry left Oban at noon, an hour late.", "Its café didn’t open; nobody minded."),
    "a2": ('"Stay home," the mayor said.', "Residents were told\nto stay home.", "Most did."),
}
CLEAN = [Instance(id=id, sentences=sentences, meta={"topic": "news"}) for id, sentences in GROUPS.items()]
RECORDS = [{"id": id, "sentences": list(sentences), "topic": "news"} for id, sentences in GROUPS.items()]
WIDE = [["id", "sentence1", "sentence2", "sentence3", "topic"]] + [
    [id, *(*sentences, "")[:3], "news"] for id, sentences in GROUPS.items()
]
LONG = [["group", "sentence", "topic"]] + [[id, text, "news"] for id in GROUPS for text in GROUPS[id]]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets, merge=()):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
        for cells in merge:
            sheet.merge_cells(cells)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def as_jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="in.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


FORMS = {
    "lines.jsonl": as_jsonl(RECORDS),
    "lines.json": as_jsonl(RECORDS),
    "blank-lines.jsonl": "\n" + as_jsonl(RECORDS).replace("\n", "\r\n\r\n"),
    "one-line.json": json.dumps(RECORDS),
    "indented.jsonl": json.dumps(RECORDS, indent=2),
    "record-a-line.json": "[" + ",\n".join(map(json.dumps, RECORDS)) + "\n]",
    "joined.json": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "wrapped.json": json.dumps({"version": 2, "data": RECORDS}),
    "no-suffix": as_jsonl(RECORDS).encode("utf-16"),
    "wide.jsonl": as_jsonl(dict(zip(WIDE[0], row, strict=True)) for row in WIDE[1:]),
    "long.jsonl": as_jsonl(dict(zip(LONG[0], row, strict=True)) for row in LONG[1:]),
    "wide.csv": as_csv(WIDE),
    "semicolons.csv": ("sep=;\r\n" + as_csv(WIDE, delimiter=";")).encode("cp1252"),
    "unicode.txt": as_csv(WIDE, delimiter="\t").encode("utf-16"),
    "title.csv": "Sentences\nExported on Monday, at noon\n\n" + as_csv(WIDE),
    "empty-rows.csv": as_csv([WIDE[0], [], WIDE[1], [""] * 5, WIDE[2]]),
    "joined.csv": as_csv([WIDE[0], WIDE[1], WIDE[0], WIDE[2]]),
    "headers.csv": as_csv([[" ID", "Sentence 1", "SENTENCE_2", "sentence-03", "topic"], *WIDE[1:]]),
    "letters.csv": as_csv([["id", "text_a", "text_b", "text_c", "topic"], *WIDE[1:]]),
    "reversed.csv": as_csv(row[::-1] for row in WIDE),
    "empty-columns.csv": as_csv(["", *row, ""] for row in WIDE),
    "json-cells.csv": as_csv([RECORDS[0].keys(), *([id, json.dumps(GROUPS[id]), "news"] for id in GROUPS)]),
    "python-cells.csv": as_csv([RECORDS[0].keys(), *([id, list(GROUPS[id]), "news"] for id in GROUPS)]),
    "long.csv": as_csv(LONG),
    "long-by-id.csv": as_csv([["id", "text", "topic"], *LONG[1:]]),
    "scattered.csv": as_csv(LONG[i] for i in (0, 1, 3, 4, 2, 5)),
    "wide.xlsx": as_xlsx([["About this file"]], [["A title"], [], *WIDE]),
    "merged.xlsx": as_xlsx(LONG, merge=["A2:A3", "A4:A6", "C2:C6"]),
    "workbook.csv": as_xlsx(LONG),
}


@pytest.mark.parametrize("name", FORMS)
def test_an_ordinary_file_gives_the_same_instances_as_a_clean_one(saved, name):
    assert load_instances(saved(FORMS[name], name)) == CLEAN


@pytest.mark.parametrize("seed", range(40))
def test_random_text_survives_every_format(saved, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(json_records, "_PIECE", rng.randint(1, 30))

    def text():
        return (
            "w" + "".join(rng.choices([*"ab ,;\"'\\[]{}|é😀", "\n", "\t", '""'], k=rng.randint(0, 12))) + "."
        )

    groups = [(text(), text()) for _ in range(rng.randint(1, 6))]
    rows = [["id", "sentence1", "sentence2"], *([f"r{i}", *group] for i, group in enumerate(groups))]
    records = [{"id": f"r{i}", "sentences": group} for i, group in enumerate(groups)]
    for name, content in {
        "a.csv": as_csv(rows, delimiter=rng.choice(",;\t")),
        "a.json": json.dumps(records, indent=rng.choice([None, 0, 2]), ensure_ascii=False),
        "a.jsonl": as_jsonl(records),
    }.items():
        path = saved(content.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])), name)
        assert [instance.sentences for instance in load_instances(path)] == groups


@pytest.mark.parametrize("name", FORMS)
def test_a_damaged_file_gives_records_or_a_message_but_never_a_crash(saved, name):
    rng = random.Random(name)
    for _ in range(15):
        data = bytearray(saved(FORMS[name], name).read_bytes())
        at = rng.randrange(len(data))
        data[at : at + rng.choice([0, 1, 5, 1000])] = rng.choice(
            [b"", b'"', b"\n", b"\xff", b"\0", b"]", b"{"]
        )
        try:
            outcome = all(
                isinstance(i, Instance | BadRecord) for i in read_instances(saved(bytes(data), name))
            )
        except InputError as error:
            outcome = name in str(error)
        assert outcome


@pytest.mark.parametrize("position", [0, 1])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "x", "sentences": [', "not valid JSON"),
        ("not json", "not valid JSON"),
        ("7", "must be an object"),
        ('{"sentences": []}', "'sentences' is empty"),
        ('{"sentences": [" "]}', "'sentences' is empty"),
        ('{"sentences": "One."}', "must be a list of strings"),
        ('{"sentences": ["One.", 2]}', "item 2 of 'sentences' must be text, not a number"),
        ('{"sentences": ["One."], "mode": "both"}', "'intersection' or 'union', not 'both'"),
        ('{"sentences": ["One."], "sentences": ["Two."]}', "appears twice"),
        ('{"lines": ["One."]}', "no field is named 'sentences'"),
        ('{"text": "One."}', "no field is named 'sentences'"),
        ('{"sentences": ["One."], "format_version": 99}', "newer sentfuse"),
        pytest.param('{"a": ' + "[" * 5000 + "]" * 5000 + "}", "nested past the limit", id="deep"),
        pytest.param("x" * (MAX_LINE_CHARACTERS + 1), "limit of 10,000,000 characters", id="long"),
    ],
)
def test_a_bad_line_names_its_number_and_cause_and_the_rest_go_on(saved, line, cause, position):
    lines = [json.dumps(record) for record in RECORDS]
    lines.insert(position, line)
    items = list(read_instances(saved("\n".join(lines), "in.jsonl")))
    bad = items.pop(position)
    assert bad.message.startswith(f"line {position + 1}: ")
    assert cause in bad.message
    assert items == CLEAN


def test_a_line_of_binary_damage_costs_only_itself(saved):
    first, last = (as_jsonl([record]).encode() for record in RECORDS)
    items = list(read_instances(saved(first + b"\0\1\xff" * 50 + b"\n" + last, "in.jsonl")))
    assert items.pop(1).line == 2
    assert items == CLEAN


def test_a_bad_record_in_a_json_list_costs_only_itself(saved):
    text = f'[\n{json.dumps(RECORDS[0])},\n{{"id": "x", oops}},\n{json.dumps(RECORDS[1])}\n]'
    first, bad, last = read_instances(saved(text, "in.json"))
    assert [first, last] == CLEAN
    assert (bad.id, bad.place) == ("x", "line 3, record 2")


def test_a_json_list_that_is_cut_short_is_refused(saved):
    with pytest.raises(InputError, match=r"in\.json: line \d+: not valid JSON"):
        load_instances(saved(json.dumps(RECORDS, indent=2)[:-30], "in.json"))


def test_a_json_list_on_one_line_is_streamed_past_the_line_limit(saved):
    path = saved(json.dumps([{"sentences": ["word " * 2000]}] * 1100), "in.json")
    assert path.stat().st_size > MAX_LINE_CHARACTERS
    tracemalloc.start()
    try:
        items = read_instances(path)
        next(items)
        tracemalloc.reset_peak()
        assert sum(1 for _ in items) == 1099
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_an_unclosed_quote_does_not_swallow_the_rows_after_it(saved):
    bad, *rest = read_instances(saved('id,s1,s2\n1,"Open,Two\n2,A,B\n3,"C, D",E\n'))
    assert bad.message.startswith("line 2: a quote is not closed")
    assert [instance.sentences for instance in rest] == [("A", "B"), ("C, D", "E")]


def test_rows_whose_quotes_never_balance_are_each_read_a_bounded_number_of_times(saved, monkeypatch):
    reads, read = [], delimited._Feed.__next__
    monkeypatch.setattr(delimited._Feed, "__next__", lambda feed: reads.append(1) or read(feed))
    items = list(read_instances(saved('s1,s2\nA,"B\n' + 'A",B,"C\n' * 2000 + "D,E\n")))
    assert (len(items), items[-1].sentences) == (2002, ("D", "E"))
    assert len(reads) < 20 * len(items)


def test_columns_of_one_name_are_numbered(saved):
    (instance,) = load_instances(saved("s1,note,note (2),note,note\nA,a,b,c,d\n"))
    assert instance.meta == {"note": "a", "note (2)": "b", "note (3)": "c", "note (4)": "d"}


def test_quotes_in_a_tsv_file_that_never_quotes_are_text(saved):
    rows = [('"Go," she said.', "B"), ('"It opens here.', "C"), ("D", 'It closes here."')]
    path = saved("s1\ts2\n" + "".join("\t".join(row) + "\n" for row in rows), "in.tsv")
    assert [instance.sentences for instance in load_instances(path)] == rows


def test_spaces_after_separators_do_not_break_quoting(saved):
    (instance,) = load_instances(saved('id, s1, s2\n1, "A, B" , C\n'))
    assert [sentence.strip() for sentence in instance.sentences] == ["A, B", "C"]


def test_a_row_with_an_unquoted_comma_is_bad_rather_than_cut(saved):
    (bad,) = read_instances(saved("id,s1,s2\nx,Well, it left.,It left.\n"))
    assert bad.id == "x"
    assert "4 cells but the header has 3" in bad.message


def test_ids_are_kept_and_a_missing_one_follows_the_position(saved):
    text = as_jsonl([{"id": 0, "sentences": ["A"]}, {"sentences": []}, ["B", "C"]])
    assert [item.id for item in read_instances(saved(text, "in.jsonl"))] == [0, "record-2", "record-3"]


def test_mode_references_and_other_fields_are_told_apart(saved):
    record = {"Sentences": ["A"], "MODE": " Union", "reference": "R", "contributors": ["a"], "meta": {"k": 1}}
    (instance,) = load_instances(saved(as_jsonl([record]), "in.jsonl"))
    assert (instance.mode, instance.references) == ("union", ("R",))
    assert instance.meta == {"contributors": ["a"], "k": 1}


def test_a_field_that_differs_within_a_group_becomes_a_list(saved):
    (instance,) = load_instances(saved("group,id,sentence,desk\ng,1,A,x\ng,2,B,x\n"))
    assert (instance.id, instance.meta) == ("g", {"id": ["1", "2"], "desk": "x"})


def test_a_row_without_a_group_is_reported(saved):
    _, bad = read_instances(saved("group,sentence\ng,A\n,B\n"))
    assert bad.message == "line 3: 'group' is empty, so the row belongs to no group"


@pytest.mark.parametrize(
    ("text", "remedy", "columns"),
    [
        ("story,sentence\nx,A\nx,B\n", "--group-column", Columns(group="Story")),
        ("left,right\nA,B\n", "--sentence-column", Columns(sentences=("LEFT", "right"))),
        (
            "text1,text2,source1,source2\nA,B,C,D\n",
            "--sentence-column",
            Columns(sentences=("text1", "text2")),
        ),
    ],
)
def test_an_unsafe_guess_names_the_option_that_settles_it(saved, text, remedy, columns):
    with pytest.raises(InputError, match=rf"in\.csv: line \d: .*{remedy}"):
        load_instances(saved(text))
    assert [instance.sentences for instance in load_instances(saved(text), columns)] == [("A", "B")]


def test_two_sheets_with_tables_need_a_choice(saved):
    path = saved(as_xlsx(WIDE[:2], WIDE), "in.xlsx")
    with pytest.raises(InputError, match=r"'Tab 0', 'Tab 1'.*--sheet"):
        load_instances(path)
    assert load_instances(path, Columns(sheet="tab 1")) == CLEAN


def test_numbers_in_a_workbook_read_as_they_would_in_csv(saved):
    (instance,) = load_instances(saved(as_xlsx([["id", "s1", "s2"], [7.0, "A", 1984]]), "in.xlsx"))
    assert (instance.id, instance.sentences) == ("7", ("A", "1984"))


def test_a_workbook_that_unzips_past_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(LimitError, match="unzipped"):
        load_instances(saved(as_xlsx(WIDE), "in.xlsx"))


@pytest.mark.parametrize("content", ["", "\n\n", "[]", "id,sentence1,sentence2\n"])
def test_loading_a_file_without_records_is_refused(saved, content):
    with pytest.raises(InputError, match="holds no records"):
        load_instances(saved(content))


def test_loading_for_training_names_the_record_without_a_reference(saved):
    with pytest.raises(InputError, match="line 2: there is no reference"):
        load_instances(saved(as_csv(WIDE)), need_references=True)


def test_written_instances_are_read_back_unchanged(tmp_path):
    odd = Instance(id=3, sentences=("A\u2028\ud83d",), mode="union", references=("R",), meta={"ID": "other"})
    assert write_instances(tmp_path / "out.jsonl", [*CLEAN, odd]) == 3
    assert load_instances(tmp_path / "out.jsonl") == [*CLEAN, odd]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.txt", "It left, late.\n\nIt sailed.\n"),
        ("in.json", '["It left, late.", "It sailed."]'),
        ("in.csv", 'id,sentence\n1,"It left, late."\n2,It sailed.\n'),
        ("in.txt", "sentence1\tsentence2\nIt left, late.\tIt sailed.\n"),
    ],
)
def test_a_single_group_is_read_from_text_or_a_table(saved, name, content):
    assert read_group(saved(content, name)).sentences == ("It left, late.", "It sailed.")


def test_several_groups_are_not_taken_for_one(saved):
    with pytest.raises(InputError, match="sentfuse batch"):
        read_group(saved(as_csv(WIDE)))
