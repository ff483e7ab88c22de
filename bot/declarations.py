"""From a command that the domain declares to a slash command's options, and back."""

from collections.abc import Mapping
from inspect import cleandoc
from typing import Any, Literal, NamedTuple, get_args, get_origin

from discord import app_commands
from msgspec import ValidationError, convert
from msgspec.structs import fields

from domain.commands import Command
from domain.decisions import COMMANDS
from domain.refusals import bad_input

_TERMS = "dc task how mod advantage disadvantage secret hide_dc npc"
_ATTEMPT = "helper each approach technical trained_only binary"
OPTIONS = {
    "call": f"who what {_TERMS} kind {_ATTEMPT}",
    "check": f"who what {_TERMS} heroic dice passive {_ATTEMPT}",
    "save": f"who what {_TERMS} heroic dice",
    "attack": f"who what {_TERMS} heroic dice",
    "change": "why task all secret",
    "undo": "event why yes",
    "scene": "name",
    "note": "text check secret",
    "session start": "title absent",
    "session end": "",
}
"""The GM's commands, with those of their options that a table often needs. Discord takes at most 25."""

_LONGEST_DESCRIPTION = 100
_LISTS = ("helper", "absent", "mod")
"""Options that take several values, with commas between them."""
Text = app_commands.Range[str, 1, 1_000]
Number = app_commands.Range[int, 0, 10**15]


class Option(NamedTuple):
    name: str
    kind: Any
    description: str
    required: bool = False


def _fitted(text: str) -> str:
    """A description, cut to its first sentence if the whole is too long for Discord."""
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_DESCRIPTION else text.partition(". ")[0][:_LONGEST_DESCRIPTION]


def description(name: str) -> str:
    return _fitted(cleandoc(COMMANDS[name].__doc__ or ""))


def options(name: str, wanted: str) -> list[Option]:
    declared, found = {field.name: field for field in fields(COMMANDS[name])}, []
    for field in (declared[each] for each in wanted.split()):
        kind, meta = get_args(field.type)
        if kind == int | None:
            kind = Number
        elif kind is not bool and get_origin(kind) is not Literal:
            kind = Text
        found.append(Option(field.name, kind, _fitted(meta.description), field.required))
    return found


def command_from(name: str, given: Mapping[str, object]) -> Command:
    """Make a command from its options, which may have their own types or all be text."""
    declared, values = COMMANDS[name], {}
    for field in fields(declared):
        if (value := given.get(field.name)) not in (None, ""):
            if get_origin(get_args(field.type)[0]) is tuple:
                value = [each.strip() for each in str(value).split(",")] if field.name in _LISTS else [value]
            values[field.encode_name] = value
    try:
        return convert(values, declared, strict=False)
    except ValidationError as error:
        raise bad_input("bad_options", f"that can't be read: {error}.", "check what you typed") from None
