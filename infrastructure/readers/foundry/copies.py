"""Rolls that midi-qol shows twice, such as a save that the target posted and that is also on the attacker's card."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

from domain.imports.finds import Find
from infrastructure.readers.values import spelled

_TIME_BEFORE = 100_000
"""How many milliseconds before the card a save may come: a GM may roll the saves first, and clocks differ."""
_TIME_TO_SAVE = 300_000


def without_copies(finds: list[Find], earlier: Sequence[Find]) -> list[Find]:
    """`earlier` are rolls from before these, which were read apart from them."""
    totals = {find.roll.total for find in finds if find.may_be_a_copy}
    if not totals:
        return finds
    posted: dict[str, list[Find]] = defaultdict(list)
    for find in sorted((find for find in (*earlier, *finds) if find.roll.total in totals), key=_time):
        if not (find.may_be_a_copy or find.said) and find.roll.fate == "live":
            posted[_result(find)].append(find)

    def is_copy(find: Find) -> bool:
        alike, time = posted[_result(find)], _time(find)
        first = bisect_left(alike, time - _TIME_BEFORE, key=_time)
        for at in range(first, bisect_right(alike, time + _TIME_TO_SAVE, key=_time)):
            # A roll of the same kind matches under any name, since a card may use the token's, or none.
            if alike[at].roll.kind == find.roll.kind or alike[at].speaker == find.speaker:
                del alike[at]
                return True
        return False

    return [find for find in finds if not (find.may_be_a_copy and is_copy(find))]


def _time(find: Find) -> int:
    return find.roll.time or 0


def _result(find: Find) -> str:
    return f"{spelled(find.whole.dice)}={find.roll.total}"
