"""Throwing the dice of a tree. Faces are drawn from left to right: a term's own dice, then those that it adds."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from msgspec import Struct

from domain.notation.formulas import SIGNS
from domain.notation.tree import (
    KEEPS,
    MOST_ADDED,
    TENS,
    UNITS,
    Binary,
    Choice,
    Dice,
    Labelled,
    Operator,
    Unary,
    kept_part,
    label_key,
    matching,
    percentile,
    whole,
)

Draw = Callable[[int], int]
"""Gives the next face of a die with that many sides."""


class Die(Struct, gc=False):
    sides: int
    face: int
    value: int
    """What it counts as. That is its face, unless !! or a units die added to it, or mi or ma changed it."""
    kept: bool = True
    added: bool = False
    """It was thrown for an explosion or a reroll, and not with the first dice."""
    fate: str = ""
    """Empty, "exploded", "rerolled", "dropped", or "merged" if !! added its face to another die."""
    merged: "tuple[Die, ...]" = ()
    """The dice that were merged into this one, which count only while it does."""
    label: str = ""
    """That of its term, as `label_key` spells it."""


class Tray:
    """One throw, with the dice of each of its terms."""

    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.terms: list[list[Die]] = []
        self.room = MOST_ADDED
        self.cause: Die | None = None
        """The die whose explosion or reroll was last drawn for."""

    @property
    def dice(self) -> list[Die]:
        return [die for term in self.terms for die in term]

    def throw(self, node: Any) -> int:
        kind = type(node)
        if kind is Dice:
            return self._dice(node)
        if kind is Binary:
            return SIGNS[node.sign](self.throw(node.left), self.throw(node.right))
        if kind is int:
            return int(node)
        if kind is Choice:
            return self._choice(node)
        if kind is Labelled:
            return self._labelled(node)
        return -self.throw(node.inner) if kind is Unary else self.throw(node.inner)

    def _labelled(self, node: Labelled) -> int:
        start, label = len(self.terms), label_key(node.label)
        value = self.throw(node.inner)
        for term in self.terms[start:]:
            for die in term:
                die.label = die.label or label
        return value

    def _percentile(self, node: Any, tens: list[Die]) -> int:
        """Each tens die is read with the one units die before any is kept, since 00 is the highest beside a 0."""
        units = self.draw(UNITS)
        for die in tens:
            die.value = percentile(die.face, units)
        kept = (min if node.operators and node.operators[0].name == "kl" else max)(tens, key=attrgetter("value"))
        _drop(die for die in tens if die is not kept)
        tens.append(Die(UNITS, units, 0))
        return kept.value

    def _choice(self, node: Choice) -> int:
        thrown = []
        for option in node.options:
            start = len(self.terms)
            thrown.append((self.throw(option), self.terms[start:]))
        ranked = sorted(thrown, key=lambda each: each[0], reverse=True)[::-1]
        kept = kept_part(node.keep, len(ranked))
        for _, terms in ranked[: kept.start] + ranked[kept.stop :]:
            _drop([die for term in terms for die in term if die.kept])
        return sum(value for value, _ in ranked[kept])

    def _dice(self, node: Any) -> int:
        sides, draw = node.sides, self.draw
        dice = [Die(sides, face := draw(sides), face) for _ in range(node.count)]
        self.terms.append(dice)
        if sides == TENS and dice:
            return self._percentile(node, dice)
        for operator in node.operators:
            live = [die for die in dice if die.kept and die.fate != "merged"]
            if operator.name in KEEPS:
                # Of equal dice, the one that was thrown first is kept.
                ranked = sorted(live if operator.name in ("kl", "dh") else live[::-1], key=attrgetter("value"))
                kept = kept_part(operator, len(ranked))
                _drop(ranked[: kept.start] + ranked[kept.stop :])
            elif operator.name in ("mi", "ma"):
                for die in live:
                    die.value = (max if operator.name == "mi" else min)(die.value, whole(operator.number))
            elif operator.name == "cs":
                meets = matching(operator, sides)
                return sum(die.value in meets for die in live)
            else:
                self._add(operator, sides, dice, live)
        return sum([die.value for die in dice if die.kept])

    def _add(self, operator: Operator, sides: int, dice: list[Die], live: list[Die]) -> None:
        """Explode or reroll. Each die that waits for that is paired with the first of its run, which !! adds to."""
        meets, name = matching(operator, sides), operator.name
        waiting = [(die, die) for die in live if die.value in meets]
        for die, first in waiting:
            if not self.room:
                return
            self.room, self.cause = self.room - 1, die
            new = Die(sides, face := self.draw(sides), face, added=True)
            dice.append(new)
            if name == "!!":
                first.value, new.value, new.fate = first.value + face, 0, "merged"
                first.merged += (new,)
            if name in ("ro", "rr"):
                die.kept, die.fate = False, "rerolled"
            elif die.fate != "merged":
                die.fate = "exploded"
            if name != "ro" and face in meets:
                waiting.append((new, first))


def _drop(dice: Iterable[Die]) -> None:
    for die in dice:
        die.kept, die.fate = False, "dropped"
        _drop(die.merged)
