"""The test of a die of any size, which holds however often it is looked at. docs/reference/luck.md states it.

Each part is what a gambler who bet on one kind of unfairness would have multiplied a stake by. Fair dice let a stake
grow k-fold, at any time, in at most one case in k. A histogram counts the faces from 1 up.
"""

from collections.abc import Iterable, Sequence
from math import exp, lgamma, log
from typing import Literal

Oddity = Literal["high", "low", "lowest_face", "highest_face", "lopsided"]

_BETS = (0.05, 0.1, 0.2, 0.4, 0.8)
_PRIORS = (1, 10, 100)
_THRESHOLD = 20
_PORTIONS = 10


def _mean(logarithms: Iterable[float]) -> float:
    # The cap keeps a float from overflowing, and is far beyond any threshold.
    values = [exp(min(each, 700)) for each in logarithms]
    return sum(values) / len(values)


def _on_a_lean(histogram: Sequence[int], lean: int) -> float:
    reach = (len(histogram) - 1) / 2
    seen = [(count, lean * (place - reach) / reach) for place, count in enumerate(histogram) if count]
    return _mean(sum(count * log(1 + bet * height) for count, height in seen) for bet in _BETS)


def _on_a_face(histogram: Sequence[int], face: int) -> float:
    hits, sides = histogram[face - 1], len(histogram)
    misses = sum(histogram) - hits
    return _mean(hits * log(1 + bet / 2 * (sides - 1)) + misses * log(1 - bet / 2) for bet in _BETS)


def _on_any_shape(histogram: Sequence[int]) -> float:
    rolls, sides = sum(histogram), len(histogram)
    return _mean(
        sum(lgamma(prior + count) - lgamma(prior) for count in histogram if count)
        + lgamma(sides * prior)
        - lgamma(sides * prior + rolls)
        + rolls * log(sides)
        for prior in _PRIORS
    )


def parts(histogram: Sequence[int]) -> dict[Oddity, float]:
    return {
        "high": _on_a_lean(histogram, 1),
        "low": _on_a_lean(histogram, -1),
        "lowest_face": _on_a_face(histogram, 1),
        "highest_face": _on_a_face(histogram, len(histogram)),
        "lopsided": _on_any_shape(histogram),
    }


def evidence(histogram: Sequence[int]) -> float:
    return sum(parts(histogram).values()) / 5


def is_unusual(histogram: Sequence[int], rollers: int) -> bool:
    return evidence(histogram) >= _THRESHOLD * rollers


def oddities(histogram: Sequence[int], rollers: int) -> list[Oddity]:
    """What is unusual, the strongest first. Where the mean reaches the threshold, at least one part does."""
    if not is_unusual(histogram, rollers):
        return []
    stakes = parts(histogram)
    return sorted((each for each in stakes if stakes[each] >= _THRESHOLD * rollers), key=lambda each: -stakes[each])


def could_change(histogram: Sequence[int], unknown: int, rollers: int) -> bool:
    """Whether that many more faces could turn the verdict. It tries the likeliest ways, not every one."""
    sides = len(histogram)
    if not is_unusual(histogram, rollers):
        faces = {1, sides, histogram.index(max(histogram)) + 1}
        return any(is_unusual(_piled(histogram, face, unknown), rollers) for face in faces)
    if not is_unusual(_levelled(histogram, unknown), rollers):
        return True
    for step in range(_PORTIONS):
        portion = (unknown + step) // _PORTIONS
        ways = (_levelled(histogram, portion), _piled(histogram, 1, portion), _piled(histogram, sides, portion))
        histogram = min(ways, key=evidence)
    return not is_unusual(histogram, rollers)


def _piled(histogram: Sequence[int], face: int, more: int) -> list[int]:
    return [count + more if each == face else count for each, count in enumerate(histogram, 1)]


def _levelled(histogram: Sequence[int], more: int) -> list[int]:
    """A histogram with more throws, each added to the face that has come up least."""
    rarest = sorted(range(len(histogram)), key=histogram.__getitem__)
    pool = more + sum(histogram)
    while histogram[rarest[-1]] * len(rarest) > pool:
        pool -= histogram[rarest.pop()]
    levelled = list(histogram)
    for rank, place in enumerate(rarest):
        levelled[place] = (pool + rank) // len(rarest)
    return levelled
