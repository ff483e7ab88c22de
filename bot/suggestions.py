"""Names that complete as one types, from the view of whoever is typing."""

from application.access.links import described
from application.chat.members import Member
from application.queries.vocabulary import read_vocabulary
from domain.text import name_key

_PEOPLE = ("who", "characters", "helper", "absent")
COMPLETED = (*_PEOPLE, "what", "task", "dc")
_MOST = 25
_LONGEST = 100


def own_characters(member: Member) -> list[str]:
    return described(member.scope, [member.seat])[0].characters if member.seat else []


def _names(member: Member, command: str, option: str, kind: object) -> list[str]:
    if option == "who" and command in ("r", "try") and not member.gm:
        return own_characters(member)
    words = read_vocabulary(member.scope)
    if option == "who" and command in ("call", "check", "save"):
        return [*words.characters, "party"]
    if option in _PEOPLE:
        return words.characters
    if option == "what":
        return [*words.threats, *words.abilities] if "save" in (command, kind) else [*words.skills, *words.abilities]
    return words.tasks if option == "task" else words.dcs


def suggestions(member: Member, command: str, option: str, typed: str, kind: object = None) -> list[str]:
    """In a list of people, the last name is completed."""
    done, comma, last = typed.rpartition(",") if option in _PEOPLE else ("", "", typed)
    key, taken = name_key(last), set(map(name_key, done.split(",")))
    names = [name for name in _names(member, command, option, kind) if key in name_key(name)]
    names.sort(key=lambda name: not name_key(name).startswith(key))
    whole = dict.fromkeys(f"{done}{comma}{name}" for name in names if name_key(name) not in taken)
    return [each for each in whole if len(each) <= _LONGEST][:_MOST]
