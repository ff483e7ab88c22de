"""A rulebook once its file has been read: what a sheet holds, how each kind of roll is made, and what points buy."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from domain.dice.effects import EffectOptions
from domain.notation.formulas import names_in
from domain.notation.parser import parsed
from domain.notation.tree import LARGEST_NUMBER, Node, dice_in
from domain.terms import Number, RerollRule, Scheme
from domain.text import listed

SWITCHES = {
    "let-it-roll": ("on", "off"),
    "natural-20": ("off", "on"),
    "partial-success": ("off", "on"),
    "heroic-points": ("off", "on"),
    "deal": ("off", "session", "campaign"),
    "help": ("advantage", *map(str, range(21))),
    "degree-step": ("5", "10"),
    "hide-dc": ("off", "attacks", "on"),
    "reroll-window": ("session", "open"),
    "players-roll": ("off", "on"),
    "take-20": ("on", "off"),
    "rank-step": ("2", "4"),
}
"""The values that each house rule can have. The first is the default, unless a rulebook gives another."""
D20_SWITCHES = ("natural-20", "partial-success", "deal", "degree-step", "take-20")

USUAL_ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}

USUAL_ABILITY_WORDS = {word: short for short, full in USUAL_ABILITIES.items() for word in (short, full)}

Use = tuple[str | None, str | None]
"""An ability and a skill. Either may be missing."""


def values_in_words(switch: str) -> str:
    """What a house rule can be set to, for a hint."""
    values = SWITCHES[switch]
    return listed((values[0], f"a bonus up to {values[-1]}") if switch == "help" else values, "or")


def in_a_formula(entry: str) -> str:
    """How a formula spells an ability or a skill."""
    return re.sub("[^a-z]+", "_", entry).strip("_")


class Scale(Struct, frozen=True, kw_only=True):
    """What the numbers for abilities, or for skills, are on a sheet."""

    are: str
    least: int = -LARGEST_NUMBER
    most: int = LARGEST_NUMBER
    unset: int = 0


class SheetModifier(Struct, frozen=True):
    label: str
    add: Node
    when: Node
    needs: frozenset[str]
    """It applies only to a roll that uses these: "ability", "skill", both or neither."""


class RollRule(Struct, frozen=True, kw_only=True):
    """How one kind of roll is made."""

    modifiers: tuple[SheetModifier, ...]
    scheme: Scheme
    sheet_names: frozenset[str] = frozenset()
    """The names in the scheme's formulas that are filled in from the roller's sheet."""
    dc: int | None = None
    uses: Use = (None, None)
    """What a named save, or initiative, takes from the sheet. A skill alone gets the ability that it is paired with."""
    technical: bool = False
    has_usual_modifiers: bool = False
    """The file lists no modifiers, so the ability and the skill are added, unless the dice or results name them."""
    lists_results: bool = False

    @property
    def names(self) -> frozenset[str]:
        """Every name that the rule reads from a sheet."""
        added = (names_in(each.add) | names_in(each.when) | each.needs for each in self.modifiers)
        return self.sheet_names.union(*added)


class Points(Struct, frozen=True, kw_only=True):
    name: str = "heroic point"
    plural: str = "heroic points"
    session: Node | None
    """The balance that a session brings a character to, from the `points` that they have."""
    most: int | None = None
    buys: tuple[str, ...] = ("advantage", "reroll")
    boost: int = 0
    repeats: bool = False
    """A player may pay for one roll again and again."""
    after_advantage: bool = True
    after_disadvantage: bool = True

    def counted(self, number: int) -> str:
        return f"{number:,} {self.name if number == 1 else self.plural}"

    @property
    def one(self) -> str:
        """Like "a hero point", or "inspiration" for what has no plural."""
        if self.name == self.plural:
            return self.name
        return f"{'an' if self.name[0].lower() in 'aeiou' else 'a'} {self.name}"


class Dying(Struct, frozen=True, kw_only=True):
    """How a game counts the saves of someone who is down."""

    save: str
    successes: int
    failures: int
    twice: tuple[str, ...]
    """The results that count as two."""
    rises: tuple[str, ...]
    """The results that end the count, with the character back on their feet."""


class Rulebook(Struct, frozen=True, kw_only=True):
    name: str
    about: str
    screen: tuple[str, ...]
    sheet: tuple[str, ...]
    """What a sheet holds, of ability, skill, level and focus."""
    abilities: Mapping[str, str]
    """Each ability's full name, by its short name."""
    ability_words: Mapping[str, str]
    """Each ability's short name, by its short and by its full name."""
    ability_scale: Scale
    skill_scale: Scale
    levels: range
    skills: tuple[str, ...]
    """The skills that the file lists without an ability."""
    pairs: Mapping[str, str]
    families: Mapping[str, str]
    """By a word, the ability of every skill that has that word in its name."""
    skill_defaults: Mapping[str, Node]
    """What some skills are for someone whose sheet lacks them."""
    ranks: Mapping[str, Node]
    whole_bonus: bool
    """A skill that is given as a number is the whole bonus, so no ability or other modifier of the sheet is added."""
    values: Mapping[str, Node]
    numbers: Mapping[str, Number]
    per_reroll: Mapping[str, int]
    """What each reroll adds to some of the numbers, on the roller's sheet."""
    rolls: Mapping[str, RollRule]
    """For check, save and attack, and for initiative if the game has it."""
    saves: Mapping[str, RollRule]
    checks: Mapping[str, RollRule]
    """Checks with a name and rules of their own, such as a flat check."""
    approaches: Mapping[str, RollRule]
    """The first is the default, or the first technical one on a technical task."""
    dcs: Mapping[str, int]
    switches: Mapping[str, str]
    points: Points
    help_label: str
    most_helpers: int | None
    group: Literal["half", "best"]
    contest: Literal["total", "result"]
    names_its_contest: bool
    team: Literal["modifier", "ability"]
    knowledge: int
    combines: bool
    gm_wins_ties: bool
    """In initiative, a GM's character goes before a player's with the same total."""
    dying: Dying | None
    armour: str
    """Its word for the number to hit someone."""
    critical: Literal["dice", "total"] | None
    """What a critical hit doubles of its damage."""
    least_damage: int
    critical_results: tuple[str, ...]
    damage_reroll: Literal["none"] | RerollRule
    effects: Mapping[str, EffectOptions]
    quick_mods: tuple[str, ...]
    """The modifiers that a screen offers in one tap."""

    @property
    def check(self) -> Scheme:
        return self.rolls["check"].scheme

    @property
    def rules(self) -> tuple[RollRule, ...]:
        return (*self.rolls.values(), *self.saves.values(), *self.checks.values(), *self.approaches.values())

    def die_size_as_number(self, value: str) -> str:
        """Where a sheet's numbers are the sizes of dice, people write d8 for 8."""
        if not re.fullmatch(r"1?[dD][0-9]+", value.strip()):
            return value
        sizes = {name for dice in dice_in(parsed(self.check.dice)) for name in names_in(dice.sides)}
        return value.lower().partition("d")[2] if sizes & {"ability", "skill", "stat"} else value
