"""The dice that a player chooses for a reroll, by their places."""

import re
from collections.abc import Iterable, Sequence

from domain.dice.judge import Throw
from domain.dice.rethrows import dice_in_reach, open_places
from domain.hints import Blank, retry, without
from domain.notation.spelling import face_name
from domain.refusals import bad_input, not_allowed
from domain.text import NAME_LIMIT, listed

_MOST_SHOWN = 20


def read_places(typed: Iterable[int | str]) -> tuple[int, ...]:
    """In rising order, so that one choice has one spelling in the log and in a receipt."""
    if not (typed := list(typed)):
        return ()
    words = " ".join(map(str, typed)).replace(",", " ").split()
    for word in words or [""]:
        if not re.fullmatch("[0-9]{1,9}", word):
            message = f'"{word[:NAME_LIMIT]}" is not the place of a die.'
            raise bad_input("not_a_place", message, "count the dice from the left, and give their places like 2,5")
    places = sorted(map(int, words))
    if len(set(places)) < len(places):
        hint = "give each die's place from the left, like 2,5, and not its face"
        raise bad_input("place_twice", "a die is named twice.", hint)
    return tuple(places)


def some_dice(number: int) -> str:
    return "one die" if number == 1 else f"{number:,} dice"


def ensure_places(throw: Throw, only: Sequence[int]) -> None:
    """Whether the game lets a player throw just these dice again or, if they name none, all that may be."""
    scheme, dice, free = throw.call.scheme, dice_in_reach(throw), open_places(throw)
    name, most = scheme.reroll_name, scheme.reroll_rule.choose
    if not most:
        if only and list(only) != free:
            message = f"in this game the rules say which dice the {name} throws, and the player doesn't choose."
            raise not_allowed("no_choice_of_dice", message, without("only"))
        return
    shown = (
        f"{place} (showing {face_name(dice[place - 1].sides, dice[place - 1].face)})" for place in free[:_MOST_SHOWN]
    )
    among = listed(shown, "or") if len(free) <= _MOST_SHOWN else f"{', '.join(shown)}..."
    choose = retry(f"choose by place, from {among}", only=Blank("PLACES")) if free else without("only")
    if list(only) != sorted(set(only)) or not all(1 <= place <= len(throw.faces) for place in only):
        raise bad_input("no_such_place", f"this roll has {some_dice(len(throw.faces))}, counted from 1.", choose)
    if kept := [place for place in only if place not in free]:
        raise not_allowed("die_is_kept", f"the die in place {kept[0]} stays through the {name}.", choose)
    if len(only) > most:
        raise not_allowed("too_many_places", f"the {name} throws at most {some_dice(most)} again.", choose)
    if not only and len(free) > most:
        raise bad_input("places_needed", f"the {name} throws at most {some_dice(most)} again, so say which.", choose)
