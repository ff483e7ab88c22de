"""How a pool falls before and after a reroll, where its dice may explode.

A first die and all that it adds are a run. In a sum of dice, no run depends on another, so the chances of one run
are listed, and the runs are then added up.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile

from msgspec.structs import replace

from domain.notation.formulas import Question, Values
from domain.notation.tray import Tray
from domain.notation.tree import KEEPS, TENS, Brackets, Dice, Labelled, Node, faces_of, label_key, summands, whole

_NEGLIGIBLE = 1e-14
_MOST_STEPS = 4_000_000
"""About a second. A step is to add one run to one way for the others to fall."""
_STEPS_TO_THROW = 40
_BASE = 2**32
"""A fall is one int, with a digit for each answer and one for the value. So adding two falls adds all of these."""

Fallen = tuple[int, Values]
"""What some dice come to, and what they show."""
Stays = Callable[[str, int], bool]
"""Whether a reroll leaves a die with this label and this face."""


class NotASum(Exception):
    """These dice can't be counted run by run, or it would take too long."""


class _NeedsAFace(Exception):
    pass


def _terms(node: Node, sign: int = 1, label: str = "") -> Iterator[tuple[int, str, Dice | int]]:
    for each_sign, term in summands(node, sign):
        if type(term) is Labelled or type(term) is Brackets:
            yield from _terms(term.inner, each_sign, label_key(term.label) if type(term) is Labelled else label)
        elif type(term) is int or (
            type(term) is Dice and term.sides != TENS and not any(each.name in KEEPS for each in term.operators)
        ):
            yield each_sign, label, term
        else:
            raise NotASum


class _Counter:
    def __init__(self, asked: Sequence[Question], stays: Stays) -> None:
        self.asked, self.stays, self.steps = asked, stays, _MOST_STEPS
        self.second = _BASE ** (len(asked) + 1)
        """The fall after the reroll has the digits above those of the first."""

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise NotASum

    def _runs(
        self, die: Dice, start: tuple[int, ...] = (), chance: float = 1
    ) -> Iterator[tuple[list[int], int, float]]:
        """The runs that start with some faces: all their faces, their value and their chance."""
        self.spend(_STEPS_TO_THROW)
        waiting, faces = list(start[::-1]), faces_of(whole(die.sides))

        def draw(_: int) -> int:
            if not waiting:
                raise _NeedsAFace
            return waiting.pop()

        try:
            yield list(start), Tray(draw).throw(die), chance
        except _NeedsAFace:
            for face in faces if chance > _NEGLIGIBLE else ():
                yield from self._runs(die, (*start, face), chance / len(faces))

    def one_die(self, sign: int, label: str, die: Dice, is_new: bool) -> dict[int, float]:
        """A die that `is_new` has no part in the first throw."""

        def fall(faces: list[int], value: int) -> int:
            answers = (each.answer([(label, faces[0])]) for each in self.asked)
            return sum(digit * _BASE**place for place, digit in enumerate((sign * value, *answers)))

        @cache
        def after(staying: tuple[int, ...]) -> dict[int, float]:
            found: dict[int, float] = defaultdict(float)
            for faces, value, chance in self._runs(die, staying):
                found[fall(faces, value) * self.second] += chance
            return found

        if is_new:
            return after(())
        found: dict[int, float] = defaultdict(float)
        for faces, value, chance in self._runs(die):
            first, seconds = fall(faces, value), after(tuple(takewhile(lambda face: self.stays(label, face), faces)))
            self.spend(len(seconds))
            for second, share in seconds.items():
                found[first + second] += chance * share
        return found

    def added(self, falls: dict[int, float], die: dict[int, float]) -> dict[int, float]:
        found: dict[int, float] = defaultdict(float)
        likeliest_first = sorted(die.items(), key=lambda each: -each[1])
        for fall, chance in falls.items():
            likely = bisect(likeliest_first, -_NEGLIGIBLE / chance, key=lambda each: -each[1])
            self.spend(likely + 5)
            for more, share in likeliest_first[:likely]:
                found[fall + more] += chance * share
        return found

    def read(self, fall: int) -> Fallen:
        digits = []
        for _ in range(len(self.asked) + 1):
            fall, digit = _split(fall, _BASE)
            digits.append(digit)
        return digits[0], dict(zip(self.asked, digits[1:], strict=True))


def _split(number: int, base: int) -> tuple[int, int]:
    """Like divmod, but the lower part may be negative, as the value of some dice may."""
    higher, lower = divmod(number + base // 2, base)
    return higher, lower - base // 2


def with_second_falls(
    before: Node, after: Node, asked: Sequence[Question], stays: Stays
) -> list[tuple[list[tuple[Fallen, float]], Fallen, float]]:
    """Each first fall and its chance, behind the falls that a reroll then gives, with theirs.

    `after` is the same dice as `before`, but for any that the reroll adds to a term.
    """
    old, new, counter, falls = list(_terms(before)), list(_terms(after)), _Counter(asked, stays), {0: 1.0}
    if len(old) != len(new) or any(each.place for each in asked):
        raise NotASum
    for (sign, label, had), (*_, has) in zip(old, new, strict=True):
        if isinstance(had, int) and isinstance(has, int):
            falls = counter.added(falls, {sign * (had + has * counter.second): 1})
            continue
        if isinstance(had, int) or isinstance(has, int) or replace(had, count=has.count) != has:
            raise NotASum
        if (more := whole(has.count) - whole(had.count)) < 0:
            raise NotASum
        for count, is_new in ((whole(had.count), False), (more, True)):
            die = counter.one_die(sign, label, replace(has, count=1), is_new) if count else {}
            for _ in range(count):
                falls = counter.added(falls, die)
    by_first: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for fall, chance in falls.items():
        second, first = _split(fall, counter.second)
        by_first[first].append((second, chance))
    read, found = cache(counter.read), []
    for first, seconds in by_first.items():
        chance = sum(share for _, share in seconds)
        found.append(([(read(second), share / chance) for second, share in seconds], read(first), chance))
    return found
