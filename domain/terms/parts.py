"""The parts that calls and rolls are made of: plain types, a sheet, a modifier and an effect."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.notation.tree import MOST_SIDES

RULES_REVISION = 3
"""Raise it when a rule is mended, and keep the old rule for older calls, so that honest logs still verify.

From 2 on, a roll with no DC gets a result that needs none, such as a natural 20's.
From 3 on, damage is never negative, `better` and `worse` pass over results that need their `always`, and only a d20
game with no results of its own has degrees.
"""

LARGEST_MODIFIER = 100_000

Time = Annotated[int, Meta(ge=-6 * 10**13, le=25 * 10**13)]
"""Milliseconds since 1970, within the years that a date can hold."""

Kind = Literal["check", "save", "attack", "team", "group", "contest", "dice", "initiative", "damage"]
Outcome = Literal["success", "partial", "failure"]
OUTCOMES: tuple[Outcome, ...] = ("success", "partial", "failure")
BY_THE_GM, BY_THE_PLAYER = "the GM", "the player"
"""The sources of an advantage that somebody gave, and no rule."""
THE_GMS_SHEET = "the GM's sheet"
"""What the players are told in place of the name of an effect on a GM's character."""
Origin = Literal["rolled", "typed", "witnessed", "none"]
Settings = tuple[tuple[str, int], ...]
"""Some of a rulebook's named numbers, each with the value that one source gives it."""
LEANS = ("advantage", "disadvantage")
"""Where advantage stacks, a call may set these like named numbers, for so many more of each."""


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A part of the log format."""


class Damage(Stored, frozen=True):
    """What an attack or a spell deals, and the save that it may allow."""

    dice: str
    words: str = ""
    """What kind of damage it is, like "piercing"."""
    save: str | None = None
    dc: int | None = None

    @property
    def spelling(self) -> str:
        """As it is typed onto a sheet."""
        return " ".join(filter(None, (self.dice, self.words, self.save and f"{self.save} {self.dc}")))


class Sheet(Stored, frozen=True):
    abilities: dict[str, int] = {}
    skills: dict[str, int | str] = {}
    level: int = 1
    focus: tuple[str, ...] = ()
    pairs: dict[str, str] = {}
    """The skills that this character uses with an ability of their own, whatever the campaign pairs them with."""
    attacks: dict[str, int | str] = {}
    """Each is rated like a skill, but is this character's alone."""
    damage: dict[str, Damage] = {}
    ac: int | None = None
    numbers: dict[str, int] = {}

    @property
    def ratings(self) -> dict[str, int | str]:
        """The skills and the attacks. No name is both."""
        return self.skills | self.attacks if self.attacks else self.skills

    def spelling(self, skill: str) -> str:
        """A skill as it is typed onto a sheet."""
        return f"{self.pairs[skill]}/{skill}" if skill in self.pairs else skill


class Modifier(Stored, frozen=True, array_like=True):
    """A number, that many dice if it has sides, or else a formula with 1 or -1. What is negative is subtracted."""

    label: str
    value: Annotated[int, Meta(ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)]
    sides: Annotated[int, Meta(ge=0, le=MOST_SIDES)] = 0
    formula: str = ""

    @property
    def dice(self) -> str:
        """Its dice without their sign, or nothing for a number."""
        return f"{abs(self.value)}d{self.sides}" if self.sides else self.formula

    @property
    def sign(self) -> int:
        return -1 if self.value < 0 else 1

    @property
    def is_a_shift(self) -> bool:
        """A number that is stored as a formula. Like bonus dice it goes to the total, whatever the modifier does."""
        return self.formula.isascii() and self.formula.isdigit()


class Effect(Stored, frozen=True, kw_only=True):
    """Standing terms with a name, such as Bless. A call holds only the part of each that reaches its roll."""

    name: str = ""
    """Empty in what the players are told of the effects of a GM's character."""
    on: tuple[str, ...] = ()
    """The kinds of roll, skills and attacks that it reaches. With none, it reaches every roll but damage."""
    mods: tuple[Modifier, ...] = ()
    advantage: bool = False
    disadvantage: bool = False
    floor: int = 0
    boost: tuple[Modifier, ...] = ()
    """A bonus that its owner may add after a roll."""
    reroll: str = ""
    """The condition under which its owner may reroll."""
    once: bool = False
    temporary: bool = False
    numbers: Settings = ()

    @property
    def has_terms(self) -> bool:
        """Whether it changes a roll by itself, and not only by a button."""
        return bool(self.mods or self.advantage or self.disadvantage or self.floor or self.numbers)
