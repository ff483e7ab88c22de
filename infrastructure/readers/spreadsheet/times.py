"""Dates and times as people and spreadsheets spell them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, partial

from msgspec import Struct

from domain.hints import retry
from domain.patterns import regex
from domain.refusals import bad_input
from infrastructure.readers.found_log import DateOrder
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.spreadsheet.tabs import Tab
from infrastructure.readers.values import moment

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_OFFSET = regex(r"\s*0?(\d\d?:\d\d:\d\d)\s*")
_CLOCK = regex(
    r"(?<![\d:])(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?![\d:])"
    r" ?(?:([ap])\.?m\b\.?)? ?(z|utc|gmt)?([+-]\d\d:?\d\d)?",
    re.IGNORECASE,
)
_NUMERIC = regex(r"(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)\b")
_DATE_FIRST = regex(rf"\s*+{_NUMERIC.pattern}")
_YEAR_FIRST = regex(r"(\d{4})[/.-](\d{1,2})[/.-](\d{1,2})(?!\d)")
_SERIAL = regex(r"[3-6]\d{4}(\.\d+)?")
_DAY_ZERO = datetime(1899, 12, 30)


class When(Struct, frozen=True, gc=False):
    time: int | None = None
    clock: str | None = None
    day: date | None = None
    written: str = ""
    """The same in every spelling and on every machine, for a roll's identity."""
    local: bool = False


def date_order(written: Iterable[Cell], chosen: DateOrder | None) -> DateOrder:
    """Whether 01/02/2024 has its day first: as chosen, or as the file's other dates show."""
    dates = list(filter(None, map(_DATE_FIRST.match, [cell for cell in written if isinstance(cell, str)])))
    day_first = any(int(found[1]) > 12 or found[2] == "." for found in dates)
    month_first = any(int(found[3]) > 12 for found in dates)
    doubtful = [found[0] for found in dates if int(found[1]) != int(found[3]) and _is_real(int(found[4]))]
    if chosen is None and doubtful and day_first == month_first:
        raise bad_input(
            "ambiguous_dates",
            f"the date {doubtful[0].strip()} could have its day or its month first, and the file doesn't settle it.",
            retry("say that the day comes first", dates="dmy"),
            retry("say that the month does", dates="mdy"),
        )
    return chosen or ("dmy" if day_first else "mdy")


def whens_of(tab: Tab, order: DateOrder) -> list[When]:
    # An xlsx date has no zone, and letitroll's own are in UTC.
    return list(map(cache(partial(_when, order, tab.is_export)), tab["date"], tab["time"]))


def _when(order: DateOrder, utc: bool, day_cell: Cell, time_cell: Cell) -> When:
    """A moment needs both a day and a time of day. With no zone it is this machine's local time."""
    if not day_cell and (offset := _OFFSET.fullmatch(str(time_cell))):
        return When(None, offset[1], None, offset[1])
    words = " ".join(filter(None, [_spelled(day_cell), _spelled(time_cell)]))
    clock = _CLOCK.search(words)
    day = day_in(_CLOCK.sub(" ", words), order)
    if day is None:
        return When(None, words or None, None, words)
    try:
        exact = _combined(day, clock, utc) if clock else None
    except ValueError:
        exact = None
    if exact is None:
        return When(None, day.isoformat(), day, day.isoformat())
    written = (exact.astimezone(UTC) if exact.tzinfo else exact).isoformat()
    return When(moment(exact.timestamp() * 1000), None, day, written, exact.tzinfo is None)


def _spelled(cell: Cell) -> str | None:
    words = cells.known(cell)
    if words and _SERIAL.fullmatch(words):
        exact = _DAY_ZERO + timedelta(seconds=round(float(words) * 86400))
        return str(exact if exact.time() != time() else exact.date())
    return words


def _combined(day: date, clock: re.Match[str], utc: bool) -> datetime:
    hour = int(clock[1])
    if clock[4]:
        hour = hour % 12 + 12 * (clock[4].lower() == "p")
    zone = clock[6] or ("+00:00" if clock[5] or utc else "")
    return datetime.fromisoformat(f"{day}T{hour:02}:{clock[2]}:{clock[3] or '00'}{zone}")


def day_in(words: str, order: DateOrder) -> date | None:
    if found := _YEAR_FIRST.search(words):
        year, month, day = map(int, found.groups())
        if year < 100:
            return None  # written out in full, it is no short form of this century's
    elif found := _NUMERIC.search(words):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if order == "mdy":
            day, month = month, day
    else:
        months = [word for word in re.findall(r"\b([a-z]{3})[a-z]*", words.lower()) if word in _MONTHS]
        numbers = re.findall(r"\d{1,5}", words)
        if len(months) != 1 or len(numbers) != 2:
            return None
        day, year = map(int, sorted(numbers, key=lambda digits: len(digits) > 2))
        month = _MONTHS.index(months[0]) + 1
    try:
        return date(year + 2000 if year < 100 else year, month, day) if _is_real(year) else None
    except ValueError:
        return None


def _is_real(year: int) -> bool:
    """Any other year is in the game's own calendar, and its date stays text."""
    return year < 100 or 1970 < year < 2200
