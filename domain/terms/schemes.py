"""What a call copies from its rulebook: the dice, the results, the named numbers and the second chances."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from domain.terms.parts import Outcome, Stored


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


class Scheme(Stored, frozen=True, kw_only=True, cache_hash=True):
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
    def results_have_rules(self) -> bool:
        """Whether a second chance or a point goes by the result, which a roll then needs even in a contest."""
        return any(each.final or each.gives for each in self.results) or any(
            re.search(r"\b(success|partial|failure)\b", each) for each in self.of_second_chances
        )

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
