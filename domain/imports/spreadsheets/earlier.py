"""The spreadsheets that a campaign has imported, each as its latest save left it."""

from collections import defaultdict

from msgspec import Struct

from domain.imports.reimport import Imported
from domain.model import events as e


class EarlierSheet(Struct):
    id: int
    """The first position of its first import."""
    rolls: list[e.RollImported]
    """One for each row, in the order in which they came. A mended row's roll has the place of its first version."""
    is_unkeyed: bool
    """An earlier release imported it, and kept no record of which imports were saves of one sheet."""
    columns: dict[str, str] = {}
    dropped: frozenset[int] = frozenset()

    @property
    def source(self) -> str:
        """What its file was last called."""
        return max(self.rolls, key=lambda roll: (bool(roll.source), roll.check)).source


class Earlier(Struct):
    sheets: list[EarlierSheet]
    versions: dict[int, list[e.RollImported]]
    """By a roll's id, the rolls that it has replaced, the latest first."""


def stem(mark: str) -> str:
    """What a row's mark shares with those of like rows."""
    return mark.partition("+")[0]


def earlier_sheets(known: Imported) -> Earlier:
    rolls = {roll.check: roll for roll in known.rolls.values() if roll.found.where.startswith(("line ", "tab "))}
    joined: dict[int, int] = {}

    def sheet_of(command: int) -> int:
        while command in joined:
            command = joined[command]
        return command

    replaces: dict[int, int] = {}
    for save in known.spreadsheets.values():
        first, *others = sorted({save.command, *map(sheet_of, save.continues)})
        joined |= dict.fromkeys(others, first)
        replaces |= {new: old for old, new in save.mended if old < new}
    versions, places = dict[int, list[e.RollImported]](), dict[int, int]()
    for new, old in sorted(replaces.items()):
        versions[new] = ([rolls[old]] if old in rolls else []) + versions.get(old, [])
        places[new] = places.get(old, old)

    members: dict[int, list[e.RollImported]] = defaultdict(list)
    watches: dict[str, int] = {}
    for check in sorted(rolls.keys() - known.mended, key=lambda check: places.get(check, check)):
        roll, command = rolls[check], rolls[check].command
        if command not in known.spreadsheets:
            if not known.has_no_key(roll):
                continue  # it is from a chat log that goes by lines too
            # A watch took a command for each row.
            command = watches.setdefault(roll.source, command) if roll.watched else command
        members[sheet_of(command)].append(roll)
    latest = {sheet_of(command): save for command, save in known.spreadsheets.items()}
    sheets = [
        EarlierSheet(id, each, False, latest[id].columns, frozenset(latest[id].dropped))
        if id in latest
        else EarlierSheet(id, each, True)
        for id, each in sorted(members.items())
    ]
    return Earlier(sheets, versions)
