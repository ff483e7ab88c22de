"""Writes the JavaScript's types from /openapi.json: `python -m web.generation`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from msgspec.json import schema_components

from web.app import service
from web.declarations import CAMPAIGN, REFERENCE
from web.hosting import Hosting
from web.page_data import PageData

Schema = dict[str, Any]

TARGET = Path(__file__).parent / "static/js/api.d.ts"
_HEADER = "// Generated from /openapi.json by `make generated`. Change the Python, and not this file."
_NOTHING = "Record<string, never>"
_JSON = "application/json"
_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def _name(reference: str) -> str:
    return re.sub(r"\W", "_", reference.rpartition("/")[2])


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return _name(schema["$ref"])
    if "anyOf" in schema:
        return " | ".join(dict.fromkeys(map(_type, schema["anyOf"])))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    match schema.get("type"):
        case "array":
            return f"Array<{_type(schema.get('items', {}))}>"
        case "object":
            values = schema.get("additionalProperties", {})
            return _NOTHING if values is False else f"Record<string, {_type(values)}>"
        case None:
            return "unknown"
        case scalar:
            return _SCALARS[scalar]


def _members(schema: Schema, is_sent: bool) -> Iterator[str]:
    for name, member in schema["properties"].items():
        # A request may leave out a field that has a default, but an answer always has it.
        is_there = name in schema.get("required", ()) or ("default" in member and not is_sent)
        yield f"{name if name.isidentifier() else json.dumps(name)}{'' if is_there else '?'}: {_type(member)};"


def _interface(name: str, members: Iterator[str]) -> str:
    return "".join([f"  interface {name} {{\n", *(f"    {member}\n" for member in members), "  }\n"])


def _content(part: Schema) -> Schema:
    return dict(part.get("content", {}).get(_JSON, {}).get("schema", {}))


def _operations(document: Schema, method: str) -> Iterator[tuple[str, Schema]]:
    """Each by its path, which is the campaign's own unless it starts with a slash."""
    for path, operations in sorted(document["paths"].items()):
        if method in operations and _content(operations[method]["responses"]["200"]):
            yield path.removeprefix(f"{CAMPAIGN}/"), operations[method]


def _route(key: str, given: str, operation: Schema) -> str:
    return f"{json.dumps(key)}: {{ given: {given}; answer: {_type(_content(operation['responses']['200']))} }};"


def _reads(document: Schema) -> Iterator[str]:
    for path, operation in _operations(document, "get"):
        # A query is text, so a number may be given as a form's field holds it.
        given = [
            f"{each['name']}{'' if each.get('required') else '?'}: Parameter"
            for each in operation.get("parameters", ())
            if each["in"] in ("path", "query") and each["name"] != "campaign"
        ]
        yield _route(path, f"{{ {'; '.join(given)} }}" if given else _NOTHING, operation)


def _writes(document: Schema) -> Iterator[str]:
    """A campaign's write goes by its command's name, as in "character add"."""
    for path, operation in _operations(document, "post"):
        body = _content(operation.get("requestBody", {}))
        yield _route(path if path.startswith("/") else path.replace("/", " "), _type(body), operation)


def declarations() -> str:
    # Describing the routes calls none of them, so nothing needs to be hosted.
    document = service(cast(Hosting, None)).openapi()
    schemas = document["components"]["schemas"] | schema_components([PageData], ref_template=REFERENCE)[1]
    bodies = (_content(operation.get("requestBody", {})) for _, operation in _operations(document, "post"))
    sent = set(map(_type, bodies))
    parts = [
        "  type Parameter = string | number | boolean | null;\n",
        _interface("Reads", _reads(document)),
        _interface("Writes", _writes(document)),
    ]
    for name, schema in sorted(schemas.items()):
        if schema.get("properties"):
            parts.append(_interface(_name(name), _members(schema, name in sent)))
        else:
            parts.append(f"  type {_name(name)} = {_type(schema)};\n")
    return "".join([f"{_HEADER}\n\ndeclare namespace Api {{\n", "\n".join(parts), "}\n"])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
