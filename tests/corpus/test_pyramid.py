from collections import Counter
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest

from sentfuse import InputError
from sentfuse._corpus.filters import Drop, Filters
from sentfuse._corpus.pyramid import build_pyramid_corpus
from sentfuse._corpus.sources import Source
from sentfuse._corpus.years import year_of

FIRST = "The river flooded the old town on Monday."
SECOND = "After a week of rain the river flooded the town."
LINES = ["----------", "D0701.M.250.A.C", "----------", f"It rained. {FIRST}", "---", SECOND]
LABEL = "The river flooded the town"
CONTRIBUTORS = [["The river flooded the old town"], ["the river flooded the town"]]
DTD = """<?xml version="1.0"?>
<!DOCTYPE pyramid [
 <!ELEMENT pyramid (startDocumentRegEx?,text,scu*)>
 <!ATTLIST scu uid CDATA #REQUIRED>
]>
"""


def pyramid(lines=LINES, contributors=CONTRIBUTORS, label=LABEL, pattern=None, uids=(1,)):
    """A part is its label, or else its label, start and end."""
    text = "\n".join(lines)

    def part(given):
        if isinstance(given, str):
            given = given.replace("\n", " "), text.index(given), text.index(given) + len(given)
        return f'<part label={quoteattr(given[0])} start="{given[1]}" end="{given[2]}"/>'

    body = "".join(f"<contributor>{''.join(map(part, parts))}</contributor>\n" for parts in contributors)
    return "".join(
        [
            "<pyramid>\n",
            f"<startDocumentRegEx><![CDATA[{pattern}]]></startDocumentRegEx>\n" if pattern else "",
            "<text>\n",
            *(f" <line>{escape(line)}</line>\n" for line in lines),
            "</text>\n",
            *(f'<scu uid="{uid}" label={quoteattr(label)}>\n{body}</scu>\n' for uid in uids),
            "</pyramid>\n",
        ]
    )


@pytest.fixture
def build(tmp_path):
    def build(content, split=None, **filters):
        path = tmp_path / "flood.pyr"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return build_pyramid_corpus([path], Filters(**filters), split)

    return build


def contributors_of(outcome):
    (instance,) = outcome.instances
    for sentence, spans, contributor in zip(
        instance.sentences, instance.meta["spans"], instance.meta["contributors"], strict=True
    ):
        assert " ... ".join(sentence[start:end] for start, end in spans) == contributor
    return dict(zip(instance.sentences, instance.meta["contributors"], strict=True))


EXPECTED = {FIRST: CONTRIBUTORS[0][0], SECOND: CONTRIBUTORS[1][0]}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_unit_becomes_an_instance_with_its_spans(build, line_end):
    outcome = build((DTD + pyramid()).replace("\n", line_end))
    assert contributors_of(outcome) == EXPECTED
    (instance,) = outcome.instances
    assert (instance.id, instance.mode, instance.references) == ("flood-1", "intersection", (LABEL,))
    assert (instance.meta["year"], outcome.warnings) == (2007, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_that_declares_no_encoding_keeps_its_accents(build, encoding):
    sentence = "The river flooded the old town & its café."
    outcome = build((DTD + pyramid([sentence, SECOND])).encode(encoding))
    assert sentence in contributors_of(outcome)


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        (["D0701.M.250.A.C"], r"D\d+\.M\.250\.[A-Z]\.[A-Z]\n"),
        (["D0701.M.250.A.C"], None),
        (["-----", "Writer one", "-----"], r"[-]*\nWriter \w+\n[-]*\n"),
        (["===== Writer one ====="], None),
        (["summary of the"], r"summary \p{Alpha}+ the"),
        (["---"], "-*"),
        (["---"], "[A-Z]"),
        (["---"], "(unclosed"),
    ],
)
def test_a_summarys_header_is_no_part_of_a_sentence(build, header, pattern):
    assert contributors_of(build(pyramid([*header, FIRST, *header, SECOND], pattern=pattern))) == EXPECTED


def test_a_pattern_that_never_finishes_is_given_up(build, monkeypatch):
    monkeypatch.setattr("sentfuse._corpus.sources._PATTERN_SECONDS", 0.01)
    assert contributors_of(build(pyramid(["a" * 80 + ".", FIRST, SECOND], pattern="(a|aa)+$"))) == EXPECTED


@pytest.mark.parametrize(("start", "end"), [(2, 32), (0, 27), (5, 5), (900, 930), ("x", "")])
def test_wrong_offsets_are_repaired_from_the_label(build, start, end):
    outcome = build(pyramid([FIRST, SECOND], [[(CONTRIBUTORS[0][0], start, end)], CONTRIBUTORS[1]]))
    assert contributors_of(outcome) == EXPECTED
    assert "repaired the offsets of 1 part from the label (SCU 1)" in outcome.warnings[0]


