"""Named numbers as people type them: NAME=N."""

from collections.abc import Iterable, Mapping

from domain.dice.modifiers import read_number
from domain.hints import run
from domain.refusals import bad_input, not_allowed
from domain.terms import LEANS, Number, Settings
from domain.text import NAME_LIMIT, listed, name_key, unknown

MORE_LEANS = {name: Number(name, 0, 0, 20, stacks=True) for name in LEANS}
"""What a call can set beside the rulebook's own numbers, where advantage stacks."""


def number_named(typed: str, numbers: Mapping[str, Number]) -> Number:
    if (name := name_key(typed).replace(" ", "_").replace("-", "_")) in numbers:
        return numbers[name]
    if name in LEANS:
        raise not_allowed(
            "lean_does_not_stack",
            f"{name} doesn't stack here.",
            f"give {name} once: only a roll can have more, and only if its rulebook says so",
        )
    known = f"the numbers are {listed(numbers)}" if numbers else "this rulebook names none, so give a modifier"
    raise unknown("unknown_number", "number called", typed, numbers, known, run("see the rulebook", "rules"))


def ensure_in_range(number: Number, value: int, is_whole: bool = False) -> None:
    """A part of a number that stacks may take away from the other parts."""
    span = number.most - number.least
    least = min(number.least, -span) if number.stacks and not (is_whole or number.name in LEANS) else number.least
    if not least <= value <= number.most:
        raise bad_input(
            "number_out_of_bounds",
            f"{number.name} can't be {value}.",
            f"give a number from {least:,} to {number.most:,}",
        )


def read_settings(texts: Iterable[str], numbers: Mapping[str, Number], is_whole: bool = False) -> Settings:
    """`is_whole` is for a sheet, whose numbers are not added to any others."""
    found: dict[str, int] = {}
    for text in (part for each in texts for part in each.split(",")):
        name, equals, typed = text.partition("=")
        if not equals:
            example = f"{next(iter(numbers), 'stress')}=2"
            raise bad_input("missing_value", f'"{text[:NAME_LIMIT]}" has no value.', f"write it like {example}")
        number = number_named(name, numbers)
        value = read_number(typed, f"number for {number.name}")
        # Somebody who types stress=+1 means one more, and would get 1.
        if not number.stacks and typed.strip().startswith("+") and number.least >= 0:
            raise bad_input(
                "number_is_set", f"{number.name} can be set, but not added to.", "give the whole number, with no +"
            )
        if number.name in found and not number.stacks:
            raise bad_input("named_twice", f"{number.name} is given twice.", "give it once")
        found[number.name] = found.get(number.name, 0) + value
        ensure_in_range(number, found[number.name], is_whole)
    return tuple(found.items())
