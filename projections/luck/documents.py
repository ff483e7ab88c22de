"""What a luck report holds."""

from msgspec import Struct

from projections.luck.fairness import Oddity


class D20s(Struct, kw_only=True):
    """Some d20s. `ordinary` is the range in which the average of so many fair ones usually lies."""

    count: int
    histogram: list[int]
    average: float | None
    ordinary: list[float] | None
    natural_1s: int
    natural_20s: int


class TestedD20s(D20s, kw_only=True):
    """The d20s of one origin, tested for fairness."""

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


class Luck(Struct, kw_only=True):
    """How the dice have treated a character, or everyone."""

    d20: D20s
    dice: dict[str, TestedD20s]
    unknown_faces: int
    checks: CheckCounts
    heroic: HeroicCounts
    remarks: list[str]
    unusual: bool = False
    sentence: str = ""


class LuckDocument(Luck, kw_only=True):
    """Everyone's luck, and each character's."""

    skipped_messages: int
    characters: dict[str, Luck]
    session: int | None
