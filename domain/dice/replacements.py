"""How an amendment's modifiers take the place of those that a roll has."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from domain.dice.modifiers import read_modifiers
from domain.refusals import Refusal
from domain.terms import Modifier
from domain.text import name_key


class Replacement(NamedTuple):
    mods: tuple[Modifier, ...]
    removes: tuple[int, ...]
    """The places of the earlier modifiers that go."""


def replacement_key(modifier: Modifier) -> tuple[str, int]:
    """A labelled modifier replaces those with the same key."""
    return name_key(modifier.label), modifier.sign


def to_the_total(number: Modifier) -> Modifier:
    """Where the modifier gives dice or a target, only bonus dice reach the total, so a number is stored as one."""
    return Modifier(number.label, number.sign, formula=str(abs(number.value)))


def _corrects(given: Modifier, held: Modifier) -> bool:
    return not given.dice and replacement_key(given) == replacement_key(held)


def without_places(mods: Sequence[Modifier], places: Collection[int]) -> tuple[Modifier, ...]:
    return tuple(each for place, each in enumerate(mods) if place not in places)


def replaced(held: Sequence[Modifier], given: Sequence[Modifier], cleared: Collection[int] = ()) -> Replacement:
    """The modifiers at the `cleared` places go whatever their labels. One that is given again stays, with its dice."""
    keys = {replacement_key(each) for each in given if each.label}
    added, removes = list(given), []
    for place, modifier in enumerate(held):
        if place in cleared or replacement_key(modifier) in keys:
            if modifier.is_a_shift:
                # What corrects a boost to the total goes to the total too, and not to the dice or the target.
                added = [to_the_total(each) if _corrects(each, modifier) else each for each in added]
            if modifier in added:
                added.remove(modifier)
            else:
                removes.append(place)
    return Replacement((*without_places(held, removes), *added), tuple(removes))


def as_typed(modifier: Modifier) -> str:
    """The text that gives this modifier again."""
    amount = f"{'-' if modifier.sign < 0 else ''}{modifier.dice}" if modifier.dice else str(modifier.value)
    if not modifier.label:
        return amount
    try:
        if read_modifiers(text := f"{modifier.label}={amount}") == [modifier]:
            return text
    except Refusal:
        pass
    # The label holds an =, or ends in something that reads as dice.
    return f"{amount} # {modifier.label}"
