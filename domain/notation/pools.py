"""In how many ways a pool can fall of which only some dice are kept, while formulas may ask about all of them.

icepool can keep dice or count faces. To do both it has to list every sorted throw, and 15d10 has over a million.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import comb

Counts = Mapping[int, int]
"""The ways to each outcome. An outcome is a value times a scale, plus digits that hold what formulas ask."""
Spend = Callable[[int], None]
"""Pays for so many multiplications."""


class Pool:
    """Goes through the values from the kept end, and chooses at each how many of the dice that are left show it."""

    def __init__(self, kinds: Sequence[tuple[Counts, int]], scale: int, spend: Spend) -> None:
        """`kinds` has the outcomes of each kind of die, and how many dice there are of that kind."""
        self.kinds, self.scale, self.spend = kinds, scale, spend
        self.size = sum(count for _, count in kinds)

    def _add(self, one: Counts, other: Counts, to: dict[int, int]) -> dict[int, int]:
        """The ways for both to fall, added to those in `to`."""
        self.spend(len(one) * len(other) + 8)
        for shift, times in other.items():
            for outcome, ways in one.items():
                to[outcome + shift] = to.get(outcome + shift, 0) + ways * times
        return to

    def _powers(self, one: Counts) -> Callable[[int], Counts]:
        @lru_cache
        def of(count: int) -> Counts:
            return self._add(of(count - 1), one, {}) if count else {0: 1}

        return of

    def kept(self, places: range, worth: Callable[[int], int]) -> dict[int, int]:
        """`places` are those of the kept dice, from the lowest up, and `worth` is what one adds for its value."""
        downward = self.size - places.start < places.stop
        start, stop = (self.size - places.stop, self.size - places.start) if downward else (places.start, places.stop)
        digits_at: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        later: list[dict[int, int]] = [defaultdict(int) for _ in self.kinds]
        for kind, (counts, _) in enumerate(self.kinds):
            for outcome, ways in counts.items():
                value, digits = divmod(outcome, self.scale)
                digits_at[value, kind][digits] = ways
                later[kind][digits] += ways
        rest = [self._powers(each) for each in later]
        by_left: dict[tuple[int, ...], dict[int, int]] = {tuple(count for _, count in self.kinds): {0: 1}}
        done: dict[int, int] = {}
        for (value, kind), here in sorted(digits_at.items(), reverse=downward):
            later[kind] = {key: more for key, ways in later[kind].items() if (more := ways - here.get(key, 0))}
            rest[kind], showing, before, by_left = self._powers(later[kind]), self._powers(here), by_left, {}
            for left, counts in before.items():
                placed, endings = self.size - sum(left), dict[int, int]()
                for count in range(left[kind] + 1) if later[kind] else [left[kind]]:
                    kept = max(min(placed + count, stop) - max(placed, start), 0)
                    shift, choices = kept * worth(value) * self.scale, comb(left[kind], count)
                    step = self._add(showing(count), {shift: choices}, {})
                    after = (*left[:kind], left[kind] - count, *left[kind + 1 :])
                    if placed + count < stop:
                        self._add(counts, step, by_left.setdefault(after, {}))
                        continue
                    # The kept dice are all placed, so of the others only the digits matter.
                    for powers, others in zip(rest, after, strict=True):
                        step = self._add(step, powers(others), {}) if others else step
                    self._add(step, {0: 1}, endings)
                self._add(counts, endings, done)
        return done
