"""label-studio-sdk checks the config, the tasks and the results, and writes the flat formats."""

import json
from itertools import count

import pytest
from label_studio_sdk.converter import Converter
from label_studio_sdk.label_interface import LabelInterface
from label_studio_sdk.label_interface.objects import AnnotationValue

from sentfuse._collect.cases import load_cases
from sentfuse._results.errors import InputError


@pytest.fixture
def study(make_study):
    return make_study(2)


@pytest.fixture
def exported(study, collect, tmp_path):
    collect("export", study.path, "--format", "label-studio", "-o", tmp_path / "tasks.json")
    interface = LabelInterface((tmp_path / "tasks.xml").read_text())
    return interface, json.loads((tmp_path / "tasks.json").read_text())


def annotation(interface, number, user, *lines):
    region = interface.get_control("fusion").label(text=list(lines))
    value = AnnotationValue(result=[region], completed_by=user).model_dump()
    assert interface.validate_annotation(value)
    return value | {"id": number, "was_cancelled": False}


def save(path, tasks, annotations):
    filled = [task | {"id": n, "annotations": annotations.get(n, [])} for n, task in enumerate(tasks, 1)]
    path.write_text(json.dumps(filled))
    return path


def convert(interface, full, format):
    (folder := full.with_suffix("")).mkdir()
    Converter(interface.config, str(full.parent)).convert(str(full), str(folder), format, is_dir=False)
    [converted] = folder.iterdir()
    return converted


def answers(study):
    return [(case.id, item.worker, item.text) for case in load_cases(study) for item in case.responses]


def test_the_sdk_accepts_the_config_and_every_task(exported):
    interface, tasks = exported
    interface.validate()
    assert [task["data"]["mode"] for task in tasks] == ["intersection", "union"] * 2
    assert all(interface.validate_task(task) for task in tasks)
    del tasks[0]["data"]["sentence2"]
    assert not interface.validate_task(tasks[0])


@pytest.mark.parametrize("format", ["JSON", "JSON_MIN", "CSV", "TSV"])
def test_results_come_back_once_in_each_format(study, exported, collect, tmp_path, examples, format):
    interface, tasks = exported
    shared, everything = examples[0]["intersection"], examples[0]["union"]
    skipped = {"id": 4, "completed_by": 9, "was_cancelled": True, "result": []}
    annotations = {
        1: [annotation(interface, 1, 7, shared), annotation(interface, 2, 8, "The pier", 'was "shut".')],
        2: [annotation(interface, 3, 7, everything), skipped],
    }
    full = save(tmp_path / "full.json", tasks, annotations)
    converted = convert(interface, full, format)
    assert collect("import", study.path, converted).exit_code == 0
    expected = [
        ("p1-intersection", "label-studio-7", shared),
        ("p1-intersection", "label-studio-8", 'The pier was "shut".'),
        ("p1-union", "label-studio-7", everything),
    ]
    assert answers(study) == expected
    assert "Responses added: 0" in collect("import", study.path, converted, full).stdout
    assert answers(study) == expected


@pytest.fixture
def version(exported, tmp_path):
    """`version(text, day, format)` is a file with one annotation as it stood on that day."""
    interface, tasks = exported
    numbers = count()

    def write(text, day, format):
        edited = annotation(interface, 1, 7, text) | {"updated_at": day and f"2024-05-0{day}T10:00:00.5Z"}
        # The full export gives a person's number, and the flat ones their address.
        if format != "JSON":
            edited["completed_by"] = {"id": 7, "email": "w7@example.org"}
        return convert(interface, save(tmp_path / f"{next(numbers)}.json", tasks, {1: [edited]}), format)

    return write


@pytest.mark.parametrize("days", [(1, 2), (None, None)])
@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("JSON", "JSON", "label-studio-7"),
        ("JSON", "CSV", "label-studio-7"),
        ("JSON", "JSON_MIN", "label-studio-7"),
        ("TSV", "JSON", "w7@example.org"),
    ],
)
def test_a_rewritten_answer_replaces_its_earlier_text_in_any_two_formats(
    study, version, collect, first, second, name, days
):
    draft, final = version("A draft.", days[0], first), version("The final text.", days[1], second)
    for file in (draft, final, draft, final):
        collect("import", study.path, file)
    assert answers(study) == [("p1-intersection", name, "The final text.")]


def test_the_latest_version_stands_in_whatever_order_the_files_come(study, version, collect):
    result = collect("import", study.path, version("Second.", 2, "CSV"), version("First.", 1, "JSON"))
    assert "the study has a later version: 1" in result.stdout
    assert [text for *_, text in answers(study)] == ["Second."]
    collect("import", study.path, version("Third.", 3, "JSON"), version("Second.", 4, "CSV"))
    assert [text for *_, text in answers(study)] == ["Second."]


def test_an_answer_first_read_without_its_writer_is_not_added_again(study, exported, collect, tmp_path):
    interface, tasks = exported
    for user in (None, 7):
        written = annotation(interface, 1, 7, "The same.") | {"completed_by": user}
        result = collect("import", study.path, save(tmp_path / "full.json", tasks, {1: [written]}))
    assert "Responses added: 0" in result.stdout
    assert [text for *_, text in answers(study)] == ["The same."]


def test_two_people_whose_work_has_the_same_id_both_keep_their_answers(study, exported, collect, tmp_path):
    interface, tasks = exported
    for user in (7, 8):
        written = annotation(interface, 1, user, f"By {user}.")
        collect("import", study.path, save(tmp_path / "full.json", tasks, {1: [written]}))
    assert [text for *_, text in answers(study)] == ["By 7.", "By 8."]


def test_unreviewed_pairs_are_not_exported(make_study, collect, tmp_path):
    with pytest.raises(InputError, match="no pair is accepted"):
        collect(
            "export", make_study(accept_all=False).path, "--format", "label-studio", "-o", tmp_path / "t.json"
        )
