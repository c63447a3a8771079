import json
from pathlib import Path

import pytest

import sentfuse

FERRY = [
    "Storms forced the morning ferry to return to Oban on Friday.",
    "On Friday heavy storms forced the ferry to return to Oban.",
]


def test_the_command_prints_what_the_library_gives(run):
    result = run("fuse", *FERRY)
    assert (result.status, result.out, result.err) == (0, sentfuse.fuse(FERRY).text + "\n", "")


def test_json_is_one_line_with_the_whole_result(run):
    result = run("fuse", *FERRY, "--json", "--model", "paper")
    assert result.out.count("\n") == 1
    assert json.loads(result.out) == sentfuse.fuse(FERRY, model="paper").to_dict()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_and_a_pipe_give_the_same_as_arguments(run, encoding):
    sentences = [sentence.replace("ferry", "café’s ferry") for sentence in FERRY]
    data = ("\r\n" + "\r\n\r\n".join(sentences)).encode(encoding)
    Path("in.txt").write_bytes(data)
    expected = run("fuse", "--json", *sentences).out
    assert run("fuse", "--json", "--file", "in.txt").out == expected
    assert run("fuse", "--json", stdin=data).out == expected
    assert run("fuse", "--json", "-", stdin=data).out == expected


def test_an_argument_from_a_windows_1252_shell_is_decoded(run):
    assert "café" in run("fuse", "The caf\udce9 opens at noon.", "--keep", "café").out


def test_a_record_keeps_its_id_and_fields_and_its_mode_wins(run, write_records):
    file = write_records("one.jsonl", {"id": "f1", "mode": "intersection", "sentences": FERRY, "desk": "sea"})
    record = json.loads(run("fuse", "--file", file, "--json", "--mode", "union").out)
    assert (record["id"], record["mode"], record["meta"]) == ("f1", "intersection", {"desk": "sea"})


def test_top_prints_distinct_fusions_with_the_best_first(run):
    lines = run("fuse", *FERRY, "--top", 3, "--model", "paper").out.splitlines()
    assert len(set(lines)) == 3
    assert lines[0] == sentfuse.fuse(FERRY, model="paper").text


def test_limits_and_phrases_to_keep_are_obeyed(run):
    paper = ["fuse", *FERRY, "--model", "paper"]
    assert 0 < len(run(*paper, "--max-words", 4).out.split()) <= 4 < len(run(*paper).out.split())
    assert len(run(*paper, "--min-words", 11).out.split()) >= 11
    kept = run(*paper, "--keep", "heavy storms", "--keep", "morning").out.lower()
    assert "heavy storms" in kept
    assert "morning" in kept


def test_both_decoders_reach_the_same_score(run):
    short = ["fuse", "The ferry left Oban.", "A ferry left at noon.", "--model", "paper", "--json"]
    search, ilp = (json.loads(run(*short, "--decoder", name).out) for name in ("search", "ilp"))
    assert search["score"] == pytest.approx(ilp["score"])


def test_explain_shows_the_fusion_first_and_then_its_sources(run):
    lines = run("fuse", *FERRY, "--explain", "--model", "paper").out.splitlines()
    assert lines[0] == sentfuse.fuse(FERRY, model="paper").text
    assert "Features that mattered most" in lines
    assert any("[" in line and "Oban" in line for line in lines)


def test_an_empty_fusion_has_status_1_and_says_why(run):
    result = run("fuse", "...", "?!")
    assert (result.status, result.out, result.err) == (1, "", "warning: The inputs hold no words.\n")
    assert json.loads(run("fuse", "...", "--json").out)["notes"][0]["code"] == "no_words"


def test_inputs_with_nothing_in_common_give_status_1(run):
    result = run("fuse", "The museum reopens in May.", "Copper prices fell sharply.")
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("warning: ")


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_a_conflict_is_warned_of_with_both_versions(run, mode):
    result = run("fuse", "--mode", mode, *(f"The storm closed {n} schools on Friday." for n in (12, 15)))
    assert '(number): "12" (sentence 1) against "15" (sentence 2)' in result.err


def test_mode_and_strict_reach_the_model(run):
    assert run("fuse", *FERRY, "--strict").out.strip() == sentfuse.fuse(FERRY, strict=True).text
    union = run("fuse", *FERRY, "--mode", "union").out
    assert "morning" in union
    assert "heavy" in union.lower()


def test_a_warning_leaves_the_result_alone_on_standard_output(run):
    result = run("fuse", "Le musée rouvrira ses portes en mai.")
    assert (result.status, result.out) == (0, "Le musée rouvrira ses portes en mai.\n")
    assert "does not look like English" in result.err


@pytest.mark.parametrize("flags", [[], ["--explain"], ["--json"]])
@pytest.mark.parametrize("sentence", ["The ferry \x1b[2J left \x9b Oban.", "Музей \x1b]0;x\x07 открыт."])
def test_control_characters_never_reach_the_terminal(run, sentence, flags):
    result = run("fuse", sentence, *flags)
    assert result.status == 0
    assert not set(result.out + result.err) & set("\x1b\x9b\x07")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "there are no sentences"),
        (["", " "], "every one is blank"),
        (["--file", "missing.txt"], "missing.txt: there is no such file"),
        (["--file", "."], "it is a folder"),
        (["A b.", "--file", "in.txt"], "not both"),
        (["in.txt"], "--file"),
        ([*FERRY, "--model", "in.txt"], "in.txt"),
        ([*FERRY, "--model", "\x1b[2J"], "\\x1b[2J"),
        ([*FERRY, "--keep", "submarine"], "submarine"),
        ([*FERRY, "--min-words", 9, "--max-words", 3], "above"),
        ([*FERRY, "--mode", "both"], "both"),
        ([*FERRY, "--top", 0], "top"),
        (["The ferry left."] * 101, "limit of 100"),
    ],
)
def test_bad_usage_has_status_2_and_names_the_cause(run, arguments, message):
    Path("in.txt").write_text("The ferry left.\n")
    result = run("fuse", *arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
