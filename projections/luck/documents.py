"""What a luck report holds."""

from functools import cache
from typing import Any, TypeVar, cast

from msgspec import UNSET, Struct, UnsetType, defstruct

from projections.luck.fairness import Oddity


class Faces(Struct, kw_only=True):
    """Some dice of one size. `ordinary` is the range in which the average of so many fair ones usually lies."""

    count: int
    histogram: list[int]
    average: float | None
    ordinary: list[float] | None
    # Only of a d20.
    natural_1s: int | UnsetType = UNSET
    natural_20s: int | UnsetType = UNSET


class TestedFaces(Faces, kw_only=True):
    """The dice of one origin, tested for fairness."""

    unusual: Oddity | None
    finding: str | None
    unknown_could_change: bool


class CheckCounts(Struct):
    count: int
    successes: int
    expected: float


class HeroicCounts(Struct, kw_only=True):
    rerolls: int
    rerolls_won: int
    rerolls_lost: int
    advantages: int
    advantages_won: int
    boosts: int
    boosts_won: int


class Luck(Struct, kw_only=True):
    """How one die has treated a character, or everyone. Its faces are under the key that `die` names, such as d6."""

    die: str
    d20: Faces
    dice: dict[str, TestedFaces]
    unknown_faces: int
    checks: CheckCounts
    heroic: HeroicCounts
    remarks: list[str]
    unusual: bool = False
    sentence: str = ""

    @property
    def faces(self) -> Faces:
        return cast(Faces, getattr(self, self.die))


class LuckDocument(Luck, kw_only=True):
    """Everyone's luck with the die that `die` names, and each character's. Its faces are under that key, such as d6."""

    bars: list[str]
    """What each bar of a chart stands for: one face, or for a large die a run of them, like "1-5"."""
    faces_a_bar: int
    lowest: str
    highest: str
    """What several of its lowest and highest face are called, like "1s" and "20s"."""
    thrown: dict[str, int]
    """How often each die was thrown."""
    skipped_messages: int
    erased_rolls: int
    characters: dict[str, Luck]
    session: int | None

    def heights(self, faces: Faces) -> list[int]:
        histogram, step = faces.histogram, self.faces_a_bar
        return [sum(histogram[start : start + step]) for start in range(0, len(histogram), step)]


L = TypeVar("L", bound=Luck)


@cache
def _with_key(kind: Any, die: str) -> Any:
    return defstruct(kind.__name__, [(die, Faces)], bases=(kind,), kw_only=True)


def keyed(kind: type[L], fields: dict[str, Any]) -> L:
    """A report that also has a key for its own die."""
    return cast(L, _with_key(kind, fields["die"])(**fields))
