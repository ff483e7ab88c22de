"""Exact chances, counted over every face with the same judging as play."""

from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from itertools import accumulate, pairwise, product

from msgspec import Struct

from domain.dice.judge import bonus_dice, counts_as, flat_modifier, kept_face, main_dice, outcome_of
from domain.refusals import bad_input
from domain.terms import Call, Modifier

_MOST_STEPS = 60_000
_RANK = {"failure": 0, "partial": 1, "success": 2, None: 0}


class Odds(Struct, frozen=True):
    success: float
    partial: float
    failure: float
    with_reroll: float
    """The chance of success for someone who rerolls anything less."""


def is_countable(call: Call) -> bool:
    """Whether counting a call's throws takes no more than a few milliseconds."""
    bonus = bonus_dice(call)
    return bool(call.sides**call.count <= _MOST_STEPS and len(bonus) * sum(map(abs, bonus)) <= _MOST_STEPS)


def odds(call: Call, heroic: bool = False) -> Odds:
    if not is_countable(call):
        raise bad_input(
            "too_many_dice", "that is too many dice to count the exact odds of.", "ask with fewer or smaller bonus dice"
        )
    if call.auto:
        won = float(call.auto == "success")
        return Odds(won, 0.0, 1 - won, won)
    # Calls that differ only in who and what share their odds, which makes the cache worth having.
    return _odds(
        Call(
            revision=call.revision,
            dc=(call.dc or 0) - flat_modifier(call),
            count=call.count,
            sides=call.sides,
            mods=tuple(Modifier("", m.value, m.sides) for m in call.mods if m.sides),
            advantage=("any",) if call.advantage or heroic else (),
            disadvantage=call.disadvantage,
            binary=call.binary,
            take=call.take,
            natural_20=call.natural_20,
            partial=call.partial,
        )
    )


@lru_cache(maxsize=4096)
def _odds(call: Call) -> Odds:
    throws = product(*(range(1, sides + 1) for sides in main_dice(call, False)))
    faces = Counter(kept_face(call, False, throw) for throw in throws)
    lowest, below = _bonus_sums(bonus_dice(call))
    sums = range(lowest, lowest + len(below) - 1)

    def first_to_reach(rank: int, face: int) -> int:
        die = counts_as(call, face)
        return bisect_left(sums, rank, key=lambda bonus: _RANK[outcome_of(call, face, die + bonus)])

    def ways(start: int, stop: int) -> int:
        return below[stop] - below[start]

    end, throws_in_all = len(sums), faces.total()
    wins = {face: first_to_reach(2, face) for face in faces}
    success = sum(count * ways(wins[face], end) for face, count in faces.items())
    failure = sum(count * ways(0, first_to_reach(1, face)) for face, count in faces.items())
    # Bonus dice stay on a reroll, so both misses are counted under the same bonus.
    missed_twice = sum(
        ways(start, stop) * sum(count for face, count in faces.items() if wins[face] > start) ** 2
        for start, stop in pairwise(sorted({0, end, *wins.values()}))
    )
    whole = throws_in_all * below[end]
    return Odds(
        success / whole,
        (whole - success - failure) / whole,
        failure / whole,
        (whole * throws_in_all - missed_twice) / (whole * throws_in_all),
    )


def _bonus_sums(dice: list[int]) -> tuple[int, list[int]]:
    """The lowest sum of the bonus dice and, from it upward, in how many ways they fall short of each sum."""
    below = [0, 1]
    for sides in map(abs, dice):
        padded = [0] * (sides - 1) + below + [below[-1]] * (sides - 1)
        below = [0, *accumulate(high - low for low, high in zip(padded, padded[sides:], strict=False))]
    return sum(min(1, sides) for sides in dice), below
