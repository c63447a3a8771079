"""The OpenAPI description, and the reference page that is drawn from it."""

import json
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from sentfuse._web import schemas
from sentfuse._web.bodies import MAX_FILES, MAX_REQUEST_BYTES, form_fields

_REFERENCE = "#/components/schemas/{model}"
_REQUESTS: tuple[type[BaseModel], ...] = (schemas.FuseRequest, schemas.DigestRequest, schemas.CheckRequest)

ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Error, "description": description}
    for status, description in {
        400: "The body cannot be read.",
        413: f"The request is past {MAX_REQUEST_BYTES:,} bytes, or past another limit that the error names.",
        422: "A field is missing, unknown or wrong, or no result can obey the options.",
        503: "The server is busy. Try again after the seconds in Retry-After.",
    }.items()
}


def _form(settings: type[BaseModel]) -> dict[str, Any]:
    described = settings.model_json_schema()
    return {
        "schema": {
            "type": "object",
            "required": ["documents", *described.get("required", [])],
            "additionalProperties": False,
            "properties": {
                "documents": {
                    "type": "array",
                    "items": {"type": "string", "format": "binary"},
                    "maxItems": MAX_FILES,
                    "description": "A part for each file or text. A file's name gives its format and id.",
                },
                **{name: described["properties"][name] for name in form_fields(settings)},
            },
        }
    }


# The routes read their own bodies, so FastAPI cannot see these.
FUSE_BODY = {
    "application/json": {
        "schema": {"$ref": _REFERENCE.format(model="FuseRequest")},
        "example": {
            "sentences": ["The ferry left Oban at noon.", "The ferry left Oban with 200 passengers."],
            "mode": "union",
        },
    }
}
DIGEST_BODY = {
    "application/json": {
        "schema": {"$ref": _REFERENCE.format(model="DigestRequest")},
        "example": {
            "documents": [
                "The ferry left Oban at noon. It was an hour late.",
                {"id": "radio", "text": "The ferry left Oban with 200 passengers."},
            ],
            "words": 50,
        },
    },
    "multipart/form-data": _form(schemas.DigestSettings),
}
CHECK_BODY = {
    "application/json": {
        "schema": {"$ref": _REFERENCE.format(model="CheckRequest")},
        "example": {
            "text": "The ferry left Oban with 240 passengers.",
            "documents": ["The ferry left Oban at noon. It carried 200 passengers."],
        },
    },
    "multipart/form-data": _form(schemas.CheckSettings),
}


def request_body(content: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": content}}


def describe(app: FastAPI) -> dict[str, Any]:
    description = app.openapi()
    _, requests = models_json_schema([(model, "validation") for model in _REQUESTS], ref_template=_REFERENCE)
    components = {"schemas": requests["$defs"] | description["components"]["schemas"]}
    return description | {"components": components}


def type_name(schema: dict[str, Any]) -> str:
    """A schema in a few words: "list of (string or Document)"."""
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if choices := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " or ".join(map(json.dumps, choices))
    if "anyOf" in schema:
        return " or ".join(map(type_name, schema["anyOf"]))
    if schema.get("type") == "array":
        item = type_name(schema["items"])
        return f"list of ({item})" if " " in item else f"list of {item}"
    return "file" if schema.get("format") == "binary" else str(schema.get("type", "any"))
