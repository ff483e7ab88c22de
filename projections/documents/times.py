"""Times as documents spell them."""

from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache

from domain.model.check import Check

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECONDS = [f"{second:02}+00:00" for second in range(60)]


def moment(time: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=time)


@lru_cache(maxsize=64)
def _day(days: int) -> str:
    return moment(days * 86_400_000).date().isoformat()


@cache
def _minute(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def stamp(time: int | None) -> str | None:
    """ISO 8601 in UTC. An export spells one for every roll, and datetime takes three times as long."""
    if time is None:
        return None
    return f"{_day(time // 86_400_000)}T{_minute(time // 60_000 % 1440)}:{_SECONDS[time // 1000 % 60]}"


def time_of(check: Check) -> int | None:
    """When it was rolled or, until then, called. An imported roll keeps its own time, or has none."""
    if check.found:
        return check.found.time
    for event in check.events:
        if event.position == check.rolled_at:
            return int(event.time)
    return int(check.events[0].time)
