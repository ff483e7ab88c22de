"""A target's save that midi-qol draws on the card of whoever forced it, and that the target may have posted too."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from domain.imports.finds import Find
from infrastructure.readers.values import spelled

_A_MOMENT = 30_000
"""By how many milliseconds the clocks of two players' computers may differ."""
_TIME_TO_SAVE = 300_000


def without_copies(finds: list[Find], earlier: Sequence[Find]) -> list[Find]:
    """`earlier` are rolls from before these, which were read apart from them."""
    if not any(find.may_be_a_copy for find in finds):
        return finds
    posted: dict[object, list[int]] = defaultdict(list)
    for find in sorted((*earlier, *finds), key=lambda find: find.roll.time or 0):
        if not find.may_be_a_copy and find.roll.fate == "live":
            # A save matches under any name, since a card may use the token's. Any other roll needs the same speaker.
            posted[_result(find), None if find.roll.kind == "save" else find.speaker].append(find.roll.time or 0)

    def is_copy(find: Find) -> bool:
        time = find.roll.time or 0
        for times in (posted[_result(find), None], posted[_result(find), find.speaker]):
            if (at := bisect_left(times, time - _A_MOMENT)) < len(times) and times[at] <= time + _TIME_TO_SAVE:
                del times[at]
                return True
        return False

    return [find for find in finds if not (find.may_be_a_copy and is_copy(find))]


def _result(find: Find) -> str:
    return f"{spelled(find.whole.dice)}={find.roll.total}"
