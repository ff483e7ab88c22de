"""In how many ways the dice of a tree can fall. icepool does the counting, and takes a while to import.

Some dice would take hours to count. So each piece of work is paid for out of a budget of steps before it is done, and
the count is given up when the budget runs out. A clock would do it too, but a roll must get the same odds, or none,
on every machine: they go into the stored tally of luck, which `verify` works out again.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from math import ceil, comb, log, prod
from typing import Any

import icepool

from domain.notation.formulas import SIGNS, Fall
from domain.notation.tree import (
    KEEPS,
    Binary,
    Choice,
    Dice,
    Node,
    Operator,
    Unary,
    faces_of,
    kept_part,
    matching,
    whole,
)

_MOST_STEPS = 270_000
"""About a tenth of a second. A step is to multiply two small counts, and add the product to a third."""
_STEPS_TO_MAKE_A_DIE = 60
_NEGLIGIBLE = 1e-10
"""Explosions are followed until a longer run is this unlikely."""
_BASE = 256
"""More than the number of dice that can show one face."""

Ways = Any
"""An icepool die: a count of ways for each outcome.

A rulebook may ask how many dice show certain faces. So an outcome is one int, written in base `_BASE`: its lowest
digits are how many dice show each of those faces, and the rest is the dice's value. Adding outcomes adds all of these.
"""


class TooCostly(Exception):
    """Counting these dice would take too long."""


def _bits(*dice: Ways) -> int:
    """How long the counts can be when these dice are thrown together. A plain number has no count."""
    return sum(each.denominator().bit_length() for each in dice if type(each) is not int)


def _outcomes(die: Ways) -> int:
    return 1 if type(die) is int else len(die)


class _Counter:
    def __init__(self, faces: Sequence[int], steps: int) -> None:
        self.digits = {face: _BASE**place for place, face in enumerate(faces)}
        self.scale = _BASE ** len(faces)
        self.steps = steps

    def spend(self, steps: int, bits: int = 0) -> None:
        """Counts are exact, so they grow long. Multiplying two takes time by the square of their length in `bits`."""
        self.steps -= _STEPS_TO_MAKE_A_DIE + steps + steps * bits * (bits + 1_000) // 1_000_000
        if self.steps < 0:
            raise TooCostly

    def ways(self, node: Any) -> Ways:
        kind = type(node)
        if kind is int:
            return icepool.Die([node * self.scale])
        if kind is Dice:
            return self._dice(node)
        if kind is Binary:
            return self._joined(SIGNS[node.sign], self.ways(node.left), self.ways(node.right))
        if kind is Choice:
            return self._joined(partial(_kept_sum, [node.keep]), *map(self.ways, node.options))
        return self._joined(int.__neg__, self.ways(node.inner)) if kind is Unary else self.ways(node.inner)

    def _join(self, value: Callable[..., int], *outcomes: int) -> int:
        values, counts = zip(*(divmod(each, self.scale) for each in outcomes), strict=True)
        return int(value(*values) * self.scale + sum(counts))

    def _joined(self, value: Callable[..., int], *parts: Ways) -> Ways:
        self.spend(prod(map(len, parts)) * (10 + 3 * len(parts)), _bits(*parts))
        return icepool.map(partial(self._join, value), *parts, star=False)

    def _sum(self, one: Ways, other: Ways) -> Ways:
        """Either may be a plain number."""
        if type(one) is not int or type(other) is not int:
            first, second = _outcomes(one), _outcomes(other)
            # With counted faces, few of the pairs fall on the same outcome, and each new outcome has to be stored.
            self.spend(first * second * (2 if self.digits else 1) + 3 * (first + second), _bits(one, other))
        return one + other

    def _times(self, one: Ways, count: int) -> Ways:
        """The sum of so many like dice."""
        if count == 1:
            return one
        # Doubling takes fewer steps than adding one by one, unless counted faces multiply the outcomes.
        if count % 2 or self.digits:
            return self._sum(self._times(one, count - 1), one)
        half = self._times(one, count // 2)
        return self._sum(half, half)

    def _outcome(self, worth: Ways, face: int) -> Ways:
        """Of one die that first showed this face, and came to `worth`."""
        if self.digits and type(worth) is not int:
            return self._mapped(worth, lambda value: self._outcome(value, face))
        return worth * self.scale + self.digits.get(face, 0) if self.digits else worth

    def _dice(self, node: Dice) -> Ways:
        count, sides, operators = whole(node.count), whole(node.sides), node.operators
        alone = next((at for at, each in enumerate(operators) if each.name in KEEPS), len(operators))
        fresh, together = icepool.Die(faces_of(sides)), operators[alone:]
        if together and alone == 1 and operators[0].name == "!":
            return self._kept_of_exploded(count, fresh, matching(operators[0], sides), together)
        worth = self._worth(fresh, sides, operators[:alone])
        one = self._mapped(fresh, lambda face: self._outcome(worth(face), face))
        if not together:
            return self._times(one, count)
        # icepool keeps dice from a pool of a fixed size, so none may be added before that, or changed after.
        if any(each.name == "!" for each in operators) or any(each.name not in (*KEEPS, "cs") for each in together):
            raise TooCostly
        if self.digits or together[-1].name == "cs":
            self.spend(comb(count + len(one) - 1, count) * (4 * count + 70), _bits(one) * count)
            return (
                one.pool(count).expand().map(lambda dice: self._join(partial(_kept_sum, together), *dice), star=False)
            )
        return self._kept({one: count}, together)

    def _kept(self, pool: dict[Ways, int], keeps: Sequence[Operator]) -> Ways:
        count, outcomes = sum(pool.values()), sum(map(len, pool))
        places = range(count)
        for operator in keeps:
            places = places[kept_part(operator, len(places))]
        bits = sum(_bits(die) * times for die, times in pool.items())
        self.spend(outcomes * count * (count + 20 + len(places) ** 2 * outcomes), bits)
        return icepool.Pool(pool)[places.start : places.stop].sum() if places else icepool.Die([0])

    def _kept_of_exploded(self, count: int, fresh: Ways, meets: range, keeps: Sequence[Operator]) -> Ways:
        """For dice like 4d6!kh3.

        Each die's run of explosions ends on a face that doesn't explode. So a throw is exactly `count` such faces and
        some number of faces that do, and each such number is a pool of a fixed size.
        """
        if self.digits or any(each.name not in KEEPS for each in keeps):
            raise TooCostly
        hits = icepool.Die([face for face in fresh if face in meets])
        ends = icepool.Die([face for face in fresh if face not in meets])
        sums: list[Ways] = []
        chances, left = [], Fraction(1)
        while left > _NEGLIGIBLE:
            more = len(sums)
            sums.append(self._kept({ends: count, hits: more} if more else {ends: count}, keeps))
            ways = comb(count + more - 1, more) * len(hits) ** more * len(ends) ** count
            chances.append(Fraction(ways, len(fresh) ** (count + more)))
            left -= chances[-1]
        scale = len(fresh) ** (count + more)
        self.spend(sum(map(len, sums)) * 4, scale.bit_length() + _bits(sums[-1]))
        return icepool.Die(sums, times=[int(each * scale) for each in chances])

    def _mapped(self, die: Ways, change: Callable[[int], Any]) -> Ways:
        """`change` gives a number or a die for each outcome, and pays for the dice that it makes."""
        self.spend(len(die) * 10, _bits(die))
        changed = {outcome: change(outcome) for outcome in die}
        if dice := [each for each in changed.values() if type(each) is not int]:
            # icepool brings all of them to one denominator.
            self.spend(sum(len(each) + 4 for each in dice) * 3, _bits(die) + max(map(_bits, dice)))
        return die.map(changed)

    def _worth(self, fresh: Ways, sides: int, operators: Sequence[Operator]) -> Callable[[int], Any]:
        """What one die that shows a value comes to under these operators: a number, or the ways of several."""
        if not operators:
            return int
        operator, rest = operators[0], cache(self._worth(fresh, sides, operators[1:]))
        if operator.name in ("mi", "ma"):
            return lambda value: rest((max if operator.name == "mi" else min)(value, whole(operator.number)))
        meets = matching(operator, sides)
        if operator.name == "cs":
            return lambda value: int(value in meets)
        self.spend(len(fresh) * 6)
        hits = [face for face in fresh if face in meets]
        if operator.name in ("ro", "rr"):
            again = self._mapped(fresh if operator.name == "ro" else fresh.reroll(set(hits), depth="inf"), rest)
            return lambda value: again if value in meets else rest(value)
        each_die = int if operator.name == "!!" else rest
        # What an explosion adds. Each round of the loop below follows it one die further.
        more: Ways = 0

        def exploded(value: int) -> Any:
            return self._sum(each_die(value), more) if value in meets else each_die(value)

        for _ in range(ceil(log(_NEGLIGIBLE, len(hits) / len(fresh))) if hits else 1):
            more = self._mapped(fresh, exploded)
        if operator.name == "!":
            return exploded
        return lambda value: self._mapped(self._sum(more, value), rest) if value in meets else rest(value)


def _kept_sum(operators: Sequence[Operator], *values: int) -> int:
    kept = sorted(values)
    for operator in operators:
        if operator.name == "cs":
            return sum(value in matching(operator, 0) for value in kept)
        kept = kept[kept_part(operator, len(kept))]
    return sum(kept)


def falls(node: Node, counted: tuple[int, ...] = (), sharers: int = 1) -> list[Fall] | None:
    """Every way in which some dice can fall, or None if counting them would take too long.

    `counted` are the faces that a rulebook counts. `sharers` is how many counts of one roll share the budget.
    """
    counter = _Counter(counted, _MOST_STEPS // sharers)
    try:
        ways = counter.ways(node)
    except TooCostly:
        return None
    return [
        (outcome // counter.scale, {face: outcome // digit % _BASE for face, digit in counter.digits.items()}, count)
        for outcome, count in ways.items()
    ]
