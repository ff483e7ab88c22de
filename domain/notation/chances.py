"""In how many ways the dice of a tree can fall. icepool does the counting, and takes a while to import."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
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

_MOST_STEPS = 250_000
"""About a tenth of a second."""
_NEGLIGIBLE = 1e-10
"""Explosions are followed until a longer run is this unlikely."""
_BASE = 256
"""More than the dice that can show one face."""

Ways = Any
"""An icepool die. Its outcomes are ints with the value on top and a digit for each counted face, so sums stay sums."""


class TooCostly(Exception):
    """Counting these dice would take too long."""


class _Counter:
    def __init__(self, faces: Sequence[int]) -> None:
        self.digits = {face: _BASE**place for place, face in enumerate(faces)}
        self.scale = _BASE ** len(faces)
        self.steps = _MOST_STEPS

    def spend(self, steps: int) -> None:
        self.steps -= steps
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
        self.spend(prod(map(len, parts)) * 12)
        return icepool.map(partial(self._join, value), *parts, star=False)

    def _dice(self, node: Dice) -> Ways:
        count, sides, operators = whole(node.count), whole(node.sides), node.operators
        alone = next((at for at, each in enumerate(operators) if each.name in KEEPS), len(operators))
        fresh, together = icepool.Die(faces_of(sides)), operators[alone:]
        if together and alone == 1 and operators[0].name == "!":
            return self._kept_of_exploded(count, fresh, matching(operators[0], sides), together)
        worth = self._worth(fresh, sides, operators[:alone])
        one = self._mapped(fresh, lambda face: worth(face) * self.scale + self.digits.get(face, 0))
        if not together:
            total = one
            for _ in range(count - 1):
                self.spend(len(total) * len(one))
                total += one
            return total
        # With these, the dice that are kept are not those of a pool of a fixed size.
        if any(each.name == "!" for each in operators) or any(each.name not in (*KEEPS, "cs") for each in together):
            raise TooCostly
        if self.digits or together[-1].name == "cs":
            self.spend(comb(count + len(one) - 1, count) * (count + 6))
            return (
                one.pool(count).expand().map(lambda dice: self._join(partial(_kept_sum, together), *dice), star=False)
            )
        return self._kept({one: count}, together)

    def _kept(self, pool: dict[Ways, int], keeps: Sequence[Operator]) -> Ways:
        count, outcomes = sum(pool.values()), sum(map(len, pool))
        places = range(count)
        for operator in keeps:
            places = places[kept_part(operator, len(places))]
        self.spend(outcomes * count * (count + len(places) ** 2 * outcomes))
        return icepool.Pool(pool)[places.start : places.stop].sum() if places else icepool.Die([0])

    def _kept_of_exploded(self, count: int, fresh: Ways, meets: range, keeps: Sequence[Operator]) -> Ways:
        """Each die's run ends on a face that doesn't explode, so a throw has `count` such faces and any others."""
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
        return icepool.Die(sums, times=[int(each * scale) for each in chances])

    def _mapped(self, die: Ways, change: Callable[[int], Any]) -> Ways:
        self.spend(len(die) * 4)
        changed = {outcome: change(outcome) for outcome in die}
        self.spend(sum(len(each) for each in changed.values() if not isinstance(each, int)) * 4)
        return die.map(changed)

    def _worth(self, fresh: Ways, sides: int, operators: Sequence[Operator]) -> Callable[[int], Any]:
        """What one die that shows a value comes to under these operators: a number, or the ways of several."""
        if not operators:
            return int
        operator, rest = operators[0], self._worth(fresh, sides, operators[1:])
        if operator.name in ("mi", "ma"):
            return lambda value: rest((max if operator.name == "mi" else min)(value, whole(operator.number)))
        meets = matching(operator, sides)
        if operator.name == "cs":
            return lambda value: int(value in meets)
        hits = [face for face in fresh if face in meets]
        if operator.name in ("ro", "rr"):
            again = self._mapped(fresh if operator.name == "ro" else fresh.reroll(hits, depth="inf"), rest)
            return lambda value: again if value in meets else rest(value)
        each_die = int if operator.name == "!!" else rest
        more: Ways = 0

        def exploded(value: int) -> Any:
            if value not in meets:
                return each_die(value)
            self.spend(len(icepool.Die([each_die(value)])) * len(icepool.Die([more])) * 2)
            return each_die(value) + more

        for _ in range(ceil(log(_NEGLIGIBLE, len(hits) / len(fresh))) if hits else 1):
            more = self._mapped(fresh, exploded)
        if operator.name == "!":
            return exploded
        return lambda value: self._mapped(more + value, rest) if value in meets else rest(value)


def _kept_sum(operators: Sequence[Operator], *values: int) -> int:
    kept = sorted(values)
    for operator in operators:
        if operator.name == "cs":
            return sum(value in matching(operator, 0) for value in kept)
        kept = kept[kept_part(operator, len(kept))]
    return sum(kept)


def falls(node: Node, counted: tuple[int, ...] = ()) -> list[Fall] | None:
    """Every way in which some dice can fall, or None if counting them would take too long."""
    counter = _Counter(counted)
    try:
        ways = counter.ways(node)
    except TooCostly:
        return None
    return [
        (outcome // counter.scale, {face: outcome // digit % _BASE for face, digit in counter.digits.items()}, count)
        for outcome, count in ways.items()
    ]
