import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sentfuse._collect import work
from sentfuse._collect.cases import Case, Response, load_cases
from sentfuse._collect.pairs import find_pair, get_pair
from sentfuse._collect.study import SCHEMA_VERSION, Settings, StorageError, Study
from sentfuse._results.errors import InputError, SentfuseError

VERSION_1 = Path(__file__).parent / "data" / "study-v1.sql"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return path


def test_a_version_1_study_opens_whole_and_goes_on(tmp_path):
    with Study(run_sql(tmp_path / "old.db", VERSION_1.read_text())) as study:
        assert study.settings == Settings(3, 20, 10, "C0DE", "the-secret", "the-token")
        listed = [get_pair(study, number) for number in (1, 2, 3)]
        assert [(p.id, p.status) for p in listed] == [
            ("dam", "accepted"),
            (7, "rejected"),
            ("bus", "pending"),
        ]
        first = {"worker": "p1", "source": "site", "verdicts": {"a": "correct", "b": "lexical"}}
        second = {"flags": ("wrong_task",), "source": "mturk", "verdicts": {"a": "wrong_task"}}
        assert load_cases(study)[0] == Case(
            id="dam-intersection",
            number=1,
            mode="intersection",
            sentences=("The old dam opened.", "The dam opened in May."),
            meta={"cluster": "water", "pair": "dam"},
            ratings={"a": "easy"},
            responses=(
                Response(text="The dam opened.", number=1, **first),
                Response(text="The old dam opened in May.", number=2, **second),
            ),
        )
        with study.reading() as db:
            assert find_pair(db, listed[0].sentences) == listed[0]
        assert work.worker_of(study, "the-session") == "p1"
        assert work.claim(study, "p1").number == 2
        assert work.submit(study, "p1", 2, "The old dam opened in May.", []) is work.Outcome.SAVED


def test_a_version_1_study_is_left_as_it_is_until_a_change_upgrades_it(tmp_path, collect, make_study):
    def dump(path, query):
        with closing(sqlite3.connect(path)) as db:
            return db.execute(query).fetchall()

    path = run_sql(tmp_path / "old.db", VERSION_1.read_text())
    before = path.read_bytes()
    tables = [name for (name,) in dump(path, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    rows = {table: dump(path, f"SELECT * FROM {table}") for table in tables}
    assert "p1" in collect("progress", path, "--workers").stdout
    assert "0.50 (1/2)" in collect("report", path).stdout
    with Study(path) as study:
        with pytest.raises(StorageError), study.writing() as db:
            db.execute("INSERT INTO workers VALUES ('p1', 'a second p1')")
        assert path.read_bytes() == before
        work.join(study, "p1")
    assert dump(path, "PRAGMA user_version") == [(2,)]
    rows["responses"] = [(*row, None) for row in rows["responses"]]
    assert {table: dump(path, f"SELECT * FROM {table}") for table in tables} == rows
    columns = "SELECT m.name, c.* FROM sqlite_master AS m, pragma_table_info(m.name) AS c ORDER BY 1, 2"
    assert dump(path, columns) == dump(make_study().path, columns)


def test_a_newer_study_is_refused_and_left_alone(make_study):
    path = run_sql(make_study().path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(InputError, match=f"schema version {SCHEMA_VERSION + 1}.*Upgrade sentfuse"):
        Study(path)
    assert path.read_bytes() == before


def test_other_files_are_named_for_what_they_are(tmp_path, make_study):
    (tmp_path / "pairs.jsonl").write_text("{}")
    (tmp_path / "cut.db").write_bytes(make_study().path.read_bytes()[:200])
    run_sql(tmp_path / "other.db", "CREATE TABLE t (x)")
    causes = {
        "none.db": "no such",
        "pairs.jsonl": "not a study",
        "other.db": "not a study",
        "cut.db": "malformed",
    }
    for name, cause in causes.items():
        with pytest.raises(SentfuseError, match=f"{name}: .*{cause}"):
            Study(tmp_path / name)
    assert not (tmp_path / "none.db").exists()


@pytest.fixture
def create(tmp_path, collect):
    def run(records, *options):
        (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, records)))
        return collect("create", tmp_path / "pairs.jsonl", "-o", tmp_path / "study.db", *options)

    return run


def test_create_merges_repeats_and_lets_a_records_own_mode_win(create, collect, tmp_path):
    records = [
        {"id": "a", "sentences": ["One.", "Two."]},
        {"id": "b", "sentences": ["Two. ", "One."]},
        {"id": "a", "sentences": ["Three.", "Four."], "mode": "intersection"},
    ]
    assert "Repeated pairs merged: 1" in create(records, "--mode", "union", "--accept-all").stderr
    with Study(tmp_path / "study.db") as study:
        assert [case.id for case in load_cases(study)] == ["a-union", "a-2-intersection"]
    progress = json.loads(collect("progress", tmp_path / "study.db", "--json").stdout)
    assert progress["pairs"] == {"pending": 0, "accepted": 2, "rejected": 0}
    assert progress["tasks"]["union"]["needed"] == 5


def test_create_never_overwrites_and_keeps_the_file_private(create, tmp_path):
    create([{"sentences": ["One.", "Two."]}])
    assert (tmp_path / "study.db").stat().st_mode & 0o077 == 0
    with pytest.raises(InputError, match="never overwritten"):
        create([{"sentences": ["Three.", "Four."]}])


def test_a_failed_create_leaves_no_file(create, tmp_path):
    with pytest.raises(InputError, match="'b': a task needs at least two sentences"):
        create([{"id": "a", "sentences": ["One.", "Two."]}, {"id": "b", "sentences": ["Alone."]}])
    assert [path.name for path in tmp_path.iterdir()] == ["pairs.jsonl"]


def test_progress_counts_answers_tasks_in_hand_and_workers(make_study, collect):
    study = make_study(2, "union", responses=1)
    work.join(study, "w1")
    work.submit(study, "w1", work.claim(study, "w1").number, "Text.", ["missing_content"])
    work.claim(study, "w1")
    progress = json.loads(collect("progress", study.path, "--json").stdout)
    counts = {"cases": 2, "complete": 1, "judged": 0, "responses": 1, "flagged": 1, "needed": 1, "in_hand": 1}
    assert progress["tasks"]["union"] == counts
    assert progress["workers"] == {"w1": {"responses": 1, "flagged": 1, "skipped": 0}}
    assert "w1" in collect("progress", study.path, "--workers").stdout
