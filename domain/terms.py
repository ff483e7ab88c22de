"""What the log stores about a sheet, a call and a roll."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

RULES_REVISION = 1
"""Raise it when a rule is mended, and keep the old rule for older calls, so that honest logs still verify."""

MOST_DICE = 100
MOST_SIDES = 1_000

Time = Annotated[int, Meta(ge=-6 * 10**13, le=25 * 10**13)]
"""Milliseconds since 1970, within the years that a date can hold."""

Kind = Literal["check", "save", "attack", "team", "group", "contest", "dice"]
Outcome = Literal["success", "partial", "failure"]
Origin = Literal["rolled", "typed", "witnessed", "none"]


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A part of the log format."""


class Sheet(Stored, frozen=True):
    abilities: dict[str, int] = {}
    skills: dict[str, int | str] = {}
    level: int = 1
    focus: tuple[str, ...] = ()
    pairs: dict[str, str] = {}
    """The skills that this character uses with an ability of their own, whatever the campaign pairs them with."""

    def spelling(self, skill: str) -> str:
        """A skill as it is typed onto a sheet."""
        return f"{self.pairs[skill]}/{skill}" if skill in self.pairs else skill


class Modifier(Stored, frozen=True, array_like=True):
    """A number or, if it has sides, that many dice. A negative count is subtracted."""

    label: str
    value: Annotated[int, Meta(ge=-100_000, le=100_000)]
    sides: Annotated[int, Meta(ge=0, le=MOST_SIDES)] = 0


class Call(Stored, frozen=True, kw_only=True):
    """The terms of a check, fixed before any die is rolled."""

    revision: Annotated[int, Meta(le=RULES_REVISION)]
    kind: Kind = "check"
    who: int = 0
    team: tuple[int, ...] = ()
    helpers: tuple[int, ...] = ()
    group: int = 0
    members: tuple[int, ...] = ()
    ability: str | None = None
    skill: str | None = None
    also: str | None = None
    combine: bool = False
    threat: str | None = None
    task: str | None = None
    task_key: str = ""
    how: str | None = None
    scene: str | None = None
    scene_key: str = ""
    dc: int | None = None
    dc_name: str | None = None
    hide_dc: bool = False
    count: Annotated[int, Meta(ge=1, le=MOST_DICE)] = 1
    sides: Annotated[int, Meta(ge=1, le=MOST_SIDES)] = 20
    sheet: tuple[Modifier, ...] = ()
    veiled: bool = False
    """The sheet is the GM's, so the table gets only its sum."""
    mods: tuple[Modifier, ...] = ()
    advantage: tuple[str, ...] = ()
    disadvantage: bool = False
    approach: str | None = None
    technical: bool = False
    knowledge: bool = False
    trained_only: bool = False
    solo: bool = False
    each: bool = False
    binary: bool = False
    repeatable: bool = False
    pressure: bool = False
    risky: bool = False
    take: Literal[10, 20] | None = None
    auto: Literal["success", "failure"] | None = None
    natural_20: bool = True
    partial: bool = False
    step: int = 5
    locking: bool = True

    @property
    def what(self) -> str:
        if self.skill and self.ability:
            return f"{self.ability}/{self.skill}"
        return self.skill or self.ability or ""

    @property
    def rollers(self) -> tuple[int, ...]:
        return self.team or (self.who,)

    @property
    def is_d20(self) -> bool:
        """Whether points, deals and advantage can reach this roll."""
        return self.sides == 20 and self.kind != "dice" and not (self.take or self.auto or self.members)

    @property
    def is_attempt(self) -> bool:
        """Whether this is a try at an obstacle. Saves and attacks answer a new threat each time."""
        return self.kind not in ("save", "attack", "dice")


class Roll(Stored, frozen=True, kw_only=True):
    dice: tuple[int, ...] = ()
    bonus: tuple[int, ...] = ()
    die: int | None = None
    total: int | None = None
    outcome: Outcome | None = None
    origin: Origin
    origins: tuple[Origin, ...] = ()
    """One for each die, main dice first, when they are not all of `origin`."""
    turned: Literal[1, 20] | None = None
    """The natural face that a deal or a collected debt made of it."""

    @property
    def sources(self) -> tuple[Origin, ...]:
        return self.origins or (self.origin,) * (len(self.dice) + len(self.bonus))


class Witness(Stored, frozen=True):
    """All that is needed to derive witnessed dice again."""

    word: str
    key: str
    position: int
    """The last event of the call, whose link the player kept."""
