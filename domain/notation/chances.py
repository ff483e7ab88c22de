"""In how many ways the dice of a tree can fall. icepool does the counting, and takes a while to import.

Some dice would take hours to count. So each piece of work is paid for out of a budget of steps before it is done, and
the count is given up when the budget runs out. A clock would do it too, but a roll must get the same odds, or none,
on every machine: they go into the stored tally of luck, which `verify` works out again.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import product
from math import ceil, comb, lcm, log, prod
from typing import Any

import icepool

from domain.notation.formulas import SIGNS, Fall, Question
from domain.notation.pools import Pool
from domain.notation.tree import (
    KEEPS,
    TENS,
    UNITS,
    Binary,
    Choice,
    Dice,
    Labelled,
    Node,
    Operator,
    Unary,
    faces_of,
    kept_part,
    label_key,
    matching,
    percentile,
    sizes_of,
    whole,
)

_MOST_STEPS = 1_200_000
"""About a fifth of a second. A step is to multiply two small counts, and add the product to a third."""
_FOR_QUESTIONS = 5
"""Ordinary dice have many more outcomes once a rulebook asks about their faces, and get so many times the steps."""
_MOST_OUTCOMES = 30_000
"""Adding a die to more than these would make too many to judge."""
_STEPS_TO_MAKE_A_DIE = 60
_NEGLIGIBLE = 1e-10
"""Explosions are followed until a longer run is this unlikely."""
_RAREST = 10**15
"""Of a sum of exploding dice, an outcome that comes less than once in so many throws is left out."""
_BASE = 1_024
"""More than the number of dice that can show one face, and than any face with `_SHOWN` added."""
_SHOWN = 2
"""Added to a face in its digit, so that a Fate die's -1 differs from a die that was not thrown."""

Ways = Any
"""An icepool die: a count of ways for each outcome.

A rulebook may ask how many dice show certain faces, or what one die shows. So an outcome is one int, written in base
`_BASE`: its lowest digits are the answers, and the rest is the dice's value. Adding outcomes adds all of these.
"""
Asked = tuple[Question, ...]
"""The questions that look at one die."""


class TooCostly(Exception):
    """Counting these dice would take too long."""


def _bits(*dice: Ways) -> int:
    """How long the counts can be when these dice are thrown together. A plain number has no count."""
    return sum(each.denominator().bit_length() for each in dice if type(each) is not int)


def _outcomes(die: Ways) -> int:
    return 1 if type(die) is int else len(die)


