"""What every rulebook is: reference tables, default switches, and a way to read a sheet."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from domain.terms import Modifier, Sheet

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
ABILITY_WORDS = {word: short for short, full in ABILITIES.items() for word in (short, full)}

SWITCHES = {
    "let-it-roll": ("on", "off"),
    "natural-20": ("on", "off"),
    "partial-success": ("on", "off"),
    "heroic-points": ("on", "off"),
    "deal": ("session", "campaign", "off"),
    "help": ("advantage", *map(str, range(21))),
    "degree-step": ("5", "10"),
    "rank-step": ("2", "4"),
}
PLAIN_SWITCHES = {
    "let-it-roll": "on",
    "natural-20": "off",
    "partial-success": "off",
    "heroic-points": "off",
    "deal": "off",
    "help": "advantage",
    "degree-step": "5",
}


class Question(Struct, frozen=True):
    """What a check asks of a sheet."""

    ability: str | None
    skill: str | None
    approach: str | None
    switches: Mapping[str, str]


class Approach(Struct, frozen=True):
    count: int = 1
    sides: int = 20
    technical: bool = False


class AbilityScale(Struct, frozen=True, kw_only=True):
    """What the number for an ability is on a sheet."""

    are_scores: bool = False
    bounds: tuple[int, int] | None = (-12, 12)
    best_at_least: int | None = None
    """A player character with no ability this high was given modifiers in place of scores."""


class Rulebook(Struct, frozen=True, kw_only=True):
    name: str
    formulas: tuple[str, ...]
    read: Callable[[Sheet, Question], list[Modifier]]
    switches: Mapping[str, str] = {}
    """Where its defaults differ from the plain switches."""
    sheet: tuple[str, ...] = ("ability", "skill")
    """What a sheet holds, of ability, skill, level and focus."""
    abilities: AbilityScale = AbilityScale()
    ranks: tuple[str, ...] = ()
    negative_skills: bool = True
    pairs: Mapping[str, str] = {}
    dcs: Mapping[str, int] = {}
    threats: Mapping[str, str] = {}
    approaches: Mapping[str, Approach] = {}
    """The first is the default, or the first technical one on a technical task."""
    knowledge: int = 0
    combines: bool = False
    leads_by_ability: bool = False

    def is_trained(self, sheet: Sheet, skill: str | None) -> bool:
        value = sheet.skills.get(skill or "", 0)
        return (self.ranks.index(value) if isinstance(value, str) else value) > 0


def ability_and_skill(sheet: Sheet, question: Question) -> list[Modifier]:
    """Read a sheet that holds the modifiers themselves."""
    parts = []
    if question.ability:
        parts.append(Modifier(question.ability, sheet.abilities.get(question.ability, 0)))
    if question.skill:
        parts.append(Modifier(question.skill, int(sheet.skills.get(question.skill, 0))))
    return parts
