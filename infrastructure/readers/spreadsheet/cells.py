"""Numbers and words as people type them into cells."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Sequence
from datetime import date, time, timedelta
from functools import cache, lru_cache
from typing import TypeVar

from domain.notation.tree import FATE
from domain.patterns import regex
from infrastructure.readers.values import Outcome, tidy, whole

Cell = str | float | bool | date | time | timedelta
K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_BLANKS = {
    "-",
    "–",
    "—",
    "?",
    "n/a",
    "na",
    "#n/a",
    "nan",
    "null",
    "unknown",
    "#value!",
    "#ref!",
    "#div/0!",
    "#name?",
}
_NEGATIVE = regex(r"\((\d+)\)|(\d+)-")
_NATURAL = regex(r"nat(?:ural)?\.? ?(\d{1,3})!*", re.IGNORECASE)
_NO = {
    *("no", "n", "false", "0", "none", "n/a", "-", "–", "—", "[]", "nein", "falsch", "non", "faux", "falso", "não"),
    *("public", "publicroll", "public roll", "roll", "all", "everyone", "table", "players", "open", "visible", "shown"),
}
_CLOSING = " .,;:!。、"
OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("success", "succeeded", "pass", "passed", "hit", "critical success"), "success"),
    **dict.fromkeys(("partial", "partial success", "mixed"), "partial"),
    **dict.fromkeys(("failure", "fail", "failed", "miss", "critical failure"), "failure"),
}


def each(parse: Callable[[K], V], column: Sequence[K]) -> list[V]:
    """Parse a column. It has few distinct values, so each is parsed once."""
    return list(map(cache(parse), column))


@lru_cache(maxsize=4096, typed=True)
def text(cell: Cell) -> str | None:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    words = tidy(str(cell))
    # The apostrophe that keeps a spreadsheet from running text as a formula.
    return words[1:] if words and words[0] == "'" and words[1:2] in ("=", "+", "-", "@") else words


def known(cell: Cell) -> str | None:
    """Text, unless it is one of the marks for a blank."""
    words = text(cell)
    return None if words is None or words.lower() in _BLANKS else words


@lru_cache(maxsize=1024, typed=True)
def number(cell: Cell) -> int | None:
    digits = unicodedata.normalize("NFKC", text(cell) or "").replace("−", "-").replace("–", "-")
    if negative := _NEGATIVE.fullmatch(digits):
        digits = f"-{negative[1] or negative[2]}"
    return whole(re.sub(r"^(DC ?|AC ?)|(?<=[+-]) |(?<=\d),\d\d?$", "", digits, flags=re.IGNORECASE))


def natural(cell: Cell) -> int | None:
    """The 20 in "Nat20"."""
    found = _NATURAL.fullmatch(text(cell) or "")
    return int(found[1]) if found else None


@lru_cache(maxsize=1024, typed=True)
def faces(cell: Cell) -> tuple[int | None, ...]:
    """One face or several: "12", "Nat20", "8 16", "[8, ?]"."""
    words = text(cell) or ""
    if (one := natural(cell) or (None if re.fullmatch(r"\d+,[1-9]\d?", words) else number(cell))) is not None:
        return (one,)
    parts = re.split(r"[ ,;/]+", words.strip("[]() "))
    if all(part.lstrip("-").isdecimal() or part == "?" for part in parts):
        return tuple(map(whole, parts))
    return (None,) if words else ()


def sizes(cell: Cell) -> tuple[int | None, ...]:
    return faces((text(cell) or "").lower().replace("d", "").replace("f", str(FATE)))


def outcome(cell: Cell) -> Outcome | None:
    return OUTCOMES.get(unicodedata.normalize("NFKC", text(cell) or "").casefold().rstrip(_CLOSING))


def secrecy(cell: Cell) -> str | None:
    """None for a public roll, "dc" for a hidden DC. Any mark that isn't a plain no makes a secret."""
    word = (text(cell) or "no").lower()
    return None if word in _NO else word
