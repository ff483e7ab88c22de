"""Text, numbers and dice from another tool, made fit to store."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from domain.found_rolls import FoundDie
from domain.notation.tree import FATE, faces_of
from domain.patterns import regex

Kind = Literal["check", "save", "attack", "dice"]
Outcome = Literal["success", "partial", "failure"]
Modifiers = tuple[tuple[str, int], ...]

# What decoded JSON raises when it hasn't the shape that a reader expects.
MISSHAPEN = (ValueError, TypeError, AttributeError, LookupError, OverflowError)

UNREADABLE_ROLL = "a roll that can't be read"

_CONTROL = regex(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_SAVE = regex(r"\bsav(e|ing)\b", re.IGNORECASE)
_ATTACK = regex(r"\b(attack|strike|to hit)\b", re.IGNORECASE)
_NUMBER = (int, float)
_YEAR_2200 = 7_258_118_400_000


def tidy_once(text: str | None) -> str | None:
    """One line with nothing in it that would steer a terminal, or None if that leaves nothing."""
    if not text:
        return None
    if not text.isprintable():
        text = _CONTROL.sub("", text)
    return " ".join(unicodedata.normalize("NFC", text).split()) or None


tidy = lru_cache(maxsize=4096)(tidy_once)
"""For words that recur, such as names and titles."""


def whole(value: object) -> int | None:
    """A number without its fraction, which in a roll is only a tie-breaker for initiative."""
    if type(value) is int:
        return value if abs(value) < 1e9 else None
    if isinstance(value, str):
        try:
            value = float(value)
        except ValueError:
            return None
    if isinstance(value, float) and abs(value) < 1e9:
        return math.floor(value)
    return None


def moment(milliseconds: object) -> int | None:
    if isinstance(milliseconds, _NUMBER) and 0 < milliseconds < _YEAR_2200:
        return int(milliseconds)
    return None


@lru_cache(maxsize=4096)
def die(sides: str | float | None, face: str | float | None, kept: bool = True) -> FoundDie:
    """A die. One that shows a face it hasn't got, as a compounding one can, loses its size, so luck passes it by."""
    size, shown = whole(sides), whole(face)
    if size is not None and shown is not None and shown not in faces_of(size):
        size = None
    return FoundDie(size, shown, kept)


def spelled(dice: Iterable[FoundDie]) -> str:
    """Dice as they go into a roll's identity. A Fate die has no size there, as in the rolls that are stored already."""
    return " ".join([f"{each.face}/{None if each.sides == FATE else each.sides}" for each in dice])


@lru_cache(maxsize=4096)
def kind_named(name: str | None) -> Kind:
    """What a d20 roll is, going by its name."""
    if name and _SAVE.search(name):
        return "save"
    return "attack" if name and _ATTACK.search(name) else "check"


def has_d20(dice: Iterable[FoundDie]) -> bool:
    return 20 in [each.sides for each in dice]


def adds_up(modifiers: Modifiers, dice: Iterable[FoundDie], counts: Sequence[int], total: int | None) -> bool:
    """Whether the dice, or what they count as, come to the total with these modifiers."""
    return sum(counts or [each.face or 0 for each in dice if each.kept]) + sum([n for _, n in modifiers]) == total
