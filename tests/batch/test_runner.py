import csv
import importlib
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from sentfuse import InputError
from sentfuse._batch import cluster
from sentfuse._batch.job import BatchError
from sentfuse._batch.progress import Reporter
from sentfuse._batch.runner import run_batch

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

HERE = str(Path(__file__).parent)
RECORDS = 60
GATED = 30


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Bench:
    """An input with one bad record and one gate, and the output of an unbroken run."""

    def __init__(self, folder, name):
        self.shout = importlib.import_module("toy_job").Shout
        self.input, self.output, self.gate = folder / "in.jsonl", folder / name, folder / "gate"
        self.partial, self.journal = folder / f"{name}.partial", folder / f".{name}.journal"
        self.processes = []
        records = [{"id": i, "text": f"café {i},\nline two" * (i != 5)} for i in range(RECORDS)]
        records[GATED]["gate"] = str(self.gate)
        self.write(records)
        run_batch(self.shout(), self.input, folder / "unbroken" / name, Reporter())
        self.unbroken = (folder / "unbroken" / name).read_bytes()

    def write(self, records):
        self.input.write_text("".join(json.dumps(record) + "\n" for record in records))

    def run(self, job=None, **options):
        return run_batch(job or self.shout(), self.input, self.output, Reporter(), **options)

    def records(self):
        return [json.loads(line) for line in self.output.read_text("utf-8").splitlines()]

    def spawn(self, *arguments):
        path = os.pathsep.join(filter(None, [HERE, os.environ.get("PYTHONPATH")]))
        command = [sys.executable, *map(str, arguments)]
        process = psutil.Popen(
            command, env=os.environ | {"PYTHONPATH": path}, stderr=subprocess.PIPE, text=True
        )
        self.processes.append(process)
        return process

    def start(self, *arguments):
        return self.spawn("-B", "-c", "import toy_job; toy_job.main()", self.input, self.output, *arguments)

    def process_at_gate(self):
        wait_until(self.gate.with_suffix(".pid").exists)
        wait_until(lambda: self.journal.exists() and self.journal.read_text().count("\n") > 2)
        return psutil.Process(int(self.gate.with_suffix(".pid").read_text()))

    def cut_short(self):
        class Interrupter(Reporter):
            def advance(self, done):
                if done > GATED:
                    raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            run_batch(self.shout(), self.input, self.output, Interrupter())

    def assert_resumes(self, **options):
        self.gate.unlink(missing_ok=True)
        tally = self.run(resume=True, **options)
        assert (tally.records, tally.failed) == (RECORDS, 1)
        assert self.output.read_bytes() == self.unbroken
        assert not self.partial.exists()


