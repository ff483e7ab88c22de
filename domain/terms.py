"""What the log stores about a sheet, a call and a roll."""

import re
from functools import lru_cache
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


class Result(Stored, frozen=True, array_like=True):
    """One of the ways in which a roll can come out."""

    name: str
    outcome: Outcome
    when: str = ""
    always: str = ""
    """A condition that gives this result whatever the others say."""
    final: bool = False
    """It allows no reroll and no boost."""
    gives: str = ""
    """A formula for the points that its roller gets."""

    @property
    def own_name(self) -> str | None:
        """The log leaves out a name that only repeats the outcome."""
        return None if self.name == self.outcome else self.name


OTHERWISE = "1"
"""The condition of a result that takes all that is left, and is not the last."""
PLAIN_RESULTS = (Result("success", "success", "total >= dc"), Result("failure", "failure"))


class Number(Stored, frozen=True, array_like=True):
    """A number that a rulebook names, such as stress or a critical range."""

    name: str
    default: int
    least: int
    most: int
    stacks: bool = False
    """What the sheet, the effects and the call give is added up. Otherwise the last of them counts."""


Keep = tuple[str, tuple[int, ...]]
"""Dice that a reroll leaves: those with a label (any, if it is empty) that show one of some faces (any, if none)."""
ANY_NUMBER = 9_999
"""As the number of dice that a player may choose."""


class RerollRule(Stored, frozen=True, kw_only=True):
    """A game's own reroll. By default, a point buys all the dice again."""

    name: str = ""
    cost: Annotated[int, Meta(ge=0)] = 1
    choose: int = 0
    """How many dice the player may pick. With 0, all that are not kept are thrown."""
    keep: tuple[Keep, ...] = ()
    better: bool = False
    when: str = ""
    repeats: bool | None = None
    """None leaves it to the rulebook's points."""


class BoostRule(Stored, frozen=True, kw_only=True):
    """What points buy after a roll."""

    add: str
    """A formula, in which `spent` is the number of points."""
    to_total: bool = False
    """It goes to the total even where the modifier gives dice or a target."""
    when: str = ""
    repeats: bool | None = None


_USUAL_REROLL = RerollRule()


class Scheme(Stored, frozen=True, kw_only=True):
    """A roll's dice and results from its rulebook, with the sheet's numbers in place. By default, d20 against a DC."""

    dice: str = "d20"
    advantage: str = ""
    disadvantage: str = ""
    no_dice: str = ""
    """What is thrown when a pool comes to no dice or fewer."""
    adds: bool = True
    """The modifier is added to the total, since neither the dice nor the results use it."""
    results: tuple[Result, ...] = ()
    better: str = ""
    worse: str = ""
    reroll: Literal["all", "lower", "none"] | RerollRule = "all"
    boost: Literal["", "none"] | BoostRule = ""
    """If it is empty, a point buys the bonus of the rulebook's points."""
    counts_rerolls: bool = False
    """Its dice or its results use `rerolls`."""
    types: tuple[str, ...] = ()
    """Of the modifiers whose labels start with one of these, only the best bonus and the worst penalty count."""
    score: str = ""
    """A formula for the number that is shown, and that contests compare."""
    score_name: str = ""
    numbers: tuple[Number, ...] = ()
    """Those that the roll uses. They are filled into its dice, and stay names in its score and conditions."""
    stacks: bool = False
    """Each source of advantage or disadvantage counts, and the dice for those use `stack`."""
    no_dice_if: Literal["any", "all"] = "any"
    """Which of the terms have to be empty for `no_dice` to be thrown."""

    @property
    def is_d20(self) -> bool:
        return self.dice == "d20"

    @property
    def reroll_rule(self) -> RerollRule:
        return self.reroll if isinstance(self.reroll, RerollRule) else _USUAL_REROLL

    @property
    def reroll_name(self) -> str:
        return self.reroll_rule.name or "reroll"

    @property
    def of_second_chances(self) -> tuple[str, ...]:
        """The formulas of its reroll, its boost and the points that it gives."""
        of_boost = (self.boost.add, self.boost.when) if isinstance(self.boost, BoostRule) else ()
        return tuple(filter(None, (self.reroll_rule.when, *of_boost, *(each.gives for each in self.results))))

    @property
    def ladder(self) -> tuple[Result, ...]:
        """The results, from the best to the worst."""
        return self.results or PLAIN_RESULTS

    def leaning(self, edge: int) -> str:
        """The dice with advantage (1), disadvantage (-1) or neither. Nothing if the game lacks that."""
        if not edge:
            return self.dice
        own, usual = (self.advantage, "2d20kh1") if edge > 0 else (self.disadvantage, "2d20kl1")
        return own or (usual if self.is_d20 else "")

    @property
    def has_advantage(self) -> bool:
        return bool(self.leaning(1))

    @property
    def conditions(self) -> tuple[str, ...]:
        """Every formula that is worked out after the throw."""
        of_results = (each for result in self.ladder for each in (result.when, result.always))
        return (self.better, self.worse, self.score, *of_results)

    @property
    def formulas(self) -> tuple[str, ...]:
        return (self.dice, self.advantage, self.disadvantage, self.no_dice, *self.conditions)

    @property
    def needs_dc(self) -> bool:
        return not self.results or _names_the_dc(self)


