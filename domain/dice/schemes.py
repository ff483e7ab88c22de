"""The formulas that a call stores. A sheet's numbers or a forger can make nonsense of them, which is a Fault."""

from collections.abc import Set
from functools import lru_cache

from msgspec.structs import replace

from domain.notation.formulas import filled, names_in
from domain.notation.limits import Fault, ensure_throwable
from domain.notation.parser import LONGEST, parsed
from domain.notation.tree import (
    KEEPS,
    LARGEST_NUMBER,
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

_OF_A_ROLL = frozenset(("total", "dc", "modifier", "natural", "count", "face"))


def _tree(formula: str, names: Set[str]) -> Node:
    # No formula that was typed has this many signs, and a longer chain of them would overflow the stack.
    if sum(map(formula.count, (*"+-*/<=>", "and", "or"))) > LONGEST:
        raise Fault("is too long", "shorten it")
    try:
        tree = parsed(formula)
    except Refusal:
        raise Fault(f"can't be read, or has a number over {LARGEST_NUMBER:,}", "use smaller numbers") from None
    if not names_in(tree) <= names:
        raise Fault("names a number that a roll doesn't have", "take the name out")
    return tree


@lru_cache(maxsize=512)
def dice_of(formula: str, no_dice: str = "", modifier: int = 0) -> Node:
    """`no_dice` is thrown in place of a pool that comes to none."""
    dice = filled(_tree(formula, {"modifier"}), {"modifier": modifier})
    if no_dice and any(type(each.count) is int and each.count <= 0 for each in dice_in(dice)):
        return dice_of(no_dice, "", modifier)
    ensure_throwable(dice)
    return dice


@lru_cache(maxsize=512)
def condition_of(formula: str) -> Node:
    condition = _tree(formula, _OF_A_ROLL)
    if any(isinstance(part, Dice | Choice) for part in parts_of(condition)):
        raise Fault("has dice in a condition", "take them out")
    return condition


@lru_cache(maxsize=512)
def doubled(dice: Node) -> Node:
    """A formula with each term of dice thrown twice, as for a critical hit."""
    match dice:
        case Dice(operators=operators) if any(each.name in KEEPS for each in operators):
            # Twice as many dice to choose from would not be twice the damage.
            return Brackets(Binary("+", dice, dice))
        case Dice():
            return replace(dice, count=2 * whole(dice.count))
        case Binary():
            return replace(dice, left=doubled(dice.left), right=doubled(dice.right))
        case Unary() | Brackets() | Labelled():
            return replace(dice, inner=doubled(dice.inner))
        case Choice():
            return replace(dice, options=tuple(map(doubled, dice.options)))
    return dice
