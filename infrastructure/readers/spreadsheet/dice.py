"""What one row of a sheet says was rolled."""

import re
from typing import get_args

from msgspec import Struct

from domain.found_rolls import FoundDie
from domain.notation.tree import faces_of
from domain.patterns import regex
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.spreadsheet.columns import HeaderRow
from infrastructure.readers.values import Kind, Modifiers, kind_named, spelled

FIELDS = ("dice", "sides", "die", "modifier", "total")

# A sheet rarely gives the die's size, so a roll is a d20 unless it is one of these.
_NO_D20 = regex(
    r"\b(damage|dmg|healing|hit di(c)?e|hit points|percent(age|ile)|guidance|deflect missiles)\b"
    r"|^(other|unknown|fragment|divine intervention|heal|hp)$",
    re.IGNORECASE,
)
_SIZE = regex(r"(?<![a-z])\d*d(\d{1,4})(?!\d)", re.IGNORECASE)
_UNSEEN = regex(r"unk|\?|#\w", re.IGNORECASE)
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}


class Purpose(Struct, frozen=True, gc=False):
    what: str | None
    formula: str | None
    kind: Kind
    sides: int | None
    is_assumed: bool
    """Nothing names its die, so it is taken for a d20."""


class Rolled(Struct, frozen=True, gc=False):
    dice: tuple[FoundDie, ...]
    modifiers: Modifiers
    total: int | None
    impossible: int | None
    """A face that the sheet gives and the die hasn't got."""
    written: str


def purpose(row: tuple[Cell, ...]) -> Purpose:
    what, formula, named = cells.text(row[0]), cells.known(row[1]), cells.known(row[2])
    kind = _KINDS.get((named or "").lower())
    what = what or (None if kind else named)
    size = _SIZE.search(formula or what or "")
    sides = int(size[1]) if size else None if kind == "dice" or _NO_D20.search(what or "") else 20
    kind = kind or (kind_named(what) if sides == 20 else "dice")
    return Purpose(what, formula, kind, sides, sides == 20 and not size)


def names_a_d20(header: HeaderRow) -> bool:
    return any("d20" in header.titles[at].lower() for name, at in header.columns.items() if name in FIELDS)


def rolled(sides: int | None, dropped: bool, row: tuple[Cell, ...], listed: bool) -> Rolled | None:
    """None if the row holds no roll. With `listed`, Dice has every die, and Die may be a taken 10."""
    dice_cell, sides_cell, die_cell, modifier_cell, total_cell = row
    total, modifier, counts = cells.number(total_cell), cells.number(modifier_cell), cells.number(die_cell)
    shown = cells.faces(dice_cell) or (() if listed else cells.faces(die_cell))
    if not any(map(_is_result, (dice_cell, die_cell, total_cell))) and (not listed or any(map(cells.text, row))):
        return None
    if not any(shown) and (natural := cells.natural(total_cell)):
        shown = (natural,)
    elif not shown and sides == 20 and not listed:
        shown = (None,)
    sizes = cells.sizes(sides_cell)
    if len(sizes) != len(shown):
        sizes = (sizes[0] if sizes else sides,) * len(shown)
    if len(shown) == 1 and total is not None and modifier is None and shown[0] is not None:
        modifier = total - shown[0] if counts in (None, shown[0]) else None
    if counts is None and total is not None:
        counts = total - (modifier or 0)

    # Of several d20s, one counts.
    keep = shown.index(counts) if set(sizes) == {20} and counts in shown else None
    impossible = None
    dice = []
    for at, (size, face) in enumerate(zip(sizes, shown, strict=True)):
        if size is not None and face is not None and face not in faces_of(size):
            impossible, face, modifier = face, None, cells.number(modifier_cell)
        if size is not None or face is not None:
            dice.append(FoundDie(size, face, not dropped and keep in (None, at)))
    modifiers = (("", modifier),) if modifier else ()
    return Rolled(tuple(dice), modifiers, total, impossible, f"{spelled(dice)}={total}")


def _is_result(cell: Cell) -> bool:
    """A number, or a mark for one that nobody saw. Other words are a repeated header, units or a remark."""
    words = cells.text(cell) or ""
    return bool(_UNSEEN.match(words)) or cells.faces(cell) not in ((), (None,))
