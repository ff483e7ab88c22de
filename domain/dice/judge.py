"""From faces to a total and an outcome. Play, odds, amend and verify all judge here."""

from collections.abc import Sequence
from typing import Literal

from domain.terms import Call, Origin, Outcome, Roll

_WEAKEST_FIRST: tuple[Origin, ...] = ("typed", "rolled", "witnessed", "none")


def edge(call: Call, heroic: bool) -> int:
    """1 for advantage, -1 for disadvantage. Any amount of both cancels."""
    return bool(call.advantage or heroic) - call.disadvantage


def main_dice(call: Call, heroic: bool) -> list[int]:
    if call.take or call.auto:
        return []
    return [call.sides] * (2 if edge(call, heroic) else call.count)


def bonus_dice(call: Call) -> list[int]:
    """The sides of each bonus die, negative for one that is subtracted."""
    return [m.sides if m.value > 0 else -m.sides for m in call.mods if m.sides for _ in range(abs(m.value))]


def all_dice(call: Call, heroic: bool) -> list[int]:
    return main_dice(call, heroic) + [abs(sides) for sides in bonus_dice(call)]


def flat_modifier(call: Call) -> int:
    flat = 0
    for modifier in call.sheet + call.mods:
        if not modifier.sides:
            flat += modifier.value
    return flat


def kept_face(call: Call, heroic: bool, dice: Sequence[int]) -> int:
    lean = edge(call, heroic)
    return call.take or (max(dice) if lean > 0 else min(dice) if lean else sum(dice))


def counts_as(call: Call, face: int) -> int:
    return 20 if face >= 16 and call.binary and call.partial and call.is_d20 else face


def outcome_of(call: Call, face: int, total: int) -> Outcome | None:
    if call.dc is None:
        return None
    if total >= call.dc or (face == 20 and call.natural_20 and call.is_d20):
        return "success"
    return "partial" if call.partial and not call.binary and total >= call.dc - 4 else "failure"


def degree(call: Call, roll: Roll) -> int | None:
    if call.dc is None or roll.total is None:
        return None
    margin = roll.total - call.dc
    return 0 if margin < 0 and roll.outcome == "success" else int(margin / call.step)


def judge(
    call: Call,
    heroic: bool,
    faces: Sequence[int],
    sources: Sequence[Origin],
    turned: Literal[1, 20] | None = None,
) -> Roll:
    """Judge the faces of a roll: its main dice, then its bonus dice."""
    if call.auto:
        return Roll(outcome=call.auto, origin="none")
    signs = bonus_dice(call) if call.mods else ()
    main = len(faces) - len(signs)
    dice, bonus = tuple(faces[:main]), tuple(faces[main:])
    face = turned or kept_face(call, heroic, dice)
    die = counts_as(call, face)
    total = die + flat_modifier(call)
    if signs:
        total += sum(shown if sides > 0 else -shown for shown, sides in zip(bonus, signs, strict=True))
    origin = min(sources[:main], key=_WEAKEST_FIRST.index) if main else "none"
    return Roll(
        dice=dice,
        bonus=bonus,
        die=die,
        total=total,
        outcome=outcome_of(call, face, total),
        origin=origin,
        origins=() if sources.count(origin) == len(sources) else tuple(sources),
        turned=turned,
    )


def judge_again(call: Call, heroic: bool, roll: Roll, turned: Literal[1, 20] | None) -> Roll:
    return judge(call, heroic, roll.dice + roll.bonus, roll.sources, turned)


def with_main_dice(call: Call, heroic: bool, roll: Roll, dice: Sequence[int], sources: Sequence[Origin]) -> Roll:
    """The same roll on other main dice. Its bonus dice stay."""
    return judge(call, heroic, (*dice, *roll.bonus), (*sources[: len(dice)], *roll.sources[len(roll.dice) :]))
