"""A seat may give only the commands and options that are declared for it."""

from msgspec import inspect

from domain.catalogue import COMMANDS

RIGHTS = {
    "roll": {"id", "dice", "word", "heroic"},
    "reroll": {"id", "dice", "word"},
    "boost": {"id", "dice", "heroic"},
    "dice": {"who", "formula", "for", "dice", "dc"},
    "try": {"who", "task", "how"},
    "ask-deal": {"id"},
}
"""Written out again here, so that no change to a declaration opens an option to the players unnoticed."""
_OWN = {"who": "Mira", "id": 1}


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


def test_every_option_of_every_command_from_a_seat(service, game, monkeypatch):
    monkeypatch.setattr("web.access.Caller.pace_as_a_write", lambda _: None)
    game("check Mira str --dc 30")
    mira, let_through = service.seat("Mira", may_type_dice=True), {}
    for name, command in COMMANDS.items():
        shape = inspect.type_info(command)
        path = "/api/campaigns" if name == "new" else name.replace(" ", "/")
        own = {each.encode_name: _OWN[each.name] for each in shape.fields if each.name in _OWN}
        for field in shape.fields:
            body = _some(shape) | {field.encode_name: _some(field.type)} | own
            if mira.post(path, json=body).status_code != 403:
                let_through.setdefault(name, set()).add(field.encode_name)
    assert let_through == RIGHTS


def test_a_seat_gives_itself_no_boost_but_the_one_that_a_point_buys(service, game):
    game("rules load fate --clear-sheets", "points grant Mira 1", "check Mira climb --dc 2 --dice 0,0,0,0")
    mira = service.seat("Mira")
    assert mira.post("boost", json={"id": 1, "mod": "20"}).status_code == 403
    assert (game("audit 1")["total"], mira.do("boost", id=1, heroic=True)["total"]) == (0, 2)
