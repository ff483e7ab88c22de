"""A seat may give only the commands and options that are declared for it."""

import pytest
from msgspec import inspect

from domain.catalogue import COMMANDS

RIGHTS = {
    "roll": {"id", "dice", "word", "heroic"},
    "reroll": {"id", "dice", "word", "effect", "only"},
    "boost": {"id", "dice", "heroic", "effect", "points"},
    "dice": {"who", "formula", "for", "dice", "dc"},
    "try": {"who", "task", "how"},
    "ask-deal": {"id"},
    "adjust": {"id", "advantage", "disadvantage", "mod", "with", "without"},
    "appeal": {"id", "why", "advantage", "disadvantage", "mod", "who"},
}
"""Written out again here, so that no change to a declaration opens an option to the players unnoticed."""
_TERMS = {"advantage", "disadvantage", "mod", "with", "heroic", "without", "dice"}
_OF_A_ROLL = _TERMS | {"who", "what", "task", "how"}
OWN_PLAY = {
    "check": _OF_A_ROLL | {"target"},
    "save": _OF_A_ROLL | {"target"},
    "attack": _OF_A_ROLL | {"target"},
    "damage": _OF_A_ROLL | {"target", "attack"},
    "call": _OF_A_ROLL | {"target", "kind", "attack"},
    "initiative": _TERMS | {"members"},
    "ask-again": {"who", "what", "task", "how"},
    "character set": {"name", "ability", "skill", "attack", "damage", "ac", "level", "focus", "number", "drop"},
    "effect add": {
        "who",
        "name",
        "on",
        "mod",
        "with",
        "advantage",
        "disadvantage",
        "floor",
        "boost",
        "reroll",
        "once",
        "temporary",
    },
    "effect end": {"who", "name"},
}
"""What the house rule `players-roll` adds."""
_OWN = {"who": "Mira", "id": 1, "name": "Mira", "members": ["Mira"]}


def _some(shape):
    """A value of a type, and never its default."""
    match shape:
        case inspect.Metadata(type=inner):
            return _some(inner)
        case inspect.UnionType(types=[first, *_]):
            return _some(first)
        case inspect.LiteralType(values=values):
            return values[-1]
        case inspect.VarTupleType(item_type=inner):
            return [_some(inner)]
        case inspect.TupleType(item_types=inners):
            return list(map(_some, inners))
        case inspect.StructType(fields=own):
            return {each.encode_name: _some(each.type) for each in own if each.required}
    return {inspect.BoolType: True, inspect.IntType: 2, inspect.StrType: "2"}[type(shape)]


@pytest.mark.parametrize(("switch", "rights"), [("off", RIGHTS), ("on", RIGHTS | OWN_PLAY)])
def test_every_option_of_every_command_from_a_seat(service, game, monkeypatch, switch, rights):
    monkeypatch.setattr("web.limits.Pace.take", lambda *_: None)
    game("check Mira str --dc 30", f"rules set players-roll={switch}")
    mira, let_through = service.seat("Mira", may_type_dice=True), {}
    for name, command in COMMANDS.items():
        shape = inspect.type_info(command)
        path = "/api/campaigns" if name == "new" else name.replace(" ", "/")
        own = {each.encode_name: _OWN[each.name] for each in shape.fields if each.name in _OWN}
        for field in shape.fields:
            body = _some(shape) | {field.encode_name: _some(field.type)} | own
            if mira.post(path, json=body).status_code != 403:
                let_through.setdefault(name, set()).add(field.encode_name)
    assert let_through == rights


def test_a_seat_gives_itself_no_boost_but_the_one_that_a_point_buys(service, game):
    game("rules load fate --clear-sheets", "points grant Mira 1", "check Mira climb --dc 2 --dice 0,0,0,0")
    mira = service.seat("Mira")
    assert mira.post("boost", json={"id": 1, "mod": "20"}).status_code == 403
    assert (game("audit 1")["total"], mira.do("boost", id=1, heroic=True)["total"]) == (0, 2)


def test_a_number_that_a_player_gives_shows_on_the_roll(service, game):
    game("rules load 5e --clear-sheets", "rules set players-roll=on")
    mira = service.seat("Mira")
    assert "with crit 2" in mira.do("attack", who="Mira", what="str", **{"with": ["crit=2"]})["marks"]
    id = game("call Mira str --kind attack")["id"]
    assert "with crit 3" in mira.do("adjust", id=id, **{"with": ["crit=3"]})["marks"]
    assert "with crit 3" in game.text("log --search crit")
    assert f"Mira adds crit 3 to #{id}" in game.text("log --all")
