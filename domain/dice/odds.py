"""Exact chances: every way in which the dice can fall, put through the same judge as play."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import product
from math import prod
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.judge import (
    bonus_dice,
    counts_as,
    edge,
    flat_modifier,
    main_dice,
    plainest,
    result_of,
    shown,
    sides_in,
    values_of,
)
from domain.dice.numbers import numbers_of, stack_of
from domain.notation.formulas import THROWN, Fall, Question, Values, asked_in, names_in
from domain.notation.parser import parsed
from domain.notation.tray import Tray
from domain.notation.tree import (
    LARGEST_NUMBER,
    TENS,
    Binary,
    Brackets,
    Dice,
    Labelled,
    Node,
    Operator,
    Unary,
    dice_in,
    faces_of,
    parts_of,
)
from domain.terms import OUTCOMES, Call, Modifier, Result, Settings

_MOST_CASES = 120_000
"""Judging this many takes about a second."""
_FEW_DICE = 6_000
"""Throwing so many, which is enough for 4d6, takes less time than importing icepool."""
_USUAL_LENGTH = 150
"""Formulas with more characters than this take longer to judge, so fewer cases are counted."""
_TERMS = ("revision", "scheme", "dc", "binary", "take", "floor", "auto", "natural_20", "partial", "rerolls")
_terms_of = attrgetter(*("least_face" if each == "floor" else each for each in _TERMS))
OddsKey = tuple[tuple[Any, ...], bool, int, tuple[Modifier, ...], int, Settings]


class Odds(Struct, frozen=True):
    success: float
    partial: float
    failure: float
    results: dict[str, float]
    """By the rulebook's name for each, from the best to the worst."""


def odds(call: Call, heroic: bool = False) -> Odds | None:
    """None if the roll has no result to give the odds of, or if counting its throws would take too long."""
    return _odds_on(odds_key(call, heroic)) if call.is_judged or call.auto else None


def odds_key(call: Call, heroic: bool) -> OddsKey:
    """Calls that differ only in who and what share their odds, which makes a cache worth having."""
    dice = (
        tuple(Modifier("", each.value, each.sides, each.formula) for each in call.all_mods if each.dice)
        if call.mods or call.effects
        else ()
    )
    lean = 0 if call.passive else edge(call, heroic)
    numbers = tuple(numbers_of(call).items())
    if call.scheme.stacks and lean:
        numbers += (("advantage" if lean > 0 else "disadvantage", abs(stack_of(call, heroic)) - 1),)
    return _terms_of(call), call.kind == "dice", flat_modifier(call), dice, lean, numbers


@lru_cache(maxsize=4096)
def _odds_on(key: OddsKey) -> Odds | None:
    return _odds(call_of(key))


def call_of(key: OddsKey) -> Call:
    terms, is_plain, flat, dice, lean, numbers = key
    return Call(
        kind="dice" if is_plain else "check",
        sheet=(Modifier("", flat),),
        mods=dice,
        advantage=("any",) if lean > 0 else (),
        disadvantage=lean < 0,
        numbers=numbers,
        **dict(zip(_TERMS, terms, strict=True)),
    )


def _bonus_of(call: Call) -> Node:
    first: Node = 0
    return reduce(lambda tree, each: Binary("+" if each[0].sign > 0 else "-", tree, each[1]), bonus_dice(call), first)