class _Counter:
    def __init__(self, questions: Sequence[Question], steps: int) -> None:
        self.digits = {question: _BASE**place for place, question in enumerate(questions)}
        self.scale = _BASE ** len(questions)
        self.thrown: Counter[str] = Counter()
        """How many dice the terms so far have under each label, and in all under none."""
        self.steps = steps
        self.has_exploded = False

    def spend(self, steps: int, bits: int = 0, fixed: int = _STEPS_TO_MAKE_A_DIE) -> None:
        """Counts are exact, so they grow long. Multiplying two takes time by the square of their length in `bits`."""
        self.steps -= fixed + steps + steps * bits * (bits + 1_000) // 1_000_000
        if self.steps < 0:
            raise TooCostly

    def ways(self, node: Any, label: str = "") -> Ways:
        kind = type(node)
        if kind is int:
            return icepool.Die([node * self.scale])
        if kind is Dice:
            return self._dice(node, label) if node.count else icepool.Die([0])
        if kind is Binary:
            left, right = self.ways(node.left, label), self.ways(node.right, label)
            return self._sum(left, right) if node.sign == "+" else self._joined(SIGNS[node.sign], left, right)
        if kind is Choice:
            return self._kept([(self.ways(each, label), 1) for each in node.options], [node.keep])
        inner = self.ways(node.inner, label_key(node.label) if kind is Labelled else label)
        return self._joined(int.__neg__, inner) if kind is Unary else inner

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
            if max(first, second) > _MOST_OUTCOMES:
                raise TooCostly
            # With counted faces, few of the pairs fall on the same outcome, and each new outcome has to be stored.
            self.spend(first * second * (2 if self.digits else 1) + 3 * (first + second), _bits(one, other))
        total = one + other
        if not self.has_exploded or type(total) is int:
            return total
        least = total.denominator() // _RAREST
        return icepool.Die({outcome: ways for outcome, ways in total.items() if ways > least})

    def _times(self, one: Ways, count: int) -> Ways:
        """The sum of so many like dice."""
        if count == 1:
            return one
        # Doubling takes fewer steps than adding one by one, unless counted faces multiply the outcomes.
        if count % 2 or self.digits:
            return self._sum(self._times(one, count - 1), one)
        half = self._times(one, count // 2)
        return self._sum(half, half)

    def _asked(self, label: str) -> Asked:
        """Of the next die."""
        self.thrown.update({"", label})
        seeing = (each for each in self.digits if each.label in ("", label))
        return tuple(each for each in seeing if each.place in (0, self.thrown[each.label]))

    def _die(self, faces: Ways, worth: Callable[[int], Any], asked: Asked) -> Ways:
        """The outcomes of one die that first shows one of these faces."""

        def outcome(face: int) -> Any:
            answers = sum(self.digits[each] * (face + _SHOWN if each.place else face in each.faces) for each in asked)
            if type(value := worth(face)) is int or not self.digits:
                return value * self.scale + answers if self.digits else value
            return self._mapped(value, lambda each: each * self.scale + answers)

        return self._mapped(faces, outcome)

    def _dice(self, node: Dice, label: str) -> Ways:
        sides, operators, asked = whole(node.sides), node.operators, [self._asked(label) for _ in sizes_of(node)]
        if sides == TENS:
            return self._percentile(Counter(asked[:-1]), asked[-1], operators)
        alone = next((at for at, each in enumerate(operators) if each.name in KEEPS), len(operators))
        fresh, together = icepool.Die(faces_of(sides)), operators[alone:]
        # Dice are kept from a pool of a fixed size, so none may be changed after that.
        if any(each.name not in (*KEEPS, "cs") for each in together):
            raise TooCostly
        if together and alone == 1 and operators[0].name == "!":
            return self._kept_of_exploded(Counter(asked), fresh, matching(operators[0], sides), together)
        if together and any(each.name == "!" for each in operators):
            raise TooCostly
        worth = self._worth(fresh, sides, operators[:alone])
        kinds = [(self._die(fresh, worth, each), count) for each, count in Counter(asked).items()]
        if together:
            return self._kept(kinds, together)
        # A die whose face is asked for has the most outcomes, so it is added last.
        return reduce(self._sum, (self._times(*each) for each in sorted(kinds, key=lambda each: len(each[0]))))

    def _percentile(self, tens: Counter[Asked], of_units: Asked, keeps: Sequence[Operator]) -> Ways:
        def beside(units: int) -> Ways:
            fresh, worth = icepool.Die(faces_of(TENS)), partial(percentile, units=units)
            kept = self._kept([(self._die(fresh, worth, each), count) for each, count in tens.items()], keeps)
            return self._sum(kept, self._die(icepool.Die([units]), lambda _: 0, of_units))

        return self._mapped(icepool.Die(faces_of(UNITS)), beside)

    def _kept(self, kinds: Sequence[tuple[Ways, int]], operators: Sequence[Operator]) -> Ways:
        places, meets = range(sum(count for _, count in kinds)), None
        for operator in operators:
            if operator.name == "cs":
                meets = matching(operator, 0)
            else:
                places = places[kept_part(operator, len(places))]
        bits = sum(_bits(die) * count for die, count in kinds)
        pool = Pool([each for each in kinds if each[1]], self.scale, partial(self.spend, bits=bits, fixed=0))
        counts = pool.kept(places, int if meets is None else meets.__contains__)
        self.spend(len(counts) * 4)
        return icepool.Die(counts)

    def _kept_of_exploded(self, asked: Counter[Asked], fresh: Ways, meets: range, keeps: Sequence[Operator]) -> Ways:
        """For dice like 4d6!kh3.

        Each die's run of explosions ends on a face that doesn't explode. So a throw is one such face for each die, and
        some number of faces that do explode, and each such number is a pool of a fixed size.
        """
        hits, ends = (icepool.Die([face for face in fresh if (face in meets) is hit]) for hit in (True, False))
        later_hits, later_ends = self._die(hits, int, ()), self._die(ends, int, ())
        chance, pools = Fraction(len(hits), len(fresh)), dict[tuple[tuple[Ways, int], ...], Fraction]()
        firsts = {each: (self._die(hits, int, each), self._die(ends, int, each)) for each in asked}
        # Only the first face of a run is asked about, so it matters how many dice of each kind exploded at all.
        for exploded in product(*(range(count + 1) for count in asked.values())):
            runs, likely, kinds = sum(exploded), Fraction(1), Counter({later_ends: sum(exploded)})
            for (each, count), times in zip(asked.items(), exploded, strict=True):
                likely *= comb(count, times) * chance**times * (1 - chance) ** (count - times)
                kinds += Counter({firsts[each][0]: times}) + Counter({firsts[each][1]: count - times})
            left, more = likely, 0
            while left > _NEGLIGIBLE / (asked.total() + 1):
                self.spend(200)
                share = likely * (comb(runs + more - 1, more) * chance**more * (1 - chance) ** runs if runs else 1)
                pool = tuple(sorted((kinds + Counter({later_hits: more})).items(), key=lambda each: tuple(each[0])))
                pools[pool] = pools.get(pool, 0) + share
                left, more = left - share, more + 1
        scale, sums = lcm(*(each.denominator for each in pools.values())), [self._kept(each, keeps) for each in pools]
        self.spend(sum(map(len, sums)) * 4, scale.bit_length() + max(map(_bits, sums)))
        return icepool.Die(sums, times=[int(each * scale) for each in pools.values()])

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
        self.has_exploded = True
        if operator.name == "!":
            return exploded
        return lambda value: self._mapped(self._sum(more, value), rest) if value in meets else rest(value)


def _answer(question: Question, digit: int) -> int:
    return digit - _SHOWN if question.place and digit else digit


def falls(node: Node, asked: Sequence[Question] = (), sharers: int = 1) -> list[Fall] | None:
    """Every way in which some dice can fall, or None if counting them would take too long.

    `asked` is what a rulebook asks about the faces. `sharers` is how many counts of one roll share the budget.
    """
    counter = _Counter(asked, _MOST_STEPS * (_FOR_QUESTIONS if asked else 1) // sharers)
    try:
        ways = counter.ways(node)
        counter.spend(len(ways) * len(asked) * 2)
    except TooCostly:
        return None
    digits = counter.digits.items()
    return [
        (outcome // counter.scale, {each: _answer(each, outcome // digit % _BASE) for each, digit in digits}, count)
        for outcome, count in ways.items()
    ]
