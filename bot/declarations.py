"""From a command that the domain declares to a slash command's options, and back."""

from collections.abc import Mapping
from inspect import cleandoc
from typing import Any, Literal, NamedTuple, get_args, get_origin

from discord import app_commands
from msgspec import ValidationError, convert
from msgspec.structs import fields

from domain.catalogue import COMMANDS, DECLARATIONS, is_for_seats
from domain.commands import Command
from domain.refusals import bad_input

_OWN = "who advantage disadvantage mod with without"
_GMS = "dc secret hide_dc npc"
_ATTEMPT = "helper each approach technical trained_only binary"
OPTIONS = {
    "call": f"who what dc task how kind target mod with advantage disadvantage without secret hide_dc npc {_ATTEMPT}",
    "check": f"what {_OWN} heroic task how {_GMS} dice passive {_ATTEMPT}",
    "save": f"what {_OWN} heroic task how {_GMS} dice",
    "attack": f"what target {_OWN} heroic task how {_GMS} dice",
    "damage": "what target who mod without attack secret npc dice",
    "initiative": f"{_OWN} heroic secret npc dice",
    "adjust": "roll advantage disadvantage mod with without",
    "effect add": "name who on mod with advantage disadvantage floor boost reroll once temporary",
    "effect end": "name who",
    "try": "task how who",
    "appeal": "roll why advantage disadvantage mod",
    "uphold": "roll why event",
    "reject": "roll why event",
    "fight next": "round",
    "fight down": "who",
    "fight up": "who",
    "fight end": "",
    "points grant": "who amount why",
    "points remove": "who amount why",
    "change": "why task all secret",
    "amend": "roll dc task hide_dc mod with advantage disadvantage target why",
    "undo": "event why yes",
    "scene": "name",
    "note": "text check secret session",
    "star": "roll event off",
    "session start": "title absent",
    "session end": "summary",
    "session summary": "text session",
}
"""The commands, with those of their options that a table often needs. Discord takes at most 25."""
GROUPS = {
    "effect": "Add or end an effect, such as Bless.",
    "fight": "See a fight's order, or as the GM run it.",
    "points": "GM: give or take away points.",
    "session": "GM: start, end or sum up a session.",
}
_ALIASES = {"who": ("members", "name"), "roll": ("id",), "with": ("with_",)}
"""Options that have one name in every slash command, with the names that their field may have."""

_LONGEST_DESCRIPTION = 100
_LISTS = ("helper", "absent", "mod", "without", "on")
"""Options that take several values, with commas between them."""
Text = app_commands.Range[str, 1, 1_000]
Number = app_commands.Range[int, 0, 10**15]


class Option(NamedTuple):
    name: str
    kind: Any
    description: str
    required: bool = False


WHO = Option("who", Text, "The character, if you have more than one. A GM may name several, with commas.")


def _fitted(text: str) -> str:
    """A description, cut to its first sentence if the whole is too long for Discord."""
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_DESCRIPTION else f"{text.partition('. ')[0]}."[:_LONGEST_DESCRIPTION]


def _field_of(command: str, option: str) -> str:
    declared = COMMANDS[command].__struct_fields__
    return next((each for each in (option, *_ALIASES.get(option, ())) if each in declared), option)


def is_the_gms(name: str) -> bool:
    """A seat has no use for /call, since each of its rolls is called for it."""
    return name == "call" or not is_for_seats(name)


def is_for_ones_own(name: str) -> bool:
    """Whether `who` may be left out, and then is the member's own character."""
    return not is_the_gms(name) and "who" in OPTIONS.get(name, "").split()


def description(name: str) -> str:
    mark = "GM: " if is_the_gms(name) else ""
    return _fitted(mark + cleandoc(COMMANDS[name].__doc__ or ""))


def options(name: str, wanted: str) -> list[Option]:
    declared, found = {field.name: field for field in fields(COMMANDS[name])}, []
    # A seat in Discord never types real dice.
    for_seats = declared if is_the_gms(name) else DECLARATIONS[name].seat - {"dice"}
    for option in wanted.split():
        field = declared[_field_of(name, option)]
        kind, meta = get_args(field.type)
        if kind in (int, int | None):
            kind = Number
        elif kind is not bool and get_origin(kind) is not Literal:
            kind = Text
        about = meta.description if field.name in for_seats else f"GM: {meta.description}"
        if option == "who" and is_for_ones_own(name):
            found.append(WHO)
        else:
            found.append(Option(option, kind, _fitted(about), field.required))
    return found


def command_from(name: str, given: Mapping[str, object]) -> Command:
    """Make a command from its options, which may have their own types or all be text."""
    declared, values = COMMANDS[name], {}
    given = {_field_of(name, option): value for option, value in given.items()}
    for field in fields(declared):
        if (value := given.get(field.name)) not in (None, ""):
            if get_origin(get_args(field.type)[0]) is tuple:
                value = [each.strip() for each in str(value).split(",")] if field.name in _LISTS else [value]
            values[field.encode_name] = value
    try:
        return convert(values, declared, strict=False)
    except ValidationError as error:
        raise bad_input("bad_options", f"that can't be read: {error}.", "check what you typed") from None
