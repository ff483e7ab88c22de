"""Which die a luck report is about."""

import re
from collections.abc import Mapping

from domain.notation.parser import parsed, sides_named
from domain.notation.tree import FATE, FROM_ZERO, MOST_SIDES, TENS, dice_in
from domain.refusals import bad_input
from domain.rulebooks.rulebook import Rulebook
from domain.text import NAME_LIMIT


def is_testable(sides: int) -> bool:
    return 2 <= sides <= MOST_SIDES or sides in (FATE, TENS) or 2 <= FROM_ZERO - sides <= MOST_SIDES


def read_die(typed: str) -> int:
    if (found := re.fullmatch(r"1?(z[0-9]{1,4})|(?:1?d)?([0-9]{1,4}|f|%)", typed.strip().lower())) and is_testable(
        sides := sides_named(found[1] or f"d{found[2]}")
    ):
        return sides
    raise bad_input(
        "not_a_die",
        f'"{typed[:NAME_LIMIT]}" is not a die.',
        f"give its sides, from 2 to {MOST_SIDES:,}, like 6 or d6, or F for a Fate die, d00 for tens and z10 for units",
    )


def own_die(book: Rulebook, thrown: Mapping[int, int]) -> int:
    """The first die that a check names. Where only the sheet says its size, the one that was thrown most."""
    named = [dice.sides for dice in dice_in(parsed(book.check.dice))]
    sizes = [sides for sides in named if isinstance(sides, int) and is_testable(sides)]
    return sizes[0] if sizes else max(sorted(thrown), key=thrown.__getitem__, default=6)