@lru_cache(maxsize=256)
def _names_the_dc(scheme: Scheme) -> bool:
    return bool(re.search(r"\bdc\b", " ".join(scheme.formulas)))


PLAIN_SCHEME = Scheme()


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
    hide_later_dc: bool = False
    """The GM asked for a hidden DC and named none, so one that is amended in is hidden."""
    scheme: Scheme = PLAIN_SCHEME
    sheet: tuple[Modifier, ...] = ()
    veiled: bool = False
    """The sheet is the GM's, so the players get only its sum."""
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
    """How far apart the degrees are, or 0 in a game that has none."""
    locking: bool = True
    passive: bool = False
    floor: int = 0
    by_result: bool = False
    """Its group takes the best result, or its contest goes to the best result and not to the highest total."""
    own: bool = False
    """A player made it, without the GM's call."""
    targets: tuple[int, ...] = ()
    effects: tuple[Effect, ...] = ()
    without: tuple[str, ...] = ()
    """The names of the roller's effects that were left out."""
    attack: int = 0
    """Of damage: the attack that deals it."""
    critical: Literal["dice", "total"] | None = None
    """Of damage: what a critical hit doubles."""
    least: int = 0
    """Of damage: what it comes to at the least, before that is doubled."""
    sheet_numbers: Settings = ()
    numbers: Settings = ()
    """Those that were given with the call."""
    rerolls: Annotated[int, Meta(ge=0)] = 0
    """How many rerolls its dice have had, if its scheme counts them."""

    @property
    def all_mods(self) -> tuple[Modifier, ...]:
        """The effects' modifiers and then the roll's own, in the order in which their dice are thrown."""
        return (*(each for effect in self.effects for each in effect.mods), *self.mods) if self.effects else self.mods

    @property
    def advantage_from(self) -> tuple[str, ...]:
        if not self.effects:
            return self.advantage
        return (*self.advantage, *(each.name or THE_GMS_SHEET for each in self.effects if each.advantage))

    @property
    def has_disadvantage(self) -> bool:
        return self.disadvantage or (bool(self.effects) and any(each.disadvantage for each in self.effects))

    @property
    def least_face(self) -> int:
        """A d20 below this counts as this."""
        return max(self.floor, *(each.floor for each in self.effects)) if self.effects else self.floor

    @property
    def is_plain(self) -> bool:
        """Whether its dice are its own, and not the rulebook's."""
        return self.kind == "dice" or self.kind == "damage"

    @property
    def what(self) -> str:
        if self.skill and self.ability:
            return f"{self.ability}/{self.skill}"
        return self.skill or self.ability or ""

    @property
    def rollers(self) -> tuple[int, ...]:
        return self.team or (self.who,)

    @property
    def is_thrown(self) -> bool:
        """Whether it is one throw of the rulebook's dice, which points and advantage can reach."""
        return not (self.is_plain or self.take or self.auto or self.members)

    @property
    def is_d20(self) -> bool:
        return self.is_thrown and self.scheme.is_d20

    @property
    def is_attempt(self) -> bool:
        """Whether this is a try at an obstacle. Saves, attacks and named checks answer a new threat each time."""
        return self.kind not in ("save", "attack", "dice", "initiative", "damage") and not (self.passive or self.threat)

    @property
    def takes_dc(self) -> bool:
        return self.kind not in ("contest", "initiative", "damage") and self.scheme.needs_dc

    @property
    def is_judged(self) -> bool:
        """Whether its total gives a result, as far as this view can tell."""
        if self.kind in ("initiative", "damage") or (self.kind == "contest" and not self.by_result):
            return False
        return self.dc is not None or not self.scheme.needs_dc


class Roll(Stored, frozen=True, kw_only=True):
    dice: tuple[int, ...] = ()
    bonus: tuple[int, ...] = ()
    die: int | None = None
    total: int | None = None
    outcome: Outcome | None = None
    result: str | None = None
    """The rulebook's name for the outcome, if it has one of its own."""
    score: int | None = None
    origin: Origin
    origins: tuple[Origin, ...] = ()
    """One for each die, main dice first, when they are not all of `origin`."""
    turned: Literal[1, 20] | None = None
    """The natural face that a deal or a collected debt made of it."""

    @property
    def standing(self) -> int | None:
        """The number by which it is put in order with others."""
        return self.total if self.score is None else self.score

    @property
    def sources(self) -> tuple[Origin, ...]:
        return self.origins or (self.origin,) * (len(self.dice) + len(self.bonus))


class Witness(Stored, frozen=True):
    """All that is needed to derive witnessed dice again."""

    word: str
    key: str
    position: int
    """The last event of the call, whose link the player kept."""
