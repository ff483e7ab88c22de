"""A call, its roll, and the witness of its dice."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.terms.parts import RULES_REVISION, THE_GMS_SHEET, Effect, Kind, Modifier, Origin, Outcome, Settings, Stored
from domain.terms.schemes import PLAIN_SCHEME, Scheme


class Call(Stored, frozen=True, kw_only=True, cache_hash=True):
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
        if self.kind in ("initiative", "damage"):
            return False
        if self.kind == "contest" and not (self.by_result or self.scheme.results_have_rules):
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
