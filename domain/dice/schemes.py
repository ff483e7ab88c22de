"""The formulas that a call stores. A sheet's numbers or a forger can make nonsense of them, which is a Fault."""

from collections.abc import Set
from functools import lru_cache

from msgspec.structs import replace

from domain.notation.formulas import OF_A_THROW, at_least_no_dice, filled, names_in
from domain.notation.limits import Fault, ensure_throwable
from domain.notation.parser import LONGEST, parsed
from domain.notation.tree import (
    KEEPS,
    LARGEST_NUMBER,
    TENS,
    Binary,
    Brackets,
    Choice,
    Dice,
    Labelled,
    Node,
    Unary,
    dice_in,
    parts_of,
    whole,
)
from domain.refusals import Refusal
from domain.terms import OUTCOMES, BoostRule, Scheme

_OF_A_ROLL = OF_A_THROW | {"dc", "modifier"}
OF_A_SECOND_CHANCE = (*OUTCOMES, "rerolls", "boosts")
"""The names that the formulas of a reroll or a boost have beside those of the roll."""


def _tree(formula: str) -> Node:
    # No formula that was typed has this many signs, and a longer chain of them would overflow the stack.
    if sum(map(formula.count, (*"+-*/<=>", "and", "or"))) > LONGEST:
        raise Fault("is too long", "shorten it")
    try:
        return parsed(formula)
    except Refusal:
        raise Fault(f"can't be read, or has a number over {LARGEST_NUMBER:,}", "use smaller numbers") from None


def _ensure_names(tree: Node, names: Set[str]) -> None:
    if not names_in(tree) <= names:
        raise Fault("names a number that a roll doesn't have", "take the name out")


@lru_cache(maxsize=512)
def dice_of(
    formula: str, no_dice: str = "", modifier: int = 0, stack: int = 0, no_dice_if: str = "any", rerolls: int = 0
) -> Node:
    """`no_dice` is thrown in place of a pool that comes to none."""
    known = {"modifier": modifier, "stack": stack, "rerolls": rerolls}
    _ensure_names(tree := _tree(formula), known.keys())
    dice = at_least_no_dice(filled(tree, known))
    if no_dice and (all if no_dice_if == "all" else any)(each.count == 0 for each in dice_in(dice)):
        return dice_of(no_dice, "", modifier, stack, rerolls=rerolls)
    ensure_throwable(dice)
    return dice


@lru_cache(maxsize=512)
def condition_of(formula: str) -> Node:
    condition = _tree(formula)
    if any(isinstance(part, Dice | Choice) for part in parts_of(condition)):
        raise Fault("has dice in a condition", "take them out")
    return condition


@lru_cache(maxsize=512)
def ensure_condition(formula: str, more: frozenset[str] = frozenset()) -> None:
    """`more` are the names that it may use beside those of every roll."""
    _ensure_names(condition_of(formula), _OF_A_ROLL | more)


@lru_cache(maxsize=512)
def ensure_readable_conditions(scheme: Scheme) -> None:
    numbers = frozenset(each.name for each in scheme.numbers) | ({"rerolls"} if scheme.counts_rerolls else set())
    known = (_OF_A_ROLL - {"dc"}).union(numbers, OF_A_SECOND_CHANCE, ["score"] * bool(scheme.score))
    if isinstance(boost := scheme.boost, BoostRule):
        for tree in (_tree(boost.add), condition_of(boost.when or "1")):
            _ensure_names(tree, known | {"spent"})
    for formula in filter(None, (scheme.reroll_rule.when, *(each.gives for each in scheme.results))):
        _ensure_names(condition_of(formula), known)
    for condition in filter(None, scheme.conditions):
        ensure_condition(condition, numbers | {"score"} if scheme.score not in ("", condition) else numbers)


@lru_cache(maxsize=512)
def doubled(dice: Node) -> Node:
    """A formula with each term of dice thrown twice, as for a critical hit."""
    match dice:
        case Dice(operators=operators) if any(each.name in KEEPS for each in operators):
            # Twice as many dice to choose from would not be twice the damage.
            return Brackets(Binary("+", dice, dice))
        case Dice():
            return (
                Brackets(Binary("+", dice, dice)) if dice.sides == TENS else replace(dice, count=2 * whole(dice.count))
            )
        case Binary():
            return replace(dice, left=doubled(dice.left), right=doubled(dice.right))
        case Unary() | Brackets() | Labelled():
            return replace(dice, inner=doubled(dice.inner))
        case Choice():
            return replace(dice, options=tuple(map(doubled, dice.options)))
    return dice