def test_a_repair_takes_the_nearest_place_of_its_label(build):
    near_second = len(FIRST) + SECOND.index("river")
    outcome = build(pyramid([FIRST, SECOND], [CONTRIBUTORS[0], [("river flooded", near_second, 80)]]))
    assert contributors_of(outcome)[SECOND] == "river flooded"


@pytest.mark.parametrize("label", [" The river  flooded the old town", "The rivver flooded the old town"])
def test_right_offsets_stand_when_the_label_differs_slightly(build, label):
    assert contributors_of(build(pyramid([FIRST, SECOND], [[(label, 0, 30)], CONTRIBUTORS[1]]))) == EXPECTED


@pytest.mark.parametrize("part", [("", 4, 4), ("Copper prices fell", 50, 68)])
def test_a_part_with_no_text_is_left_out_with_a_warning(build, part):
    outcome = build(pyramid([FIRST, SECOND], [[*CONTRIBUTORS[0], part], CONTRIBUTORS[1]]))
    assert contributors_of(outcome) == EXPECTED
    assert "left out 1 part" in outcome.warnings[0]


def test_parts_are_put_in_order_and_joined_where_they_touch(build):
    outcome = build(pyramid(contributors=[["town on", "The river", "flooded the"], CONTRIBUTORS[1]]))
    assert contributors_of(outcome)[FIRST] == "The river flooded the ... town on"


def test_two_contributors_in_one_sentence_are_one_input(build):
    outcome = build(pyramid(contributors=[["The river flooded"], ["old town"], CONTRIBUTORS[1]]))
    assert contributors_of(outcome)[FIRST] == "The river flooded ... old town"


def test_a_part_may_cross_a_line_break_within_its_sentence(build):
    lines = ["The river flooded", "Kelso town today.", SECOND]
    outcome = build(pyramid(lines, [["The river flooded\nKelso town"], CONTRIBUTORS[1]]))
    assert contributors_of(outcome)["The river flooded Kelso town today."] == "The river flooded Kelso town"


def test_lines_without_stops_are_still_separate_sentences(build):
    lines = [FIRST.rstrip("."), SECOND.rstrip(".")]
    assert set(contributors_of(build(pyramid(lines)))) == set(lines)


def test_a_contributor_over_two_sentences_is_no_input_but_a_stray_stop_is_harmless(build):
    assert not build(pyramid(contributors=[["rained. The river flooded"], CONTRIBUTORS[1]])).instances
    stray = build(pyramid(contributors=[[f". {CONTRIBUTORS[0][0]}"], CONTRIBUTORS[1]]))
    assert contributors_of(stray) == EXPECTED


@pytest.mark.parametrize("marked", ["(A) {}", "{} (1.2, 3.4)", "(12) {} (NONE)", "{} (2.1)", " {}  "])
def test_bookkeeping_is_taken_off_a_label(build, marked):
    assert build(pyramid(label=marked.format(LABEL))).instances[0].references == (LABEL,)


@pytest.mark.parametrize("label", [f"{LABEL} (1999)", f"(Some) {LABEL} (UK)"])
def test_other_brackets_stay_in_a_label(build, label):
    assert build(pyramid(label=label), min_label_coverage=0).instances[0].references == (label,)


def test_a_peer_annotation_gives_its_pyramid_and_only_once(tmp_path):
    annotation = "<annotation><text><line>Rain.</line></text></annotation>"
    peer = f"<peerAnnotation>{pyramid()}{annotation}</peerAnnotation>"
    (tmp_path / "deep").mkdir()
    for name in ("a.pan", "deep/b.PAN"):
        (tmp_path / name).write_text(peer)
    assert contributors_of(build_pyramid_corpus([tmp_path], Filters())) == EXPECTED
    (tmp_path / "z.pyr").write_text(pyramid())
    assert [instance.id for instance in build_pyramid_corpus([tmp_path], Filters()).instances] == ["z-1"]


def test_files_of_one_name_give_distinct_ids(tmp_path):
    for folder, lines in (("a", LINES), ("b", [FIRST, SECOND])):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "x.pyr").write_text(pyramid(lines))
    assert [instance.id for instance in build_pyramid_corpus([tmp_path], Filters()).instances] == [
        "x-1",
        "x-1~2",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("SCU\t0\t2\tIt rained.\n", "PyrEval's tab-separated format"),
        ('<Pyramid><scu uid="0"><contributor label="It rained."/></scu></Pyramid>', "PyrEval's XML format"),
        ('<!DOCTYPE p [<!ENTITY a "rain"><!ENTITY b "&a;&a;">]><pyramid>&b;</pyramid>', "XML entities"),
        ('<!DOCTYPE p [<!ENTITY a SYSTEM "flood.pyr">]><pyramid>&a;</pyramid>', "XML entities"),
        (pyramid()[:-30], "not well-formed XML .*line"),
        ("<html></html>", "not a DUCView file"),
        ("", "is empty"),
    ],
)
def test_other_files_are_refused_by_name(build, content, message):
    with pytest.raises(InputError, match=f"flood.pyr .*{message}"):
        build(content)


