"""What a row says around its dice: its standing, its DC, its notes, and who may see them."""

import re
from typing import Literal, NamedTuple

from domain.imports.finds import GmOnly
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.values import Outcome

Fate = Literal["live", "deleted", "overwritten"]

FIELDS = ("kind", "status", "secret", "task", "dc", "outcome", "history", "damage", "notes", "gmnotes", "origin")

# CritRoleStats gives the unused die of an advantage roll a row of its own, and spells the word many ways.
_DROPPED = re.compile(r"\bdisrea?g|^(ignored|dropped|discarded)($| due| for| die| roll)", re.IGNORECASE)
_FATES: dict[str, Fate] = {"deleted": "deleted", "overwritten": "overwritten"}
_SECRET_NOTE = "[secret]"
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
    withheld: GmOnly | None


def remarks(row: tuple[Cell, ...], is_export: bool) -> Remarks:
    kind, status = [(cells.text(cell) or "").lower() for cell in row[:2]]
    secrecy, dc = cells.secrecy(row[2]), cells.number(row[4])
    outcome = cells.outcome(row[5])
    history, damage, notes, gm_notes, origin = map(cells.text, row[6:])
    if is_export and notes and _SECRET_NOTE in notes:
        # A note can run over several lines, so all that follows the first mark is taken for secret.
        notes, _, gm_notes = (part.strip() for part in notes.partition(_SECRET_NOTE))
    withheld = GmOnly(note=gm_notes)
    if secrecy == "dc":
        # The history can name an earlier DC, and an imported roll's outcome may have been hidden with it.
        withheld = GmOnly(dc, outcome if origin == "imported" else None, _joined(history, gm_notes))
        dc, history, outcome = None, None, None if withheld.outcome else outcome
    return Remarks(
        (_NOT_ROLLS.get(kind) or _NOT_ROLLS.get(status)) if is_export or status == "void" else None,
        bool(notes and not is_export and _DROPPED.search(notes)),
        _FATES.get(status, "live"),
        secrecy not in (None, "dc"),
        cells.text(row[3]),
        dc,
        outcome,
        _joined(history, damage and f"damage: {damage}", notes),
        None if withheld == GmOnly() else withheld,
    )


def _joined(*parts: str | None) -> str | None:
    return "; ".join(filter(None, parts)) or None
