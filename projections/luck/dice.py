"""Which die a luck report is about."""

import re
from collections.abc import Mapping

from domain.notation.parser import parsed
from domain.notation.tree import FATE, MOST_SIDES, dice_in
from domain.refusals import bad_input
from domain.rulebooks.rulebook import Rulebook
from domain.text import NAME_LIMIT

_LETTERS = {"f": FATE, "%": 100}


def is_testable(sides: int) -> bool:
    return 2 <= sides <= MOST_SIDES or sides == FATE


def read_die(typed: str) -> int:
    if found := re.fullmatch(r"1?d([0-9]{1,4}|f|%)|([0-9]{1,4}|f|%)", typed.strip().lower()):
        word = found[1] or found[2]
        if is_testable(sides := _LETTERS.get(word) or int(word)):
            return sides
    raise bad_input(
        "not_a_die",
        f'"{typed[:NAME_LIMIT]}" is not a die.',
        f"give its sides, from 2 to {MOST_SIDES:,}, like 6 or d6, or F for a Fate die",
    )


def own_die(book: Rulebook, thrown: Mapping[int, int]) -> int:
    """The first die that a check names. Where only the sheet says its size, the one that was thrown most."""
    named = [dice.sides for dice in dice_in(parsed(book.check.dice))]
    sizes = [sides for sides in named if isinstance(sides, int) and is_testable(sides)]
    return sizes[0] if sizes else max(sorted(thrown), key=thrown.__getitem__, default=6)
