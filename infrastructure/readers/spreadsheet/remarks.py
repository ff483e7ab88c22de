"""What a row says around its dice: its standing, its DC, its notes, and who may see them."""

import re
from typing import Literal, NamedTuple

from domain.found import Withheld
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.values import Outcome

Fate = Literal["live", "deleted", "overwritten"]

FIELDS = ("kind", "status", "secret", "task", "dc", "outcome", "history", "damage", "notes", "gmnotes")

# CritRoleStats gives the unused die of an advantage roll a row of its own, and spells the word many ways.
_DROPPED = re.compile(r"\bdisrea?g|^(ignored|dropped|discarded)($| due| for| die| roll)", re.IGNORECASE)
_FATES: dict[str, Fate] = {"deleted": "deleted", "overwritten": "overwritten"}
_HEADING = "the heading of a group check or contest"
_NOT_ROLLS = {
    "group": _HEADING,
    "contest": _HEADING,
    "void": "a roll that was voided",
    "open": "a call that was never rolled",
}


class Remarks(NamedTuple):
    skip: str | None
    dropped: bool
    fate: Fate
    secret: bool
    task: str | None
    dc: int | None
    outcome: Outcome | None
    note: str | None
    withheld: Withheld | None


def remarks(row: tuple[Cell, ...], is_export: bool) -> Remarks:
    kind, status = [(cells.text(cell) or "").lower() for cell in row[:2]]
    secrecy, dc = cells.secrecy(row[2]), cells.number(row[4])
    history, damage, notes, gm_notes = map(cells.text, row[6:])
    note = "; ".join(filter(None, [history, damage and f"damage: {damage}", notes])) or None
    if is_export:
        # A GM's export has secret notes and amended DCs in the same cells as the public ones.
        note, gm_notes = None, note
    hidden_dc, dc = (dc, None) if secrecy == "dc" else (None, dc)
    return Remarks(
        (_NOT_ROLLS.get(kind) or _NOT_ROLLS.get(status)) if is_export or status == "void" else None,
        bool(notes and not is_export and _DROPPED.search(notes)),
        _FATES.get(status, "live"),
        secrecy not in (None, "dc"),
        cells.text(row[3]),
        dc,
        cells.outcome(row[5]),
        note,
        Withheld(hidden_dc, None, gm_notes) if hidden_dc is not None or gm_notes else None,
    )
