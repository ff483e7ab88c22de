"""Which of a log's rolls belong to the session that is being played."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from domain.found_rolls import FoundRoll
from domain.imports.finds import Find


def earlier_evenings(finds: Sequence[Find], moments: Iterable[int], gap: int) -> Sequence[Find]:
    """All but the log's last evening, and that too unless it comes within `gap` of one of the moments."""
    if finds and (span := _span(finds[-1].roll)):
        start, end = span
        if not any(start - gap <= moment <= end + gap for moment in moments):
            return finds
    return [find for find in finds if find.session != finds[-1].session]


def _span(roll: FoundRoll) -> tuple[float, float] | None:
    """The earliest and the latest time at which it can have been rolled, if the log tells."""
    if roll.time:
        return roll.time, roll.time
    with suppress(ValueError, OverflowError, OSError):
        day = datetime.strptime(roll.clock or "", "%Y-%m-%d")
        return day.timestamp() * 1000, (day + timedelta(days=1)).timestamp() * 1000
    return None
