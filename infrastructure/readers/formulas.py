"""How a roll's dice and numbers make its total, as far as the text of its formula tells."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundDie
from domain.notation.tree import FATE
from domain.patterns import regex
from infrastructure.readers.values import Modifiers, adds_up, tidy, whole

_TOKEN = regex(
    r"(?<![a-zA-Z\d])(?P<count>\d{0,9})(?:[dD](?P<sides>\d{1,9}|[fF%])|t(?=\[))(?P<rules>(?:[a-zA-Z!<>=]++\d*+)*+)"
    r"|(?P<number>\d++(?:\.\d++)?)(?=(?:[\s)]{0,9}\[(?P<label>[^\[\]]*+)\])?)"
    r"|\[[^\[\]]*+\]"
    r"|(?P<mark>[-+()*/])"
)
_LETTERED = {"%": 100, "F": FATE, "f": FATE}
_FLOOR = regex(r"min(\d{1,9})")
# Roll20 has no minimum, so sheets write Reliable Talent as the higher of a d20 and a 10.
_HIGHER_OF = regex(r"\{\s*(1?d20)[^,{}]*+,\s*(?:0d\d+\s*\+\s*)?(\d+)\s*\}kh?1")


class Term(Struct, frozen=True, gc=False):
    """Some dice of one size, such as the "- 2d4" of a formula."""

    number: int
    sides: int | None
    sign: int
    floor: int
    """The least that each counts as."""


class Working(Struct, frozen=True, gc=False):
    dice: tuple[FoundDie, ...]
    counts: tuple[int, ...] = ()
    modifiers: Modifiers = ()
    doubled: int | None = None
    """As in a `FoundRoll`."""


class Formula(Struct, frozen=True, gc=False):
    terms: tuple[Term, ...]
    modifiers: Modifiers


@lru_cache(maxsize=4096)
def formula_of(text: str) -> Formula:
    terms, modifiers = [], []
    brackets = [1]
    sign, is_added, is_sum = 1, True, True
    for token in _TOKEN.finditer(_HIGHER_OF.sub(r"\1min\2", text)):
        mark = token["mark"]
        if mark in ("+", "-"):
            sign, is_added = -sign if mark == "-" else sign, True
        elif mark == "(":
            brackets.append(brackets[-1] * sign)
            sign = 1
        else:
            if mark == ")" and len(brackets) > 1:
                brackets.pop()
            elif token["number"] and is_added and (number := whole(token["number"])):
                modifiers.append((tidy(token["label"]) or "", brackets[-1] * sign * number))
            elif token["count"] is not None and (number := int(token["count"] or 1)):
                sides = _LETTERED.get(token["sides"]) or whole(token["sides"])
                floor = _FLOOR.search(token["rules"])
                terms.append(Term(number, sides, brackets[-1] * sign, int(floor[1]) if floor else 0))
            sign, is_added, is_sum = 1, False, is_sum and mark not in ("*", "/")
    return Formula(tuple(terms), tuple(modifiers) if is_sum else ())


def worked_out(text: str | None, dice: tuple[FoundDie, ...], total: int | None) -> Working:
    """The formula's sum, if it comes to the total. Otherwise only the dice are certain."""
    if text and "*" in text and (working := _doubling(text, dice, total)):
        return working
    formula = formula_of(text or "")
    terms, modifiers = formula.terms, formula.modifiers
    if any(term.sign < 0 or term.floor for term in terms) and (owners := _term_of_each(terms, dice)):
        pairs = list(zip(owners, dice, strict=True))
        # A die that is raised to its minimum is drawn as one that was dropped.
        pairs = [(term, replace(die, kept=True) if term.floor and term.number == 1 else die) for term, die in pairs]
        counts = tuple(term.sign * max(die.face or 0, term.floor) for term, die in pairs if die.kept)
        standing = tuple(die for _, die in pairs)
        if adds_up(modifiers, standing, counts, total):
            plain = counts == tuple(die.face for die in standing if die.kept)
            return Working(standing, () if plain else counts, modifiers)
    return Working(dice, (), modifiers if adds_up(modifiers, dice, (), total) else ())


def _doubling(text: str, dice: tuple[FoundDie, ...], total: int | None) -> Working | None:
    """A critical hit such as "2 * (1d8 + 4) + 1d10", if that comes to the total."""
    parts = _multiplied(text)
    terms = [Term(number, sides, factor, 0) for number, sides, factor in parts if sides]
    # Persistent damage is dealt on later turns, so its dice may not have been thrown.
    owners = _term_of_each(terms, dice) or _term_of_each([term for term in terms if term.sign], dice)
    if not owners or not any(abs(factor) == 2 for *_, factor in parts):
        return None
    counts = tuple(term.sign * (die.face or 0) for term, die in zip(owners, dice, strict=True) if die.kept)
    flats = [(number, factor) for number, sides, factor in parts if not sides and factor]
    modifiers = tuple(("", number * factor) for number, factor in flats)
    if not adds_up(modifiers, dice, counts, total):
        return None
    return Working(dice, counts, modifiers, sum(number * factor // 2 for number, factor in flats if abs(factor) == 2))


@lru_cache(maxsize=4096)
def _multiplied(text: str) -> Sequence[tuple[int, int | None, int]]:
    """Each number, or count of dice with their size, and the factor with which it goes into the total."""
    parts: list[tuple[int, int | None, int]] = []
    opened: list[tuple[int, int]] = []
    start, factor, before = 0, 1, ""
    tokens = list(_TOKEN.finditer(text[:500]))

    def multiply(by: int) -> None:
        parts[start:] = [(number, sides, each * by) for number, sides, each in parts[start:]]

    for token, after in zip(tokens, [*(each["mark"] for each in tokens[1:]), None], strict=False):
        mark, number = token["mark"], whole(token["number"] or token["count"] or 1) or 0
        if mark == "-":
            factor = -factor
        elif mark == "(":
            opened.append((len(parts), factor))
            factor = 1
        elif mark == ")" and opened:
            start, outer = opened.pop()
            multiply(outer)
        elif token["number"] and after == "*":
            factor, mark = factor * number, "factor"
        elif token["number"] and before == "*":
            multiply(number)
        elif token["number"] or token["count"] is not None:
            start = len(parts)
            parts.append((number, whole(token["sides"]), factor))
            factor = 1
        elif "persistent" in token[0] or "bleed" in token[0]:
            multiply(0)
        before = "" if before == "factor" else mark or ""
    return parts


def _term_of_each(terms: Sequence[Term], dice: Sequence[FoundDie]) -> list[Term] | None:
    if sum(term.number for term in terms) == len(dice):
        return [term for term in terms for _ in range(term.number)]
    # Rerolls and explosions add dice, and then only a die's size tells its term.
    by_size = {term.sides: replace(term, number=0) for term in terms}
    if len(by_size) == len(terms) and all(die.sides in by_size for die in dice):
        return [by_size[die.sides] for die in dice]
    return None
