"""Reads one serialised Foundry Roll, in any of its shapes since 0.7."""

from typing import Any

import msgspec

from domain.imports.finds import FoundDie, GmOnly
from infrastructure.readers.foundry.message import Json, part
from infrastructure.readers.values import Kind, Modifiers, Outcome, die, explained, tidy, whole

_NO_DICE = ("OperatorTerm", "NumericTerm")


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
    dc: int | None = None
    outcome: Outcome | None = None
    note: str | None = None
    secret: bool = False
    withheld: GmOnly | None = None


def throw_of(roll: Json | str) -> DieResult:
    """A roll, which may have no dice. Up to v12 Foundry stores each as JSON inside a JSON string."""
    data: Json = msgspec.json.decode(roll) if isinstance(roll, str) else roll
    dice: list[FoundDie] = []
    _gather(data, True, dice)
    terms = data.get("terms") or data.get("parts") or []
    total = whole(data.get("total"))
    if len(terms) == 1 and (pool := part(terms[0])).get("class") == "PoolTerm":
        kept = [pair for pair in zip(pool["rolls"], pool["results"], strict=False) if _kept(pair[1])]
        terms = [term for roll, _ in kept for term in part(roll).get("terms", ())]
        if total is None:  # 0.8 leaves it off a bare pool
            total = whole(sum(result["result"] for _, result in kept))
    return DieResult(
        tuple(dice),
        tidy(data.get("formula")),
        explained(_modifiers(terms), dice, total),
        total,
        part(data.get("options")),
        data.get("class") == "DamageRoll",
    )


def _kept(result: Json) -> bool:
    return result.get("active") is not False and not (result.get("discarded") or result.get("rerolled"))


def _gather(term: Json, kept: bool, dice: list[FoundDie]) -> None:
    """Collect the dice at any depth: in pools, brackets, functions and pf2e's damage expressions."""
    if "faces" in term:
        plain = term.get("class") not in ("FateDie", "Coin") and not isinstance(term["faces"], dict)
        for result in term.get("results") or term.get("rolls") or ():
            face = result.get("result", result.get("roll"))
            dice.append(die(term["faces"] if plain else None, face, kept and _kept(result)))
        return
    for inner in (*(term.get("terms") or term.get("operands") or ()), *(term.get("dice") or ())):
        if isinstance(inner, dict) and inner.get("class") not in _NO_DICE:
            _gather(inner, kept, dice)
    if isinstance(inner := term.get("roll") or term.get("term"), dict):
        _gather(inner, kept, dice)
    results = term.get("results") or ()
    for index, roll in enumerate(term.get("rolls") or ()):
        counts = index >= len(results) or _kept(part(results[index]))
        _gather(part(msgspec.json.decode(roll) if isinstance(roll, str) else roll), kept and counts, dice)


def _modifiers(terms: list[Any]) -> Modifiers:
    """The numbers added and taken away. In 0.7 numbers and operators are bare, and later they are objects."""
    modifiers = []
    sign = 1
    for term in terms:
        value, label = term, None
        if isinstance(term, dict):
            value = None if "faces" in term else term.get("operator") or term.get("number")
            label = part(term.get("options")).get("flavor")
        if value == "-":
            sign = -sign
        elif value != "+":
            if number := whole(value):
                modifiers.append((tidy(label) or "", sign * number))
            sign = 1
    return tuple(modifiers)
