"""A command's declaration as the fields of a form, so that no page lists the terms again."""

from functools import cache
from inspect import getdoc
from typing import Literal

from msgspec import Struct, inspect

from domain.catalogue import COMMANDS
from domain.checks.options import NOT_TAKEN
from web import wording

FieldKind = Literal["text", "long", "number", "flag", "choice", "one", "commas", "faces", "people"]

_LISTS: dict[str, FieldKind] = {"M": "commas", "FACES": "faces", "WHO": "people", "NAME": "people", "": "commas"}
"""How an option that repeats is typed into one box, by its placeholder. Any other takes one value."""
_NEVER_ASKED = ("word", "yes")
"""A page fills these in by itself."""


class Field(Struct, frozen=True):
    name: str
    label: str
    help: str
    kind: FieldKind
    """How static/js/core/terms.js reads what is typed into it."""
    required: bool
    choices: tuple[int | str | None, ...]
    not_for: tuple[str, ...]
    """The kinds of roll that don't take this term."""
    signs: bool = False
    """Its faces may be - or +, which a phone's number pad lacks."""


def _field(command: str, declared: inspect.Field) -> Field:
    name, meant = declared.encode_name, declared.type
    shape, schema = (meant.type, meant.extra_json_schema or {}) if isinstance(meant, inspect.Metadata) else (meant, {})
    shapes = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
    first, *others = (each for each in shapes if not isinstance(each, inspect.NoneType))
    kinds: dict[type, FieldKind] = {
        inspect.BoolType: "flag",
        inspect.LiteralType: "choice",
        inspect.IntType: "text" if others else "number",
        inspect.VarTupleType: _LISTS.get(schema.get("title", ""), "one"),
    }
    return Field(
        name,
        wording.label(name),
        wording.explanation(command, name, schema.get("description", "")),
        kinds.get(type(first), "long" if name == "summary" else "text"),
        declared.required,
        first.values if isinstance(first, inspect.LiteralType) else (),
        tuple(kind for kind, terms in NOT_TAKEN.items() if declared.name in terms),
    )


@cache
def fields(declared: str | type[Struct]) -> dict[str, Field]:
    """Of a declaration, or of a command by its name."""
    shape = inspect.type_info(COMMANDS[declared] if isinstance(declared, str) else declared)
    assert isinstance(shape, inspect.StructType)
    command = declared if isinstance(declared, str) else ""
    return {each.encode_name: _field(command, each) for each in shape.fields if each.encode_name not in _NEVER_ASKED}


def purpose(command: str) -> str:
    return wording.purpose(command, getdoc(COMMANDS[command]) or "")
