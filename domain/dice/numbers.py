"""The values of a rulebook's named numbers in one roll: from the sheet, then the effects, then the call."""

from collections.abc import Iterable

from domain.terms import Call, Number, Settings


def resolved(numbers: Iterable[Number], sources: Iterable[Settings]) -> dict[str, int]:
    settings, values = [each for source in sources for each in source], {}
    for number in numbers:
        given = [value for name, value in settings if name == number.name] or [number.default]
        values[number.name] = min(max(sum(given) if number.stacks else given[-1], number.least), number.most)
    return values


def numbers_of(call: Call) -> dict[str, int]:
    """In the players' view of a roll by the GM's character, its sheet and its effects set none."""
    if not call.scheme.numbers:
        return {}
    return resolved(call.scheme.numbers, (call.sheet_numbers, *(each.numbers for each in call.effects), call.numbers))


def stack_of(call: Call, heroic: bool) -> int:
    """How many more advantages than disadvantages a roll has, in a game that counts each."""
    more = dict(call.numbers)
    up = len(call.advantage_from) + heroic + more.get("advantage", 0)
    return up - call.disadvantage - sum(each.disadvantage for each in call.effects) - more.get("disadvantage", 0)
