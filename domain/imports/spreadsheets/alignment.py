"""Laying the rows of two lists side by side, and how likely it is that what they share is chance.

Rows are compared by number: equal rows have the same one. Two honest sheets of dice share many rows, so sharing alone
proves nothing. It takes rows in the same order, or more shared rows than the dice can explain.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from math import ceil, exp, lgamma, log
from typing import NamedTuple

_RUN_BY_CHANCE = 1e-4
"""A run of rows counts as moved, and not as a coincidence, if chance gives one that long no more often than this."""
_MOST_STARTS = 20
_FACES = 20
_PRIOR_PAIRS = 100
"""The d20 weighs as much as so many pairs of rows, so that one twin in a short list doesn't decide."""


class Overlap(NamedTuple):
    rows: int
    chance: float
    """At most how often two unrelated lists would share so many rows in that way."""


def coincidence(rows: Sequence[Hashable], without_dice: Iterable[Hashable]) -> float:
    """How often two rolls give the same row: as often as they do in this list, and at least as a d20 would."""
    size = len(rows)
    least = sum(count * count for count in Counter(without_dice).values()) / size**2 / _FACES
    twins = sum(count * (count - 1) for count in Counter(rows).values())
    return min(max((twins + least * _PRIOR_PAIRS) / (size * (size - 1) + _PRIOR_PAIRS), least), 0.5)


def _log_choose(size: int, chosen: int) -> float:
    return lgamma(size + 1) - lgamma(chosen + 1) - lgamma(size - chosen + 1)


class Rows:
    """The rows of the file that is being imported."""

    def __init__(self, rows: Sequence[int], coincidence: float, compared_with: int) -> None:
        """`compared_with` is the number of all earlier rows."""
        self.rows, self._log_coincidence = rows, log(coincidence)
        pairs = max(compared_with * len(rows), 1)
        self._run = max(ceil(log(_RUN_BY_CHANCE / pairs) / self._log_coincidence), 2)

    @cached_property
    def _counts(self) -> Counter[int]:
        return Counter(self.rows)

    @cached_property
    def _starts(self) -> dict[tuple[int, ...], list[int]]:
        starts = defaultdict(list)
        for at, run in enumerate(zip(*(self.rows[skip:] for skip in range(self._run)), strict=False)):
            starts[run].append(at)
        return starts

    def aligned(self, earlier: Sequence[int]) -> dict[int, int]:
        """From the place of each earlier row that is still in its order, to its place here."""
        rows, places, taken, shift = self.rows, dict[int, int](), set[int](), 0

        def take(at: int) -> bool:
            here = at + shift
            fits = at >= 0 and 0 <= here < len(rows) and rows[here] == earlier[at]
            if not fits or here in taken or at in places:
                return False
            places[at] = here
            taken.add(here)
            return True

        for at in range(len(earlier)):
            if (not at or at - 1 in places) and take(at):
                continue
            starts = self._starts.get(tuple(earlier[at : at + self._run]), ())[:_MOST_STARTS]
            if free := [start - at for start in starts if start not in taken]:
                shift = shift if shift in free else free[0]
                before = at - 1
                while take(before):
                    before -= 1
            take(at)
        return places

    def in_order(self, earlier: Sequence[int]) -> Overlap:
        places, longest, run = self.aligned(earlier), 0, 0
        for at in sorted(places):
            run = run + 1 if places.get(at - 1) == places[at] - 1 else 1
            longest = max(longest, run)
        unmoved = self.in_place(sum(at == here for at, here in places.items()), len(earlier))
        return Overlap(len(places), min(unmoved.chance, self._chance(log(len(earlier) * len(self.rows)), longest)))

    def in_place(self, shared: int, earlier: int) -> Overlap:
        """Of so many `earlier` rows, so many are `shared` on the very same lines."""
        return Overlap(shared, self._chance(_log_choose(max(min(earlier, len(self.rows)), shared), shared), shared))

    def in_any_order(self, earlier: Sequence[int]) -> Overlap:
        counts = (Counter(earlier) & self._counts).values()
        shared = sum(counts)
        orders = lgamma(shared + 1) - sum(lgamma(count + 1) for count in counts if count > 1)
        ways = _log_choose(len(earlier), shared) + _log_choose(len(self.rows), shared) + orders
        return Overlap(shared, self._chance(ways, shared))

    def _chance(self, log_ways: float, shared: int) -> float:
        return exp(min(log_ways + shared * self._log_coincidence, 0))
