"""The slash commands, against the limits in Discord's "Application Commands" page."""

import re

from tests.bot.server import Server


def size(part):
    words = [part["name"], part.get("description", ""), str(part.get("value", ""))]
    return sum(map(len, words)) + sum(map(size, [*part.get("options", ()), *part.get("choices", ())]))


def parts(part):
    yield part
    for inner in part.get("options", ()):
        yield from parts(inner)


def test_every_command_is_within_discords_limits(game):
    tree = Server(game).new_bot().tree
    commands = [each.to_dict(tree) for each in tree.get_commands()]
    assert len(commands) <= 100 and max(map(size, commands)) <= 8_000
    for part in (each for command in commands for each in parts(command)):
        assert re.fullmatch(r"[a-z_]{1,32}", part["name"]) and 1 <= len(part["description"]) <= 100
        assert part["description"].endswith("."), f"{part['name']} is cut off"
        required = [each.get("required", False) for each in part.get("options", ())]
        assert len(required) <= 25 and required == sorted(required, reverse=True)
        assert not (part.get("autocomplete") and part.get("choices"))
