"""How far the dice have run above or below the odds.

A throw's swing is the chance that it would have gone worse, less the chance that it would have gone better. That lies
between -1 and 1, and comes to 0 in the long run for any fair dice, so throws with and without a DC share one scale.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import sqrt

from msgspec import Struct

from domain.found_rolls import FoundRoll
from domain.notation.tree import faces_of
from domain.text import counted
from projections.luck.dice import is_testable
from projections.story.numbers.cards import FEWEST_THROWS
from projections.story.numbers.feats import Feat

MEANING = (
    "The line rises when a roll goes better than was likely, and falls when it goes worse. "
    "One step is about one success more, or fewer, than the odds gave."
)
_MOST_POINTS = 240
_UNIT = 10_000
"""Swings are summed as whole numbers, so that the order of adding can't change them."""

Swing = tuple[float, float]
"""A throw's swing, and the variance of that for fair dice."""


class Swings(Struct, array_like=True, gc=False):
    throws: int = 0
    variance: int = 0
    by_imported_faces: int = 0
    """How many of the throws are imported ones with no odds."""
    by_position: dict[int, int] = {}
    """In order. Once there are many, each holds the sum since the one before."""

    def add(self, feat: Feat, swing: Swing) -> None:
        self.throws += 1
        self.by_imported_faces += feat.success is None and feat.check.found is not None
        self.variance += round(swing[1] * _UNIT)
        self.by_position[feat.check.rolled_at] = round(swing[0] * _UNIT)

    def include(self, later: "Swings") -> None:
        self.throws += later.throws
        self.variance += later.variance
        self.by_imported_faces += later.by_imported_faces
        self.by_position |= later.by_position

    def thin_out(self) -> None:
        """Add up those that lie in one stretch of a grid. Each grid's lines are among those of all finer ones."""
        if len(swings := self.by_position) > _MOST_POINTS:
            shift = ((max(swings) - min(swings)) // _MOST_POINTS).bit_length()
            ends = {position >> shift: position for position in swings}
            self.by_position = dict.fromkeys(ends.values(), 0)
            for position, swing in swings.items():
                self.by_position[ends[position >> shift]] += swing

    def points(self) -> list[tuple[int, float]]:
        sums = accumulate(self.by_position.values())
        return [(position, round(total / _UNIT, 2)) for position, total in zip(self.by_position, sums, strict=True)]

    @property
    def total(self) -> float:
        return sum(self.by_position.values()) / _UNIT

    def verdict(self) -> str:
        if not self.throws:
            return "No roll's luck is known yet."
        rolls, total = counted(self.throws, "roll"), self.total
        side = f"{abs(total):,.1f} {'above' if total > 0 else 'below'}" if round(total, 1) else "level with"
        stand = f"Over the {rolls} that can be judged, the dice stand {side} the odds."
        if self.throws < FEWEST_THROWS or not self.variance:
            return f"{stand} That is too few rolls to call it luck."
        if abs(total) < 2 * sqrt(self.variance / _UNIT):
            return f"{stand} That is an ordinary run for fair dice."
        if total > 0 and 2 * self.by_imported_faces > self.throws:
            return f"{stand} That need not be luck: an imported log may hold only the better die of two."
        return f"{stand} Fair dice stray that far about one time in 20, or less."


def _by_the_odds(feat: Feat, success: float, failure: float) -> Swing:
    won, mixed, lost = 1 - success, failure - success, failure - 1
    variance = success * won**2 + (1 - success - failure) * mixed**2 + failure * lost**2
    return won if feat.first == "success" else mixed if feat.first == "partial" else lost, variance


@lru_cache(maxsize=4096)
def _of_a_face(sides: int, face: int) -> Swing | None:
    if not is_testable(sides) or face not in (faces := faces_of(sides)):
        return None
    return (2 * faces.index(face) + 1 - len(faces)) / len(faces), (1 - 1 / len(faces) ** 2) / 3


def _by_the_faces(faces: Sequence[tuple[int, int]], sign: int) -> Swing | None:
    """Dropped dice count too, or else advantage would look like luck."""
    if len(faces) == 1:
        swing = _of_a_face(*faces[0])
        return swing and (sign * swing[0], swing[1])
    if not (known := [swing for face in faces if (swing := _of_a_face(*face))]):
        return None
    return sign * sum(each for each, _ in known) / len(known), sum(each for _, each in known) / len(known) ** 2


def _even_faces(found: FoundRoll) -> list[tuple[int, int]]:
    """For like dice of which a log gives only the total: faces that add up to it, and so have the same swing."""
    sizes, count = {die.sides for die in found.dice}, len(found.dice)
    if len(sizes) != 1 or not (sides := sizes.pop()) or count < 2 or found.total is None or found.counts:
        return []
    face, higher = divmod(found.total - sum(value for _, value in found.modifiers), count)
    is_whole = (
        all(die.kept and die.face is None for die in found.dice) and count <= face * count + higher <= sides * count
    )
    return [(sides, face + (at < higher)) for at in range(count)] if is_whole else []


def swing_of(feat: Feat) -> Swing | None:
    """None for damage, and for a roll of which this view doesn't know what would have been good."""
    if feat.success is not None and feat.failure is not None:
        return _by_the_odds(feat, feat.success, feat.failure)
    faces, found = feat.faces, feat.check.found
    if found and feat.direction and (faces := faces or _even_faces(found))[1:]:
        faces = [each for each in faces if each[0] == 20] or faces
    return _by_the_faces(faces, feat.direction) if feat.direction and faces else None