@pytest.fixture
def bench(request, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(HERE)
    bench = Bench(tmp_path, getattr(request, "param", "out.jsonl"))
    yield bench
    bench.gate.unlink(missing_ok=True)
    for process in bench.processes:
        if process.poll() is None:
            process.kill()
        process.communicate()


both_formats = pytest.mark.parametrize("bench", ["out.jsonl", "out.csv"], indirect=True)


def test_output_keeps_the_order_and_a_bad_record_becomes_an_error_record(bench):
    assert bench.run().first_errors == ("line 6: nothing to shout",)
    assert [record["id"] for record in bench.records()] == list(range(RECORDS))
    assert bench.records()[5] == {"id": 5, "error": "line 6: nothing to shout", "format_version": 1}


def test_a_bug_that_one_record_meets_costs_only_that_record(bench):
    bench.write([{"text": "a"}, {"text": 7}, {"text": "c"}])
    bench.run()
    first, second, third = bench.records()
    assert (first["text"], third["text"]) == ("A!", "C!")
    assert second["error"].startswith("line 2: internal error")


@pytest.mark.parametrize("bench", ["out.csv"], indirect=True)
def test_csv_output_keeps_text_as_text(bench):
    bench.write([{"id": -1, "text": "=sum(a1)"}, {"id": "@x", "text": ""}])
    bench.run()
    with bench.output.open(encoding="utf-8-sig", newline="") as stream:
        first, second = csv.DictReader(stream)
    assert (first["id"], first["text"], first["neighbours"]) == ("-1", "'=SUM(A1)!", '[-1, "@x"]')
    assert (second["id"], second["error"], second["format_version"]) == (
        "'@x",
        "line 2: nothing to shout",
        "1",
    )


def test_two_jobs_write_the_same_bytes_as_one(bench):
    bench.run(jobs=2)
    assert bench.output.read_bytes() == bench.unbroken


def test_each_worker_has_one_numerical_thread(bench, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    bench.write([{"variable": "OPENBLAS_NUM_THREADS"}] * 8)
    bench.run(jobs=2)
    assert {record["text"] for record in bench.records()} == {"1!"}
    assert os.environ["OPENBLAS_NUM_THREADS"] == "8"


def assert_only_the_gated_record_ran_out_of_time(bench):
    records = bench.records()
    assert [record["id"] for record in records] == list(range(RECORDS))
    assert [record["id"] for record in records if "error" in record] == [5, GATED]
    assert records[GATED]["error"].startswith(f"line {GATED + 1}: the record ran past the limit of 1 seconds")
    assert records[GATED + 1]["text"].startswith(f"CAFÉ {GATED + 1},")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_record_past_the_time_limit_becomes_an_error_and_the_run_goes_on(bench, jobs):
    bench.gate.touch()
    assert bench.run(jobs=jobs, time_limit=1).failed == 2
    assert_only_the_gated_record_ran_out_of_time(bench)


def test_loading_does_not_count_against_the_time_limit(bench, monkeypatch):
    monkeypatch.setenv("SECONDS_TO_LOAD", "1.5")
    bench.run(time_limit=1)
    assert bench.output.read_bytes() == bench.unbroken


@pytest.mark.parametrize("children", [1, 2, 3])
def test_ctrl_c_while_workers_start_draws_no_traceback_from_them(bench, children):
    bench.gate.touch()
    parent = bench.start(2)
    wait_until(lambda: len(parent.children()) >= children)
    for process in [*parent.children(), parent]:
        process.send_signal(signal.SIGINT)
    message = parent.communicate(timeout=120)[1]
    assert (parent.returncode, "Traceback" in message) == (130, False), message


@both_formats
def test_a_killed_run_leaves_no_worker_and_resumes_to_the_same_bytes(bench, capsys):
    bench.output.write_text("earlier output")
    bench.gate.touch()
    parent = bench.start(2)
    bench.process_at_gate()
    children = parent.children(recursive=True)
    assert len(children) >= 2
    parent.kill()
    wait_until(lambda: all(map(is_gone, children)))
    assert bench.output.read_text() == "earlier output"
    bench.assert_resumes()
    assert "already done" in capsys.readouterr().err


@pytest.mark.parametrize("victim", ["worker", "parent"])
def test_a_dead_worker_or_an_interrupt_stops_the_run_at_once_and_it_resumes(bench, victim):
    bench.gate.touch()
    parent = bench.start(2)
    worker = bench.process_at_gate()
    if victim == "worker":
        worker.kill()
    else:
        parent.send_signal(signal.SIGINT)
    message = parent.communicate(timeout=120)[1]
    assert ("a worker process died" if victim == "worker" else "interrupted") in message
    assert "--resume" in message
    bench.assert_resumes(jobs=2)


@both_formats
def test_a_full_disk_gives_a_message_and_resumes_to_the_same_bytes(bench):
    message = bench.start(1, len(bench.unbroken) // 2).communicate(timeout=120)[1]
    assert "cannot be written" in message
    assert "--resume" in message
    assert not bench.output.exists()
    bench.assert_resumes()


@both_formats
def test_resuming_mends_any_tear_in_the_output_or_the_journal(bench):
    rng = random.Random(0)
    for _ in range(25):
        bench.cut_short()
        data, journal = bench.partial.read_bytes(), bench.journal.read_bytes()
        at = rng.randint(1, len(data))
        bench.partial.write_bytes(data[:at] + rng.choice([b"", b"junk", b"\0" + data[at + 1 :], data[at:]]))
        bench.journal.write_bytes(journal[: rng.randint(journal.index(b"\n") + 1, len(journal))])
        bench.assert_resumes()


def test_resuming_does_not_repeat_finished_records(bench, monkeypatch):
    bench.cut_short()
    seen, run = [], bench.shout.run
    monkeypatch.setattr(bench.shout, "run", lambda job, tasks: seen.extend(tasks) or run(job, tasks))
    bench.assert_resumes()
    assert [task.id for task in seen] == list(range(32, RECORDS))
    bench.assert_resumes()
    assert len(seen) == RECORDS - 32


def test_resuming_with_nothing_to_resume_starts_afresh(bench):
    bench.assert_resumes()


def test_a_run_that_broke_before_its_first_record_resumes_over_earlier_output(bench, monkeypatch):
    bench.run(bench.shout("?"))
    with monkeypatch.context() as patch:
        patch.setattr(bench.shout, "run", lambda *_: bytearray(1 << 60))
        with pytest.raises(BatchError, match="out of memory"):
            bench.run()
    bench.assert_resumes()


def test_resuming_mends_a_finished_file_that_was_cut(bench):
    bench.run()
    bench.output.write_bytes(bench.unbroken[:500])
    bench.assert_resumes()


@pytest.mark.parametrize("finished", [False, True])
def test_resuming_refuses_other_options_or_another_input_and_changes_nothing(bench, finished):
    bench.run() if finished else bench.cut_short()
    original = bench.input.read_text()
    with pytest.raises(InputError, match=r'ending was "!" and is now "\?"'):
        bench.run(bench.shout("?"), resume=True)
    bench.input.write_text(original.replace("line two", "line 222"))
    with pytest.raises(InputError, match="the input has changed"):
        bench.run(resume=True)
    bench.input.write_text(original)
    bench.assert_resumes()


def test_resuming_refuses_a_file_that_no_run_wrote(bench):
    bench.output.write_text("precious")
    with pytest.raises(InputError, match="journal"):
        bench.run(resume=True)
    assert bench.output.read_text() == "precious"


def test_forgetting_resume_does_not_destroy_an_unfinished_run(bench):
    bench.cut_short()
    kept = bench.partial.read_bytes()
    with pytest.raises(InputError, match="Add --resume"):
        bench.run()
    assert bench.partial.read_bytes() == kept


def test_a_second_run_on_the_same_output_is_refused(bench):
    bench.gate.touch()
    first = bench.start(1)
    bench.process_at_gate()
    with pytest.raises(InputError, match="another run is writing"):
        bench.run(resume=True)
    bench.gate.unlink()
    first.communicate(timeout=120)
    assert bench.output.read_bytes() == bench.unbroken


def test_a_read_only_output_is_refused_before_any_work(bench):
    bench.output.write_text("precious")
    bench.output.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        bench.run()
    assert (bench.output.read_text(), bench.partial.exists()) == ("precious", False)


def test_the_input_is_never_overwritten(bench):
    bench.output.symlink_to(bench.input)
    with pytest.raises(InputError, match="would destroy the input"):
        bench.run()


def test_an_input_that_changes_during_the_run_gives_no_output(bench):
    class Meddler(Reporter):
        def advance(self, done):
            if done == RECORDS:
                bench.write([{"text": "other"}])

    with pytest.raises(InputError, match="changed during the run"):
        run_batch(bench.shout(), bench.input, bench.output, Meddler())
    assert not bench.output.exists()


def test_output_streams_to_standard_output(bench, capsysbinary):
    run_batch(bench.shout(), bench.input, Path("-"), Reporter())
    assert capsysbinary.readouterr().out == bench.unbroken


def start_cluster(bench, workers, nanny="--no-nanny"):
    address_file = bench.input.with_name("scheduler.json")
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    shared += ["--scheduler-file", address_file]
    scheduler = bench.spawn("-m", "dask", "scheduler", "--port", 0, *shared)
    for _ in range(workers):
        bench.spawn("-m", "dask", "worker", "--nthreads", 1, nanny, *shared)
    wait_until(lambda: address_file.exists() and address_file.read_text().endswith("}"))
    return scheduler, json.loads(address_file.read_text())["address"]


def test_a_cluster_writes_the_same_bytes_though_a_worker_is_killed_and_a_dead_scheduler_is_reported(bench):
    from distributed import Client

    scheduler, address = start_cluster(bench, workers=2)
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    with ThreadPoolExecutor(1) as pool:
        try:
            bench.gate.touch()
            running = pool.submit(bench.run, scheduler=address)
            worker = bench.process_at_gate()
            assert worker.pid in [process.pid for process in bench.processes[1:]]
            worker.kill()
            bench.gate.unlink()
            running.result(timeout=120)
            assert bench.output.read_bytes() == bench.unbroken

            for path in (bench.journal, bench.output, bench.gate.with_suffix(".pid")):
                path.unlink()
            bench.gate.touch()
            running = pool.submit(bench.run, scheduler=address)
            bench.process_at_gate()
        finally:
            scheduler.kill()
        with pytest.raises(BatchError, match=r"stopped answering.*--resume"):
            running.result(timeout=120)
    bench.assert_resumes()


def test_a_cluster_keeps_the_time_limit_and_its_worker_still_stops_when_asked(bench):
    _, address = start_cluster(bench, workers=1, nanny="--nanny")
    bench.gate.touch()
    bench.run(scheduler=address, time_limit=1)
    assert_only_the_gated_record_ran_out_of_time(bench)
    family = bench.processes[1].children(recursive=True)
    bench.processes[1].terminate()
    wait_until(lambda: all(map(is_gone, family)))


def test_without_dask_the_message_names_the_library_to_install(bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r'pip install "distributed>=[\d.]+"$'):
        bench.run(scheduler="tcp://127.0.0.1:1")


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "tls://127.0.0.1:{}", "smoke://127.0.0.1:{}"])
def test_an_address_without_a_scheduler_is_a_clear_error(bench, monkeypatch, address):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            bench.run(scheduler=address.format(unused.getsockname()[1]))
    assert not bench.partial.exists()
