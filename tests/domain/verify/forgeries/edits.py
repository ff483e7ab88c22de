"""How a forgery is declared, the edits that it can make to a log, and the commands that several of them play."""

import copy
import json
from typing import NamedTuple

from tests.rulebooks import INVENTED


class Forged(NamedTuple):
    reason: str
    lines: str
    edits: tuple
    rules: str
    views: tuple


FORGERIES = []


def forged(reason, lines, *edits, rules="cresthaven", views=("gm", "players")):
    FORGERIES.append(Forged(reason, lines, edits, rules, views))


def find(log, place):
    """The last event of a tag or, written like check.called#2, the last of that tag on that check."""
    tag, _, check = place.partition("#")
    return log.last(tag, **({"check": int(check)} if check else {}))


def _merge(event, fields):
    for name, value in fields.items():
        event[name] = event[name] | value if isinstance(value, dict) and name in event else value
    return event


def event(tag, **fields):
    return lambda log: {"type": tag, **fields}


def like(place, **fields):
    return lambda log: _merge(copy.deepcopy(find(log, place)), fields)


def edit(place, **fields):
    return lambda log: _merge(find(log, place), fields)


def drop(*places):
    return lambda log: log.drop(*(find(log, place) for place in places))


def add(*events):
    return lambda log: log.add(*(make(log) for make in events))


def before(place, make):
    """Put an event ahead of the command that holds a place."""

    def insert(log):
        first = find(log, place)["command"]
        at = next(at for at, each in enumerate(log.events) if each["command"] == first)
        log.events.insert(at, make(log) | {"command": "inserted"})

    return insert


def terms(**fields):
    return edit("check.called", call=fields)


def amended(**fields):
    return edit("check.amended", call=fields)


def switch(name, value):
    return event("rules.set", switches={name: value})


def undo_of(place, what, of=0):
    return lambda log: {"type": "command.undone", "undone": find(log, place)["command"], "what": what, "of": of}


def point(tag, character, balance):
    return event(f"point.{tag}", character=character, balance=balance)


def opening(place, **fields):
    def edit_the_reveal(log):
        hidden = find(log, place)
        log.last("check.revealed")["opened"].append([hidden["position"], json.dumps(hidden | fields)])

    return edit_the_reveal


PERCENTILE = INVENTED["percentile"].as_posix()
GM = {"views": ("gm",)}
SALT = "00" * 16
WALL = "check Mira climb --task wall --dc 15 --dice 4"
DOOR = "check Bo str --task door --dc 15 --dice 5"
SAVE = "save Mira dex --dc 10 --dice 9"
AUTO = "check Mira climb --task wall --auto success"
TAKEN = "check Mira climb --task wall --dc 15 --take 10"
DICE = "dice Mira 1d6 --dice 3"
CALL = "call Mira climb --task wall --dc 15"
WITNESSED = f"{CALL}; roll 1 --word fig"
REROLLED = f"{WALL}; reroll 1 --dice 6"
DEALT = f"{WALL}; deal 1"
COLLECTED = f"{DEALT}; {SAVE}; collect 2"
GROUP = "group Mira:str Bo:str --task ford --dc 15 --dice 3/4"
TIE = "contest Mira:str Bo:str Cy:str --task rope --dice 9/9/2"
AGAIN = f"{TIE}; settle 1 --again --dice 5/6"
CHANGED = f"{WALL}; change rain --task wall"
MEND = "amend 1 --why slip"
HIDDEN = f"{WALL} --hide-dc"
OGRE = "character add Ogre --npc --ability str=4"
SHEET = "character set Mira --ability dex=1 --skill climb=2"
FOUND = {"where": "line 1", "total": 7}
IMPORT = event("roll.imported", check=1, character=1, session=1, source="a.csv", mark="m", found=FOUND)
REROLL = event("check.rerolled", check=1, roll={"dice": [6], "die": 6, "total": 6, "origin": "typed"})

OGRE_ROLLS = f"{OGRE}; check Ogre str --dc 10 --dice 4"
FIFTH = {"rules": "5e"}
