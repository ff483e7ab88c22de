"""The rulebook's named numbers, put into whichever moves can set them."""

from tests.properties.hidden import Hidden

_ROLLS = ("check", "save", "attack", "team", "group", "contest", "call", "initiative")
_CHANCES = dict.fromkeys(_ROLLS, 0.2) | {"amend": 0.25, "adjust": 0.4, "effect add": 0.4}


def numbers_for(moves, move):
    """More fields for a move. A game that names no number draws nothing, and so plays as it would without this."""
    book, random = moves.book, moves.random
    stacks = book.check.stacks and move.name != "effect add"
    if not (book.numbers or stacks):
        return {}
    used = {each.name: each for rule in book.rules for each in rule.scheme.numbers}

    def setting(number):
        return f"{number.name}={random.randint(max(number.least, number.most - 5), number.most + moves.maybe(0.03))}"

    if move.name in ("character add", "character set"):
        settings = [setting(each) for each in used.values() if moves.maybe(0.5)]
        # What no roll uses must never reach the players from the GM's sheet.
        if move.fields.get("npc"):
            settings += [Hidden(f"{name}=1", f"{name}=2") for name in book.numbers if name not in used]
        return {"number": tuple(settings)}
    is_for_checks = book.check.numbers or stacks or move.name not in _ROLLS or move.name == "attack"
    if not moves.maybe(_CHANCES.get(move.name, 0) * (1 if is_for_checks else 0.05)):
        return {}
    leans = [f"{moves.pick(('advantage', 'advantage', 'disadvantage'))}={random.randint(1, 2)}"] * stacks
    return {"with_": (moves.pick([*map(setting, used.values()), *leans]),)} if used or leans else {}
