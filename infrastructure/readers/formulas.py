"""How a roll's dice and numbers make its total, as far as the text of its formula tells."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from domain.found_rolls import FoundDie
from domain.notation.tree import FATE
from infrastructure.readers.values import Modifiers, adds_up, tidy, whole

_TOKEN = re.compile(
    r"(?<![a-zA-Z\d])(?P<count>\d{0,9})(?:[dD](?P<sides>\d{1,9}|[fF%])|t(?=\[))(?P<rules>(?:[a-zA-Z!<>=]++\d*+)*+)"
    r"|(?P<number>\d++(?:\.\d++)?)(?=(?:[\s)]{0,9}\[(?P<label>[^\[\]]*+)\])?)"
    r"|\[[^\[\]]*+\]"
    r"|(?P<mark>[-+()*/])"
)
_LETTERED = {"%": 100, "F": FATE, "f": FATE}
_FLOOR = re.compile(r"min(\d{1,9})")
# Roll20 has no minimum, so sheets write Reliable Talent as the higher of a d20 and a 10.
_HIGHER_OF = re.compile(r"\{\s*(1?d20)[^,{}]*+,\s*(?:0d\d+\s*\+\s*)?(\d+)\s*\}kh?1")


class Term(NamedTuple):
    """Some dice of one size, such as the "- 2d4" of a formula."""

    number: int
    sides: int | None
    sign: int
    floor: int
    """The least that each counts as."""


class Working(NamedTuple):
    dice: tuple[FoundDie, ...]
    counts: tuple[int, ...] = ()
    modifiers: Modifiers = ()


class Formula(NamedTuple):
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
    terms, modifiers = formula_of(text or "")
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


def _term_of_each(terms: Sequence[Term], dice: Sequence[FoundDie]) -> list[Term] | None:
    if sum(term.number for term in terms) == len(dice):
        return [term for term in terms for _ in range(term.number)]
    # Rerolls and explosions add dice, and then only a die's size tells its term.
    by_size = {term.sides: term._replace(number=0) for term in terms}
    if len(by_size) == len(terms) and all(die.sides in by_size for die in dice):
        return [by_size[die.sides] for die in dice]
    return None
