"""Buttons. A button's id says what it does, so it works after a restart."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

import discord
from discord import ButtonStyle

from application.chat.moves import Move
from domain.moves import BUTTONS

_ROWS = _IN_A_ROW = 5
_LONGEST_LABEL = 80
_LABELS = {
    **{name: button.label for name, button in BUTTONS.items()},
    "damage": "Damage",
    "effect boost": "Boost",
    "effect reroll": "Reroll",
    "effect reroll some": "Reroll",
    "reroll some": "Reroll",
    "boost points": "Boost",
    "save": "Make them save",
    "save for": "Choose who saves",
    "dc": "Set the DC",
    "task": "Name the task",
    "dc and task": "Set the DC and task",
    "audit": "Audit",
    "set": "Set the check",
    "grant": "Make the deal",
    "allow": "Allow another try",
    "dismiss": "Dismiss",
    "appeal": "Appeal",
    "uphold": "Uphold",
    "reject": "Reject",
    "reject why": "Reject with a reason",
    "next": "Next turn",
}
_OF_AN_ASK = ("set", "grant", "allow", "dismiss", "uphold", "reject", "reject why")
_PRIMARY = ("roll", "damage", "set", "grant", "allow", "uphold")
WAYS_ON = {"changed": "Situation changed", "override": "Overrule"}
"""The options that let a command go ahead despite a standing result, each with its button's label."""
PUBLISH = "publish"
TYPED = "typed"
SHEET = "sheet"


def custom_id(move: Move) -> str:
    return f"{move.name}:{move.number}:{move.pin}" + (f":{move.effect}" if move.effect else "")


def read_move(text: str) -> Move | None:
    match text.split(":"):
        case [name, number, pin, *effect] if name in _LABELS and all(each.isdecimal() for each in (number, *effect)):
            return Move(name, int(number), pin, int(effect[0]) if effect else 0)
    return None


def _view(buttons: Iterable[discord.ui.Button[discord.ui.View]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(button)
    # discord.py keeps a view in memory until it is stopped. The bot needs only a button's id to answer a press.
    view.stop()
    return view


def for_moves(moves: Sequence[Move], point: str, numbered: bool = False, latest: bool = False) -> discord.ui.View:
    """A row or more for each roll or ask: the first that there is room for, or else the `latest`.

    If there are several, each label has its roll's number.
    """
    rows = [list(row) for _, row in groupby(dict.fromkeys(moves), attrgetter("pin"))]
    numbered = numbered or len(rows) > 1
    if numbered:
        rows = [row for each in rows if (row := [move for move in each if move.name != "audit"])]
    rows = [row[start : start + _IN_A_ROW] for row in rows for start in range(0, len(row), _IN_A_ROW)]
    return _view(
        discord.ui.Button(
            label=_label(move, point, numbered),
            style=ButtonStyle.primary if move.name in _PRIMARY else ButtonStyle.secondary,
            custom_id=custom_id(move),
            row=place,
        )
        for place, row in enumerate(rows[-_ROWS:] if latest and numbered else rows[:_ROWS])
        for move in row
    )


def _label(move: Move, point: str, numbered: bool) -> str:
    words = move.label or _LABELS[move.name].format(point=point)
    return (f"#{move.number} {words}" if numbered and move.name not in _OF_AN_ASK else words)[:_LONGEST_LABEL]


def ways_on(command: str, options: Iterable[str]) -> discord.ui.View:
    return _view(discord.ui.Button(label=WAYS_ON[each], custom_id=f"{each}:{command}") for each in options)


def for_typed(label: str, command: str, pin: str) -> discord.ui.View:
    """A button that sends the command whose options its message holds."""
    return _view([discord.ui.Button(label=label, style=ButtonStyle.primary, custom_id=f"{TYPED}:{command}:{pin}")])


def _publish(action: str) -> discord.ui.View:
    return _view([discord.ui.Button(label="Publish", style=ButtonStyle.danger, custom_id=f"{PUBLISH}:{action}")])


def save_sheet(pin: str, is_private: bool) -> discord.ui.View:
    """In a private thread, the one press also confirms that the table may see it."""
    if is_private:
        return _publish(f"{SHEET}:{pin}")
    action = f"{PUBLISH}:{SHEET}:{pin}"
    return _view([discord.ui.Button(label="Save the sheet", style=ButtonStyle.primary, custom_id=action)])


def publish_move(move: Move) -> discord.ui.View:
    return _publish(custom_id(move))


def publish_typed(command: str, pin: str) -> discord.ui.View:
    return _publish(f"{TYPED}:{command}:{pin}")