def _can_be_listed(dice: Node, most: int) -> bool:
    """Whether making every throw takes at most so many dice in all. A long formula counts as more dice."""
    faces = [faces_of(sides) for sides in sides_in(dice)]
    adds_dice = any(each.name in ("!", "!!", "ro", "rr") for term in dice_in(dice) for each in term.operators)
    return not adds_dice and prod(map(len, faces)) * max(len(faces), len(parts_of(dice)) // 2) <= most


def _trays(dice: Node) -> list[tuple[int, Tray]]:
    """Every throw, with its value."""

    def thrown(throw: Sequence[int]) -> tuple[int, Tray]:
        waiting = iter(throw)
        tray = Tray(lambda _: next(waiting))
        return tray.throw(dice), tray

    return list(map(thrown, product(*map(faces_of, sides_in(dice)))))


@lru_cache(maxsize=256)
def falls_of(dice: Node, asked: tuple[Question, ...] = (), sharers: int = 1) -> list[Fall] | None:
    """Every way in which some dice can fall, as far as their value and these questions tell the ways apart."""
    if not _can_be_listed(dice, _FEW_DICE):
        from domain.notation.chances import falls

        return falls(dice, asked, sharers)
    thrown = ((value, shown(tray)[THROWN] if asked else ()) for value, tray in _trays(dice))
    ways = Counter((value, *(each.answer(faces) for each in asked)) for value, faces in thrown)
    return [(value, dict(zip(asked, answers, strict=True)), times) for (value, *answers), times in ways.items()]


def _without_their_sum(dice: Node) -> Node:
    """The same dice, all worth 0. Where no result looks at their sum, telling the sums apart only makes more cases."""
    match dice:
        case Dice() if dice.sides != TENS:
            return replace(dice, operators=(Operator("cs", -LARGEST_NUMBER),))
        case Binary():
            return Binary("+", _without_their_sum(dice.left), _without_their_sum(dice.right))
        case Unary() | Brackets() | Labelled():
            return replace(dice, inner=_without_their_sum(dice.inner))
    return dice


def looks_at_the_sum(call: Call, formulas: Sequence[Node]) -> bool:
    return call.scheme.is_d20 or call.partial or any(names_in(each) & {"total", "natural"} for each in formulas)


def bonus_falls(call: Call, sharers: int = 1) -> list[Fall] | None:
    return falls_of(_bonus_of(call), (), sharers)


def all_falls(call: Call, heroic: bool = False, more: Sequence[str] = ()) -> tuple[list[Fall], list[Fall]] | None:
    """How its main dice can fall, and how its bonus dice can. `more` are other formulas that will ask about them."""
    scheme = call.scheme
    conditions = [parsed(each) for each in (*scheme.conditions, *more) if each]
    dice: Node = main_dice(call, heroic) or call.take or 0
    if not looks_at_the_sum(call, conditions):
        dice = _without_their_sum(dice)
    most = _MOST_CASES * _USUAL_LENGTH // max(sum(map(len, scheme.conditions)), _USUAL_LENGTH)
    sharers = 1 if _can_be_listed(_bonus_of(call), _FEW_DICE) or _can_be_listed(dice, _FEW_DICE) else 2
    main = falls_of(dice, asked_in(conditions, known_before(call)), sharers)
    bonus = main and bonus_falls(call, sharers)
    return (main, bonus) if main and bonus and len(main) * len(bonus) <= most else None


def known_before(call: Call) -> Values:
    return {"modifier": flat_modifier(call), "rerolls": call.rerolls, **numbers_of(call)}


def _odds(call: Call) -> Odds | None:
    scheme, flat = call.scheme, flat_modifier(call)
    if call.auto:
        return _shares(call, Counter({plainest(scheme.ladder, call.auto): 1}))
    if not (falls := all_falls(call)):
        return None
    main, bonus = falls
    ways_to: Counter[Result] = Counter()
    for added, _, bonus_ways in bonus:
        shift = added + (flat if scheme.adds else 0)
        for face, counts, ways in main:
            result = result_of(call, face, values_of(call, face, counts_as(call, face) + shift, flat, counts))
            assert result
            ways_to[result] += ways * bonus_ways
    return _shares(call, ways_to)


def _shares(call: Call, ways_to: Counter[Result]) -> Odds:
    total = ways_to.total()
    results = sorted(dict.fromkeys([*call.scheme.ladder, *ways_to]), key=lambda each: OUTCOMES.index(each.outcome))
    success, partial, failure = (
        sum(ways for result, ways in ways_to.items() if result.outcome == outcome) / total for outcome in OUTCOMES
    )
    return Odds(success, partial, failure, {each.name: ways_to[each] / total for each in results})
