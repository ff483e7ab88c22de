"""What a roll's own rules say of a second chance: whether it may have one, what a boost adds, and which throw stands.

None of it looks at the DC, only at the result that the log gives. So a player's view, which may lack the DC, agrees.
"""

from msgspec.structs import replace

from domain.dice.judge import holds, throw_of
from domain.dice.modifiers import as_modifier
from domain.dice.replacements import to_the_total
from domain.dice.schemes import condition_of
from domain.dice.targets import is_roll_under
from domain.notation.formulas import Values, filled, names_in, value_of
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.notation.tree import Binary, Dice, Node, dice_in, summands, whole
from domain.terms import OUTCOMES, BoostRule, Call, Modifier, Outcome, Result, Roll


def result_in(call: Call, roll: Roll) -> Result | None:
    name = roll.result or roll.outcome
    return next((each for each in call.scheme.ladder if each.name == name), None)


def with_history(values: Values, outcome: Outcome | None, rerolls: int = 0, boosts: int = 0) -> Values:
    """The values for the formulas of a second chance, from those of its roll."""
    return {**values, **{each: each == outcome for each in OUTCOMES}, "rerolls": rerolls, "boosts": boosts}


def values_after(call: Call, heroic: bool, roll: Roll, rerolls: int, boosts: int) -> Values:
    return with_history(throw_of(call, heroic, roll).values(roll.turned), roll.outcome, rerolls, boosts)


def allows(condition: str, values: Values) -> bool:
    return not condition or holds(condition, values)


def unmet_part(condition: str, values: Values) -> str:
    """The first of a condition's parts, as `and` joins them, that doesn't hold. Empty if the condition holds."""
    part = condition_of(condition)
    if value_of(part, values):
        return ""
    while type(part) is Binary and part.sign == "and":
        part = part.right if value_of(part.left, values) else part.left
    return spelled(part)


def _worth(call: Call, roll: Roll) -> tuple[int, ...]:
    """More is better: by the result, and then by the score or the total."""
    result, total = result_in(call, roll), roll.total or 0
    outcome = -OUTCOMES.index(roll.outcome) if roll.outcome else 0
    number = roll.score if roll.score is not None else -total if is_roll_under(call.scheme) else total
    return outcome, -call.scheme.ladder.index(result) if result else 0, number


def first_stands(call: Call, first: Roll, second: Roll) -> bool:
    """Whether a reroll leaves the earlier roll standing. A final result is never escaped that way."""
    if not call.scheme.reroll_rule.better or ((result := result_in(call, second)) and result.final):
        return False
    # Without a DC, only some rolls have a result. They are then compared by their numbers alone.
    # So are the rolls of a contest that goes by its numbers.
    is_alike = bool(first.outcome) == bool(second.outcome) and (call.kind != "contest" or call.by_result)
    one, other = (
        _worth(call, each if is_alike else replace(each, outcome=None, result=None)) for each in (first, second)
    )
    return one > other


def is_priced(rule: BoostRule) -> bool:
    """Whether its formula says what several points buy. Otherwise each buys the same."""
    return "spent" in names_in(parsed(rule.add))


def plain_bonus(rule: BoostRule, spent: int) -> int | None:
    """What so many points add, if that is the same number on every roll."""
    formula = parsed(rule.add)
    if dice_in(formula) or names_in(formula) - {"spent"}:
        return None
    return value_of(formula, {"spent": spent}) * (1 if is_priced(rule) else spent)


def _answered(node: Node, values: Values) -> Node:
    """A formula with each part that has no dice worked out, so that `count` and `face` are numbers too."""
    if not dice_in(node):
        return value_of(node, values)
    if type(node) is Binary:
        return Binary(node.sign, _answered(node.left, values), _answered(node.right, values))
    return replace(node, count=value_of(node.count, values)) if type(node) is Dice else node


def bought(call: Call, rule: BoostRule, label: str, values: Values) -> tuple[Modifier, ...]:
    """What `spent` points add to a roll. Nothing, where the formula comes to 0."""
    formula, times = parsed(rule.add), 1 if is_priced(rule) else values["spent"]
    if not dice_in(formula):
        formula, times = Binary("*", times, formula), 1
    terms = summands(filled(_answered(formula, values), values))
    mods = (
        as_modifier(sign, term, label) for sign, term in terms if all(whole(each.count) > 0 for each in dice_in(term))
    )
    return (
        tuple(to_the_total(each) if rule.to_total and not call.scheme.adds else each for each in mods if each.value)
        * times
    )