def test_the_order_of_sentences_does_not_reveal_the_label(build):
    outcome = build(pyramid(uids=range(60)))
    assert min(Counter(instance.sentences[0] for instance in outcome.instances).values()) in range(20, 31)
    assert build(pyramid(contributors=CONTRIBUTORS[::-1], uids=range(60))).instances == outcome.instances


@pytest.mark.parametrize(
    ("path", "text", "year"),
    [
        ("D0601.M.250.A.pyr", "", 2006),
        ("2020/12.D407.M.250.B.pan", "", 2005),
        ("d1104-a.pyr", "", 2011),
        ("topic.pyr", "---\nD0915-A.M.100.C.D\n---", 2009),
        ("DUC2007/topic.pyr", "", 2007),
        ("topic.pyr", "In 2008 the D0701 was built.", None),
    ],
)
def test_the_year_comes_from_the_topic_or_the_path(path, text, year):
    assert year_of(Path(path), text) == year


def test_a_split_holds_only_its_years(build):
    for topic, wanted in [("D0701", "test"), ("D0801", "train"), ("D1001", "train"), ("D1101", "dev")]:
        content = pyramid([f"{topic}.M.250.A.C", FIRST, SECOND])
        assert [split for split in ("train", "dev", "test") if build(content, split).instances] == [wanted]
    with pytest.raises(InputError, match="in no split"):
        build(pyramid(["D1101.M.250.A.C", FIRST, SECOND]).replace("D1101", "D9901"), "test")


def source(contributor, rest=""):
    return Source(contributor + rest, ((0, len(contributor)),))


WHOLE = source(LABEL)
FIVE_MORE = " a b c d e"


@pytest.mark.parametrize(
    ("passing", "failing", "drop", "adjustment"),
    [
        ((LABEL, [WHOLE] * 2), (LABEL, [WHOLE]), Drop.FEW_INPUTS, {"min_inputs": 1}),
        (
            (LABEL, [WHOLE] * 2),
            ("The river flooded town.", [WHOLE] * 2),
            Drop.SHORT_LABEL,
            {"min_label_words": 4},
        ),
        (
            ("The river is the town", [WHOLE, source("It is")]),
            ("Flooded the town the river", [WHOLE] * 2),
            Drop.NO_VERB,
            {"needs_verb": False},
        ),
        (
            (LABEL, [WHOLE, source(LABEL, " a" * 94 + ".")]),
            (LABEL, [WHOLE, source(LABEL, " a" * 95 + ".")]),
            Drop.LONG_SOURCE,
            {"max_source_tokens": 101},
        ),
        (
            (LABEL, [source(LABEL, FIVE_MORE), source("river", FIVE_MORE)]),
            (LABEL, [source(LABEL, FIVE_MORE + " f"), source("river", FIVE_MORE)]),
            Drop.SMALL_CONTRIBUTORS,
            {"min_contributor_share": 0.45},
        ),
        (
            (LABEL, [source(LABEL + FIVE_MORE), source(LABEL + FIVE_MORE * 2)]),
            (LABEL, [source(LABEL + FIVE_MORE + " f"), source(LABEL + FIVE_MORE * 2)]),
            Drop.SMALL_LABEL,
            {"min_label_share": 0.45},
        ),
        (
            (LABEL, [source("A river flooded"), source("THE TOWN drowned")]),
            (LABEL, [source("A river flooded"), source("the towns drowned")]),
            Drop.UNREACHABLE,
            {"min_label_coverage": 0.8},
        ),
    ],
)
def test_each_filter_acts_at_its_boundary_and_can_be_moved(passing, failing, drop, adjustment):
    assert Filters().objection(*passing) is None
    assert Filters().objection(*failing) is drop
    assert Filters(**adjustment).objection(*failing) is None


def test_the_cut_removes_the_contributors_that_share_fewest_words_with_the_label():
    kept = [source(text) for text in (LABEL, "the river flooded", "river flooded", "the town")]
    sources = [source("a river", " flooded the town"), *kept]
    assert Filters().cut(LABEL, sources) == kept
    assert len(Filters(max_inputs=5).cut(LABEL, sources)) == 5
