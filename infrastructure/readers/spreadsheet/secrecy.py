"""Which rows and cells of a tab are the GM's: those that it marks as secret, and those that it hides."""

from collections.abc import Iterator

from domain.text import counted, listed
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.spreadsheet.tabs import Tab

DETAILS = ("dc", "outcome", "task", "history", "damage", "notes")
"""A roll can be shown without these."""
_NEVER_SHOWN = ("secret", "public", "gmnotes", "id", "origin", "status")
_YES = {"yes", "y", "true", "1", "x", "✓", "✔", "public", "visible", "shown", "all", "everyone", "players"}


def hidden_details(tab: Tab) -> frozenset[str]:
    return frozenset(name for name in DETAILS if tab.header.columns.get(name) in tab.hidden.columns)


def _hidden_essentials(tab: Tab) -> list[str]:
    shown = (name for name in tab.header.columns if name not in DETAILS + _NEVER_SHOWN)
    return [name for name in shown if tab.header.columns[name] in tab.hidden.columns]


def marks(tab: Tab) -> list[Cell]:
    """For each row, "yes" if any column or the workbook makes it secret, "dc" for a hidden DC, or else a blank."""
    found: list[Cell] = ["yes" if tab.hidden.tab else ""] * len(tab.rows)
    secret = set(tab.hidden.rows)
    for at in tab.header.secret:
        for row, mark in enumerate(cells.each(cells.secrecy, tab.column(at))):
            if mark == "dc":
                found[row] = found[row] or mark
            elif mark:
                secret.add(row)
    for at in tab.header.public:
        secret.update(row for row, cell in enumerate(tab.column(at)) if (cells.text(cell) or "").lower() not in _YES)
    for name in _hidden_essentials(tab):
        secret.update(row for row, cell in enumerate(tab.column(tab.header.columns[name])) if cells.text(cell))
    for row in secret:
        found[row] = "yes"
    return found


def shown_sessions(tab: Tab) -> Iterator[Cell]:
    """The names for a session that a player could read in the tab."""
    if not tab.hidden.tab:
        yield tab.name
        if tab.header.columns.get("session") not in tab.hidden.columns:
            yield from {cell for row, cell in enumerate(tab["session"]) if row not in tab.hidden.rows}


def notices(tab: Tab) -> Iterator[str]:
    if tab.hidden.tab:
        yield f'The tab "{tab.name}" is hidden, so its rolls are secret.'
        return
    if tab.hidden.rows:
        rows = counted(len(tab.hidden.rows), "row")
        yield f'The tab "{tab.name}" has {rows} hidden or filtered out, whose rolls are secret.'
    if details := [tab.title(name) for name in DETAILS if name in hidden_details(tab)]:
        yield f"Hidden in the workbook, and so the GM's alone: {listed(details)}."
    for name in _hidden_essentials(tab):
        yield f'The column "{tab.title(name)}" is hidden, so each roll with a value there is secret.'
