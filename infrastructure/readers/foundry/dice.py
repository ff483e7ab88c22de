"""Reads one serialised Foundry Roll, in any of its shapes since 0.7."""

from typing import Any

import msgspec

from domain.found_rolls import FoundDie
from domain.notation.tree import FATE
from infrastructure.readers.formulas import worked_out
from infrastructure.readers.foundry.message import Json, part
from infrastructure.readers.values import Kind, Modifiers, Outcome, adds_up, die, tidy, whole

_NO_DICE = ("OperatorTerm", "NumericTerm")


class Target(msgspec.Struct, frozen=True):
    name: str
    actor: str | None = None


class Verdict(msgspec.Struct, gc=False):
    """What a roll was made against and how it went, and which parts of that the players are known to have seen."""

    dc: int | None = None
    outcome: Outcome | None = None
    critical: bool = False
    targets: tuple[Target, ...] = ()
    shows_dc: bool = False
    shows_outcome: bool = False
    shows_targets: bool = False
    hides_names: bool = False
    """Whatever the players saw of the outcome, they may not have seen what its targets are called."""

    def shown(self, dc: bool, outcome: bool) -> "Verdict":
        self.shows_dc, self.shows_outcome, self.shows_targets = dc, outcome, outcome
        return self


class DieResult(msgspec.Struct, gc=False):
    """A roll while the message, the game system and the modules each add what they know of it."""

    dice: tuple[FoundDie, ...]
    formula: str | None
    modifiers: Modifiers
    total: int | None
    options: Json = {}
    is_damage: bool = False
    what: str | None = None
    kind: Kind | None = None
    speaker: str | None = None
    verdict: Verdict | None = None
    note: str | None = None
    secret: bool = False
    unseen_if_gms: bool = False
    terms: list[Any] = []
    counts: tuple[int, ...] = ()
    doubled: int | None = None
    rerolled_by: str | None = None
    actor: str | None = None
    dice_hidden: bool = False
    """The players saw its total, and not how that came about."""
    assumed: list[str] = []
    may_be_a_copy: bool = False
    is_superseded: bool = False
    """The next roll in its message holds the same dice, and more."""
    is_set: bool = False
    """Its d20 was given a face, and not thrown."""
    is_d20_test: bool = False
    """It succeeds if it reaches its target."""
    is_dying: bool = False
    round: int | None = None
    action: str | None = None
    """The same for an attack and its damage."""

    @property
    def thrown(self) -> tuple[tuple[int | None, int | None], ...]:
        return tuple([(each.sides, each.face) for each in self.dice])


def throw_of(roll: Json | str) -> DieResult:
    """A roll, which may have no dice. Up to v12 Foundry stores each as JSON inside a JSON string."""
    data: Json = msgspec.json.decode(roll) if isinstance(roll, str) else roll
    dice: list[FoundDie] = []
    counted: dict[int, int] = {}
    _gather(data, True, dice, counted)
    terms = data.get("terms") or data.get("parts") or []
    total = whole(data.get("total"))
    if len(terms) == 1 and (pool := part(terms[0])).get("class") == "PoolTerm":
        kept = [pair for pair in zip(pool["rolls"], pool["results"], strict=False) if _kept(pair[1])]
        terms = [term for roll, _ in kept for term in part(roll).get("terms", ())]
        if total is None:  # 0.8 leaves it off a bare pool
            total = whole(sum(result["result"] for _, result in kept))
    options = part(data.get("options"))
    throw = DieResult(
        tuple(dice), tidy(data.get("formula")), _modifiers(terms), total, options, data.get("class") == "DamageRoll"
    )
    throw.dice_hidden = options.get("showBreakdown") is False
    throw.terms, throw.is_d20_test = terms, data.get("class") == "D20Roll"
    throw.is_set = options.get("staticRoll") is not None
    if counted:
        throw.counts = tuple([counted.get(at, each.face or 0) for at, each in enumerate(dice) if each.kept])
    if not adds_up(throw.modifiers, dice, throw.counts, total):
        working = worked_out(throw.formula, throw.dice, total)
        throw.dice, throw.counts, throw.modifiers = working.dice, working.counts or throw.counts, working.modifiers
        throw.doubled = working.doubled
    return throw


def without_a_set_d20(throw: DieResult) -> None:
    """A face that was chosen is a number like any other, and no part of luck."""
    if throw.dice[0].sides == 20:
        chosen, throw.dice, throw.counts = throw.dice[0].face or 0, throw.dice[1:], throw.counts[1:]
        throw.modifiers = (("set", chosen), *throw.modifiers) if throw.dice else ()
        throw.note = f"the d20 was set to {chosen}, and not thrown"


def _kept(result: Json) -> bool:
    """Foundry marks a die that a minimum or maximum changed as rerolled, though it still counts."""
    rerolled = result.get("rerolled") and result.get("count") is None
    return result.get("active") is not False and not (result.get("discarded") or rerolled)


def _gather(term: Json, kept: bool, dice: list[FoundDie], counted: dict[int, int]) -> None:
    """Collect the dice at any depth: in pools, brackets, functions and pf2e's damage expressions.

    `counted` gets, by their places, the values of those that count as something other than their face.
    """
    if "faces" in term:
        plain = term.get("class") != "Coin" and not isinstance(term["faces"], dict)
        sides = FATE if term.get("class") == "FateDie" else term["faces"] if plain else None
        for result in term.get("results") or term.get("rolls") or ():
            face = result["result"] if "result" in result else result.get("roll")
            if "count" in result and (count := whole(result["count"])) is not None and count != face:
                counted[len(dice)] = count
            dice.append(die(sides, face, kept and _kept(result)))
        return
    for inner in (*(term.get("terms") or term.get("operands") or ()), *(term.get("dice") or ())):
        if type(inner) is dict and inner.get("class") not in _NO_DICE:
            _gather(inner, kept, dice, counted)
    if isinstance(inner := term.get("roll") or term.get("term"), dict):
        _gather(inner, kept, dice, counted)
    if not (rolls := term.get("rolls")):
        return
    results = term.get("results") or ()
    for index, roll in enumerate(rolls):
        counts = index >= len(results) or _kept(part(results[index]))
        _gather(part(msgspec.json.decode(roll) if isinstance(roll, str) else roll), kept and counts, dice, counted)


def _modifiers(terms: list[Any]) -> Modifiers:
    """The numbers added and taken away. In 0.7 numbers and operators are bare, and later they are objects."""
    modifiers = []
    sign = 1
    for term in terms:
        value = term
        if isinstance(term, dict):
            value = None if "faces" in term else term.get("operator") or term.get("number")
        if value == "-":
            sign = -sign
        elif value != "+":
            if value and (number := whole(value)):
                label = part(term["options"]).get("flavor") if type(term) is dict and term.get("options") else None
                modifiers.append((tidy(label) or "", sign * number))
            sign = 1
    return tuple(modifiers)
