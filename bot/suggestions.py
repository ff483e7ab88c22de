"""Names that complete as one types, from the view of whoever is typing."""

from application.chat.members import Member
from application.chat.names import names_of
from bot.declarations import OPTIONS, is_the_gms
from domain.text import name_key

_KINDS = {
    "who": "characters",
    "characters": "characters",
    "helper": "characters",
    "absent": "characters",
    "target": "targets",
    "without": "effects",
    "task": "tasks",
    "dc": "dcs",
}
"""The kind of name that an option takes."""
_EFFECTS = {"effect add": "common effects", "effect end": "effects"}
_IN_A_FIGHT = {"fight down": "standing", "fight up": "down"}
_LISTS = ("who", "characters", "helper", "absent", "target", "without")
_FOR_THE_PARTY = ("call", "check", "save", "initiative", "effect add", "effect end", "fight start")
_MOST = 25
_LONGEST = 100


def is_completed(command: str, option: str) -> bool:
    return option in (*_KINDS, "what") or (option == "name" and command in _EFFECTS)


def _names(member: Member, command: str, option: str, who: str | None, kind: str | None) -> list[str]:
    if option == "what":
        return names_of(member, (kind or "check") if command == "call" else command, who)
    if option == "name":
        return names_of(member, _EFFECTS[command], who)
    if command in _IN_A_FIGHT:
        return names_of(member, _IN_A_FIGHT[command], who)
    is_a_seats = command in ("r", "sheet") or (command in OPTIONS and not is_the_gms(command))
    if option == "who" and is_a_seats and not member.gm:
        return names_of(member, "own", who)
    names = names_of(member, _KINDS[option], who)
    return [*names, "party"] if option == "who" and command in _FOR_THE_PARTY else names


def suggestions(member: Member, command: str, option: str, typed: str, who: str | None, kind: str | None) -> list[str]:
    """`who` and `kind` are those options as typed so far. In a list, the last name is completed."""
    done, comma, last = typed.rpartition(",") if option in _LISTS else ("", "", typed)
    key, taken = name_key(last), set(map(name_key, done.split(",")))
    names = [name for name in _names(member, command, option, who, kind) if key in name_key(name)]
    names.sort(key=lambda name: not name_key(name).startswith(key))
    whole = dict.fromkeys(f"{done}{comma}{name}" for name in names if name_key(name) not in taken)
    return [each for each in whole if len(each) <= _LONGEST][:_MOST]
