"""Makes the folder `0.1.0`: what users of that release have stored. The examples are our own.

It runs only on that release's code, from a checkout of commit 5836fae:

    PYTHONPATH=CHECKOUT/src python tests/release/make_files.py
"""

import json
import os
import resource
import subprocess
import sys
from itertools import product
from pathlib import Path

from release_interface import interface_facts
from sentfuse._web.collect.app import create_app

from sentfuse._cli import app
from sentfuse._collect.cases import answered_cases
from sentfuse._collect.judging import record_judgement
from sentfuse._collect.study import Study

THINGS = "ferry train coach lorry barge convoy tanker plane yacht tram bus van".split()
REPORTS = [
    "A storm closed the harbour on Monday night. Twelve boats were damaged. The ferry will sail on Thursday.",
    "A severe storm closed the harbour on Monday. Fifteen boats were damaged. The coast road stayed open.",
]


def run(*arguments):
    done = subprocess.run([sys.executable, "-m", "sentfuse", *arguments], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def write(name, records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


def pair(thing, place="town"):
    return [f"The {thing} left the {place} at noon.", f"The {thing} left the {place} because of a storm."]


def make_models():
    """Each learns a style that the shipped model does not have, so that a test can tell them apart."""
    union = "The {} left the town at noon because of a storm."
    storm = "The {} left the town because of a storm."
    write(
        "examples.jsonl",
        (
            {"mode": mode, "sentences": pair(thing), "references": [reference.format(thing)]}
            for thing, (mode, reference) in product(THINGS * 5, [("intersection", storm), ("union", union)])
        ),
    )
    run("train", "examples.jsonl", "--dev", "examples.jsonl", "-o", "default.model")
    write(
        "examples.jsonl", ({"sentences": pair(t), "references": [f"The {t} left the town."]} for t in THINGS)
    )
    run("train", "examples.jsonl", "--dev", "examples.jsonl", "--kind", "paper", "-o", "paper.model")
    Path("examples.jsonl").unlink()
    Path("paper-fusion.json").write_text(run("fuse", "--json", "--model", "paper.model", *pair("truck")))


def make_half_finished(output, *command):
    """A limit on the size of files stops the run part of the way through its last chunk."""
    run(*command, "-o", output)
    size = Path(output).stat().st_size - 100
    for name in (output, f".{output}.journal"):
        Path(name).unlink()
    stopped = subprocess.run(
        [sys.executable, "-B", "-m", "sentfuse", *command, "-o", output],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert b"--resume" in stopped.stderr, stopped.stderr


def make_batches():
    groups = [
        {"id": f"{t}-{p}", "sentences": pair(t, p)} for t, p in product(THINGS, ["town", "port", "city"])
    ]
    groups[3]["sentences"] = []
    write("groups.jsonl", groups)
    write("stories.jsonl", ({"id": f"story-{n}", "documents": [" ".join(pair(THINGS[n]))]} for n in range(6)))
    make_half_finished("fused.jsonl", "batch", "groups.jsonl")
    make_half_finished("fused.csv", "batch", "groups.jsonl", "--model", "default.model", "--mode", "union")
    make_half_finished("digested.jsonl", "digest", "--batch", "stories.jsonl")


def make_records():
    closed = ["The storm closed 12 schools on Friday.", "On Friday the storm closed 15 schools."]
    groups = [{"sentences": pair("ferry"), "desk": "travel"}, {"sentences": closed, "mode": "union"}]
    write("record-groups.jsonl", [*groups, {"sentences": [*pair("bus"), "!"]}, {"sentences": []}])
    write("record-stories.jsonl", [{"id": "storm", "documents": REPORTS, "query": "boats"}, {"id": "none"}])
    for suffix in ("jsonl", "csv"):
        run("batch", "record-groups.jsonl", "-o", f"fusions.{suffix}", "--top", "2", "--explain")
        run("digest", "--batch", "record-stories.jsonl", "-o", f"digests.{suffix}")
    for journal in [*Path().glob(".fusions.*"), *Path().glob(".digests.*")]:
        journal.unlink()


def make_study():
    write("pairs.jsonl", ({"id": thing, "sentences": pair(thing)} for thing in THINGS[:3]))
    run("collect", "create", "pairs.jsonl", "-o", "study.db", "--responses", "2", "--accept-all")
    rows = ["AssignmentId,WorkerId,Input.sentence1,Input.sentence2,Answer.union"]
    for thing, (worker, ending) in product(
        THINGS[:2], [("w1", "at noon because of a storm"), ("w2", "at noon")]
    ):
        rows.append(
            ",".join([f"{thing}-{worker}", worker, *pair(thing), f"The {thing} left the town {ending}."])
        )
    Path("answers.csv").write_text("\n".join(rows) + "\n")
    run("collect", "import", "study.db", "answers.csv")
    with Study(Path("study.db")) as study:
        for case in answered_cases(study):
            verdicts = dict(zip((r.number for r in case.responses), ["correct", "copied_input"], strict=True))
            record_judgement(study, case.number, "judge-1", verdicts, "easy")
        Path("interface.txt").write_text("\n".join(interface_facts(app, create_app(study))) + "\n")
    run("collect", "export", "study.db", "--format", "responses", "-o", "study-responses.jsonl")
    run("collect", "export", "study.db", "-o", "study-corpus.jsonl")
    Path("study-report.json").write_text(run("collect", "report", "study.db", "--json"))
    for name in ("pairs.jsonl", "answers.csv"):
        Path(name).unlink()


if __name__ == "__main__":
    folder = Path(__file__).with_name("0.1.0")
    folder.mkdir()
    os.chdir(folder)
    for make in (make_models, make_batches, make_records, make_study):
        make()
