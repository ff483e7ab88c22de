"""Dates and times as people type them, in the local time zone."""

import re
from datetime import date, datetime, time, timedelta

from domain.refusals import Refusal, bad_input

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_UNITS = {"minutes": 1, "mins": 1, "hours": 60, "hrs": 60, "days": 1440, "weeks": 10_080}
_UNITS |= {"months": 43_200, "years": 525_600}
_DAY = timedelta(days=1)
_AGO = r"(?:last|(\d{1,5}|an?\b)) ?([a-z]+)(?: ago)?"
_CLOCK = (
    r"(?:^|(?<=\d)t| )(?:at )?(?P<hour>\d\d?)(?=:| ?[ap]m)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|[+-]\d\d(?::?\d\d)?)?$"
)

Period = tuple[datetime, datetime]
"""Its first moment, and the first one after it."""


def _named(word: str, names: list[str]) -> int | None:
    return next((place for place, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)


def _days(first: date, last: date | None = None) -> Period:
    return datetime.combine(first, time()), datetime.combine((last or first) + _DAY, time())


def _month(year: int, month: int) -> Period:
    return datetime(year, month, 1), datetime(year + month // 12, month % 12 + 1, 1)


def _in_digits(text: str, numbers: list[str]) -> Period:
    if len(numbers[0]) == 4:
        match list(map(int, numbers)):
            case [year]:
                return _days(date(year, 1, 1), date(year, 12, 31))
            case [year, month]:
                return _month(year, month)
            case [year, month, day]:
                return _days(date(year, month, day))
    if len(numbers) != 3 or len(numbers[2]) != 4:
        raise ValueError(text)
    day, month, year = map(int, numbers)
    # Whoever writes a date with dots puts the day first.
    if "." not in text and day != month and max(day, month) <= 12:
        either = f"write {date(year, month, day)} or {date(year, day, month)}"
        raise bad_input("ambiguous_date", f'"{text}" may have its day or its month first.', either)
    return _days(date(year, month, day) if month <= 12 else date(year, day, month))


def _with_a_month(words: list[str], today: date) -> Period:
    """With no year, it is the latest such day or month that has begun."""
    [month] = [place + 1 for word in words if (place := _named(word, _MONTHS)) is not None]
    numbers = [word for word in words if _named(word, _MONTHS + _WEEKDAYS) is None and word != "of"]
    years = [int(each) for each in numbers if len(each) == 4]
    days = [int(each) for each in numbers if len(each) != 4]
    [day] = days or [1]
    [year] = years or [today.year if (month, day) <= (today.month, today.day) else today.year - 1]
    return _days(date(year, month, day)) if days else _month(year, month)


def _dates(text: str, now: datetime) -> Period:
    today = now.date()
    if text in ("", "today", "tonight"):
        return _days(today)
    if text in ("yesterday", "last night"):
        return _days(today - _DAY)
    if (weekday := _named(text.removeprefix("last "), _WEEKDAYS)) is not None:
        return _days(today - _DAY * ((today.weekday() - weekday) % 7 or (7 if text.startswith("last") else 0)))
    if ago := re.fullmatch(_AGO, text):
        count = int(ago[1]) if ago[1] and ago[1].isdigit() else 1
        for unit, minutes in _UNITS.items():
            if unit.startswith(ago[2]):
                then = datetime.fromtimestamp(now.timestamp() - count * minutes * 60)
                return _days(then.date()) if minutes >= _UNITS["days"] else (then, then)
    words = re.split(r"[ ./-]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text).rstrip("."))
    if re.fullmatch(r"\d{8}", text):
        return _days(date.fromisoformat(text))
    return _in_digits(text, words) if all(map(str.isdigit, words)) else _with_a_month(words, today)


def _period(text: str, now: datetime) -> Period:
    if text == "now":
        return now, now + timedelta(seconds=1)
    if not (clock := re.search(_CLOCK, text)):
        return _dates(text, now)
    day, after = _dates(text[: clock.start()], now)
    hour = int(clock["hour"])
    if after - day != _DAY or (clock["half"] and not 1 <= hour <= 12):
        raise ValueError(text)
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "pm" else 0)
    zone = clock["zone"] and time.fromisoformat("00:00" + clock["zone"].replace("utc", "z").upper())
    start = day.replace(hour=hour, minute=int(clock["minute"] or 0), second=int(clock["second"] or 0))
    start = start.replace(tzinfo=zone.tzinfo) if zone else start
    # After midnight, "8pm" is the evening that is still going on.
    if not clock.start() and start.timestamp() > now.timestamp():
        start -= _DAY
    return start, start + timedelta(seconds=1 if clock["second"] else 60)


def _unreadable(typed: str) -> Refusal:
    forms = 'write it like 2026-03-14, "2026-03-14 19:30", "14 March", yesterday, friday, 8pm or "3 days ago"'
    return bad_input("bad_time", f'"{typed[:80]}" is not a date or a time.', forms)


def _read(typed: str, now: int) -> tuple[int, int]:
    text = " ".join(typed.lower().replace(",", " ").replace("a.m.", "am").replace("p.m.", "pm").split())
    try:
        start, end = _period(text, datetime.fromtimestamp(now / 1000))
        return round(start.timestamp() * 1000), round(end.timestamp() * 1000)
    except (ValueError, OverflowError, OSError):
        raise _unreadable(typed) from None


def between(since: str | None, until: str | None, now: int) -> range | None:
    """The milliseconds from the start of what `since` names to the end of what `until` names, if either is given."""
    since, until = (since or "").strip(), (until or "").strip()
    if not (since or until):
        return None
    times = range(_read(since, now)[0] if since else 1, _read(until, now)[1] if until else 2**61)
    if not times:
        raise bad_input("empty_period", f'"{since[:80]}" comes after "{until[:80]}".', "give the earlier one as since")
    # The index files a line that has no time under 0, so not even a period from before 1970 may hold that.
    return range(max(times.start, 1), max(times.stop, 2))
