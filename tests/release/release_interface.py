"""The public interface as a list of facts. A later release may add facts, and may not take any away."""

import dataclasses
import enum
import inspect
import json
import typing

import typer.main

import sentfuse
from sentfuse._web.app import create_app
from sentfuse._web.openapi import describe

PROSE = {"description", "summary", "title", "example", "examples"}
UNORDERED = {"anyOf", "enum", "required"}


def interface_facts(app, study_site):
    """A fact that starts with "needs" is something that a caller must give, so none may be added."""
    return sorted(
        {*python_facts(), *command_facts("sentfuse", typer.main.get_command(app)), *http_facts(study_site)}
    )


def python_facts():
    for name in sentfuse.__all__:
        value = getattr(sentfuse, name)
        yield f"name {name}"
        if inspect.isclass(value):
            yield from class_facts(name, value)
        elif callable(value):
            yield from signature_facts(name, value)


def class_facts(name, cls):
    yield from (f"base {name} {base.__name__}" for base in cls.__mro__[1:] if base is not object)
    if issubclass(cls, Exception):
        return
    yield from signature_facts(name, cls)
    if dataclasses.is_dataclass(cls):
        yield from (f"attribute {name}.{field.name}" for field in dataclasses.fields(cls))
    for member, value in inspect.getmembers(cls):
        if not member.startswith("_") or member == "_repr_html_":
            yield f"attribute {name}.{member}"
            if inspect.isfunction(value):
                yield from signature_facts(f"{name}.{member}", value)


def signature_facts(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        yield f"argument {name} {parameter.name}"
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"position {name} {parameter.name} {position}"
        if parameter.default is parameter.empty:
            yield f"needs {name} {parameter.name}"
        else:
            yield f"default {name} {parameter.name} {parameter.default!r}"


def command_facts(name, command):
    yield f"command {name}"
    for parameter in command.params:
        is_option = parameter.param_type_name == "option"
        for flag in [*parameter.opts, *parameter.secondary_opts] if is_option else ["ARGUMENT"]:
            yield f"flag {name} {flag}"
            if parameter.required:
                yield f"needs {name} {flag}"
            elif is_option and parameter.default not in (None, ()):
                yield f"default {name} {flag} {parameter.default}"
            if parameter.multiple or parameter.nargs == -1:
                yield f"repeats {name} {flag}"
            yield from (f"choice {name} {flag} {choice}" for choice in choices(command, parameter))
    for verb, inner in getattr(command, "commands", {}).items():
        yield from command_facts(f"{name} {verb}", inner)


def choices(command, parameter):
    hint = typing.get_type_hints(inspect.unwrap(command.callback)).get(parameter.name)
    kinds = [kind for kind in (hint, *typing.get_args(hint)) if isinstance(kind, enum.EnumType)]
    return [choice.value for kind in kinds for choice in kind]


def http_facts(study_site):
    description = describe(create_app(None))
    yield from leaves("route", description["paths"])
    for name, schema in description["components"]["schemas"].items():
        yield from leaves(f"schema {name}", schema)
        if name.endswith("Request"):
            yield from (f"needs {name} {field}" for field in schema.get("required", ()))
    for path, methods in study_site.openapi()["paths"].items():
        yield from (f"study-route {method} {path}" for method in methods)


def leaves(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in PROSE or path.endswith("properties"):
                for each in inner if key in UNORDERED and isinstance(inner, list) else [inner]:
                    yield from leaves(f"{path} {key}", each)
    else:
        yield f"{path} {json.dumps(value)}"


def lost_fields(then, now):
    """A model may leave a list empty or a value null, which says nothing about what they could hold."""
    old, new = field_types(then), field_types(now)
    missing = [path for path in old.keys() - new.keys() if path[-1] != "[]" and new.get(path[:-1])]
    changed = [path for path in old.keys() & new.keys() if old[path] and new[path] - old[path]]
    return sorted(missing + changed)


def field_types(value, path=(), found=None):
    """The types that each field has, at any depth."""
    found = {} if found is None else found
    found.setdefault(path, set()).update([] if value is None else [type(value)])
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else (("[]", item) for item in value):
            field_types(inner, (*path, key), found)
    return found
