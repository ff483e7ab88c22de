"""The arithmetic of an imported roll, as far as its source told it."""

from collections.abc import Sequence
from functools import lru_cache

from domain.found_rolls import FoundDie, FoundRoll
from domain.notation.spelling import die_name


def signed(number: int) -> str:
    return f"+ {number}" if number >= 0 else f"- {-number}"


def is_subtracted(die: FoundDie, adds: int | None) -> bool:
    return adds is not None and adds < 0 and die.face == -adds


def _found_face(die: FoundDie, adds: int | None) -> str:
    face = "?" if die.face is None else str(die.face)
    if not die.kept:
        return f"{face} dropped"
    return face if adds == die.face or is_subtracted(die, adds) else f"{face} counts as {adds}"


def _found_dice(counted: Sequence[tuple[FoundDie, int | None]], replaced: FoundDie | None = None) -> str:
    terms: dict[tuple[str, int | None], list[str]] = {}
    for at, (die, adds) in enumerate(counted):
        face = f"{replaced.face} → {_found_face(die, adds)}" if replaced and at == 0 else _found_face(die, adds)
        terms.setdefault(("-" if is_subtracted(die, adds) else "+", die.sides), []).append(face)
    return " ".join(
        f"{sign} {len(faces) if len(faces) > 1 else ''}{die_name(sides) if sides else 'd?'} ({', '.join(faces)})"
        for (sign, sides), faces in terms.items()
    )


@lru_cache(maxsize=4096)
def found_arithmetic(found: FoundRoll) -> str:
    if found.modifiers[1:] or found.dice[2:] or found.counts or found.rerolled_by or found.doubled is not None:
        return _found_sum(found)
    flat = found.modifiers[0][1] if found.modifiers else 0
    return _common_sum(found.dice, flat, found.total) if found.dice or not found.formula else _found_sum(found)


@lru_cache(maxsize=8192)
def _common_sum(dice: tuple[FoundDie, ...], flat: int, total: int | None) -> str:
    """Most imported rolls are a die or two and a number, and few differ in these."""
    return _found_sum(FoundRoll(where="", dice=dice, modifiers=(("", flat),), total=total))


def _found_sum(found: FoundRoll) -> str:
    counted, flat = found.counted(), sum(value for _, value in found.modifiers)
    twice = [
        (die, die.face) for die, adds in counted if found.doubled is not None and die.face and adds == 2 * die.face
    ]
    if found.rerolled_by and counted[1:]:
        text, rest = _found_dice(counted[1:], found.dice[0]), flat
    elif twice:
        inner = _found_dice(twice).removeprefix("+ ") + (f" {signed(found.doubled)}" if found.doubled else "")
        once = [(die, adds) for die, adds in counted if adds != 2 * (die.face or 0)]
        text, rest = f"2 × ({inner}) {_found_dice(once)}".rstrip(), flat - 2 * (found.doubled or 0)
    else:
        text, rest = _found_dice(counted), flat
    text = text.removeprefix("+ ") or found.formula or ""
    if text and rest:
        text += f" {signed(rest)}"
    if found.total is not None:
        shown = sum([adds or 0 for _, adds in counted]) + flat
        # The log may hold more than a sum, or only part of one, and a false equation would look like a fault.
        joint = " = " if shown == found.total or not found.dice else ", total "
        text = f"{text}{joint}{found.total}" if text else f"total {found.total}"
    return text or "dice unknown"
