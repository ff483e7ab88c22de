"""What a row says around its dice: its standing, its DC, its notes, and who may see them."""

import re
from typing import Literal

from msgspec import Struct

from domain.imports.finds import GmOnly
from domain.patterns import regex
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.values import Outcome

Fate = Literal["live", "deleted", "overwritten"]

FIELDS = (
    "kind",
    "status",
    "secret",
    "task",
    "dc",
    "outcome",
    "history",
    "damage",
    "notes",
    "gmnotes",
    "origin",
    "result",
    "score",
)

# CritRoleStats gives the unused die of an advantage roll a row of its own, and spells the word many ways.
_DROPPED = regex(r"\bdisrea?g|^(ignored|dropped|discarded)($| due| for| die| roll)", re.IGNORECASE)
_FATES: dict[str, Fate] = {"deleted": "deleted", "overwritten": "overwritten"}
_NOTED = ("score", "history", "damage", "notes")
_SECRET_NOTE = "[secret]"
_HEADING = "the heading of a group check or contest"
_NOT_ROLLS = {
    "group": _HEADING,
    "contest": _HEADING,
    "void": "a roll that was voided",
    "open": "a call that was never rolled",
}


class Remarks(Struct, frozen=True, gc=False):
    skip: str | None
    dropped: bool
    fate: Fate
    secret: bool
    task: str | None
    dc: int | None
    outcome: Outcome | None
    result: str | None
    note: str | None
    withheld: GmOnly | None


def remarks(row: tuple[Cell, ...], is_export: bool, hidden: frozenset[str]) -> Remarks:
    """`hidden` names the fields whose columns the workbook hides."""
    words = dict(zip(FIELDS, map(cells.text, row), strict=True))
    kind, status = (words["kind"] or "").lower(), (words["status"] or "").lower()
    dc, outcome = cells.number(words["dc"] or ""), cells.outcome(words["outcome"] or "")
    if is_export and _SECRET_NOTE in (notes := words["notes"] or ""):
        # A note can run over several lines, so all that follows the first mark is taken for secret.
        words["notes"], _, words["gmnotes"] = (part.strip() for part in notes.partition(_SECRET_NOTE))
    if words["secret"] == "dc":
        # The history can name an earlier DC, and an imported roll's outcome may have been hidden with it.
        hidden |= {"dc", "history", "outcome"} if words["origin"] == "imported" else {"dc", "history"}
    words["damage"] = words["damage"] and f"damage: {words['damage']}"
    words["score"] = words["score"] and f"score {words['score']}"
    withheld = GmOnly(
        dc if "dc" in hidden else None,
        outcome if "outcome" in hidden else None,
        _joined(*[words[field] for field in ("task", *_NOTED) if field in hidden], words["gmnotes"]),
    )
    return Remarks(
        (_NOT_ROLLS.get(kind) or _NOT_ROLLS.get(status)) if is_export or status == "void" else None,
        bool(not is_export and _DROPPED.search(words["notes"] or "")),
        _FATES.get(status, "live"),
        words["secret"] == "yes",
        None if "task" in hidden else words["task"],
        None if "dc" in hidden else dc,
        None if "outcome" in hidden else outcome,
        words["result"] if outcome and "outcome" not in hidden and words["result"] != outcome else None,
        _joined(*[words[field] for field in _NOTED if field not in hidden]),
        None if withheld == GmOnly() else withheld,
    )


def _joined(*parts: str | None) -> str | None:
    return "; ".join(filter(None, parts)) or None
