"""label-studio-sdk checks the config, the tasks and the results, and writes the flat formats."""

import json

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
    (tmp_path / "out").mkdir()
    Converter(interface.config, str(tmp_path)).convert(str(full), str(tmp_path / "out"), format, is_dir=False)
    [converted] = (tmp_path / "out").iterdir()
    assert collect("import", study.path, converted).exit_code == 0
    expected = [
        ("p1-intersection", "label-studio-7", shared),
        ("p1-intersection", "label-studio-8", 'The pier was "shut".'),
        ("p1-union", "label-studio-7", everything),
    ]
    assert answers(study) == expected
    assert "Responses added: 0" in collect("import", study.path, converted, full).stdout
    assert answers(study) == expected


def test_an_edited_annotation_replaces_its_earlier_text(study, exported, collect, tmp_path):
    interface, tasks = exported
    for text in ("A draft.", "The final text."):
        edited = annotation(interface, 1, 7, text) | {"completed_by": {"id": 7, "email": "w7@example.org"}}
        collect("import", study.path, save(tmp_path / "full.json", tasks, {1: [edited]}))
    assert answers(study) == [("p1-intersection", "w7@example.org", "The final text.")]


def test_unreviewed_pairs_are_not_exported(make_study, collect, tmp_path):
    with pytest.raises(InputError, match="no pair is accepted"):
        collect(
            "export", make_study(accept_all=False).path, "--format", "label-studio", "-o", tmp_path / "t.json"
        )
