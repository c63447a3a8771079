import json
from pathlib import Path

import pytest

PYRAMID = """<pyramid><text><line>The river flooded the town today.</line>
<line>A river flooded the town.</line></text>
<scu uid="7" label="The river flooded the town">
<contributor><part label="The river flooded the town" start="0" end="26"/></contributor>
<contributor><part label="A river flooded the town" start="35" end="59"/></contributor>
</scu></pyramid>"""
ARTICLES = [
    "The council approved the harbour plan on Tuesday after a long debate.",
    "The council approved the harbour plan by 31 votes, despite protests from local residents.",
]


def test_a_pyramid_becomes_data_that_evaluate_reads(run):
    Path("flood.pyr").write_text(PYRAMID)
    result = run("corpus", "pyramid", "flood.pyr", "-o", "out.jsonl")
    assert (result.status, result.out) == (0, "")
    assert "repaired the offsets of 1 part from the label (SCU 7)" in result.err
    assert result.err.count("0  dropped by filter") == 7
    assert "1  instances written" in result.err
    report = json.loads(run("evaluate", "out.jsonl", "--model", "paper@contributors", "--json").out)
    assert report["instances"] == 1


@pytest.mark.parametrize(
    ("option", "dropped_by"),
    [
        (["--min-inputs", 3], "filter 1"),
        (["--min-label-words", 6], "filter 2: the label has too few"),
        (["--max-source-tokens", 6], "filter 2: a source"),
        (["--min-label-share", 1.1], "filter 3: the label"),
    ],
)
def test_each_filter_counts_what_it_drops(run, option, dropped_by):
    Path("flood.pyr").write_text(PYRAMID)
    result = run("corpus", "pyramid", "flood.pyr", "-o", "-", *option)
    assert result.out == ""
    assert f"1  dropped by {dropped_by}" in result.err


def test_status_is_1_when_some_files_are_skipped_and_2_when_all_are(run):
    Path("flood.pyr").write_text(PYRAMID)
    some = run("corpus", "pyramid", "flood.pyr", "gone.pyr", "-o", "some.jsonl")
    assert (some.status, Path("some.jsonl").read_text().count("\n")) == (1, 1)
    assert "gone.pyr: there is no such file" in some.err
    assert run("corpus", "pyramid", "gone.pyr", "-o", "none.jsonl").status == 2
    assert not Path("none.jsonl").exists()


def test_pairs_are_written_as_instances_that_batch_reads(run, write_records):
    file = write_records("news.jsonl", {"id": "harbour", "documents": ARTICLES})
    assert run("corpus", "pairs", file, "-o", "pairs.jsonl").status == 0
    fused = json.loads(run("batch", "pairs.jsonl", "-o", "-").out)
    assert (fused["id"], fused["meta"]["cluster"], fused["meta"]["documents"]) == (
        "harbour-1",
        "harbour",
        [0, 1],
    )


def test_the_output_may_not_replace_an_input(run, write_records):
    file = write_records("news.jsonl", {"id": "harbour", "documents": ARTICLES})
    before = Path(file).read_text()
    assert run("corpus", "pairs", file, "-o", file).status == 2
    assert Path(file).read_text() == before
