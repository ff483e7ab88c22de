"""Rules that can be read, and would quietly give results that no game means."""

from collections.abc import Sequence
from itertools import combinations, product

from domain.dice.targets import is_roll_under
from domain.notation.formulas import names_in, value_of
from domain.notation.parser import parsed
from domain.notation.tree import Binary, Name, dice_in
from domain.rulebooks.section import Section
from domain.terms import Result, Scheme

_OF_THE_ROLLER = {"ability", "skill", "stat", "modifier"}


def ensure_modifiers_help(section: Section, scheme: Scheme) -> None:
    if not scheme.adds:
        return
    if is_roll_under(scheme):
        raise section.mistake(
            "results",
            "want a low roll, so a bonus that is added to it would do harm.",
            'add the bonus to the target, like "total <= stat + modifier"',
            'if the game does add it to the roll, end the dice with "+ modifier"',
        )
    if not any("total" in names_in(parsed(each)) for each in scheme.formulas if each):
        raise section.mistake(
            "results",
            "never look at the total, so no modifier would count.",
            'use total in a condition, or modifier in the dice, like "(modifier)d6"',
        )


def ensure_pool_grows(section: Section, scheme: Scheme) -> None:
    pools = (each for each in dice_in(parsed(scheme.dice)) if each.operators and each.operators[-1].name == "cs")
    if scheme.adds and any(names_in(each.count) for each in pools):
        raise section.mistake(
            "dice",
            "counts successes in a pool, so a bonus would add successes and no dice.",
            'write the pool like "(modifier)d10cs>=8": the modifier is the ability, the skill and any bonus',
            'if a bonus does add successes, end the dice with "+ modifier"',
        )


def ensure_leans_match(section: Section, scheme: Scheme) -> None:
    plain = names_in(parsed(scheme.dice))
    for key, dice in (("advantage", scheme.advantage), ("disadvantage", scheme.disadvantage)):
        if dice and (odd := (names_in(parsed(dice)) ^ plain) & _OF_THE_ROLLER):
            raise section.mistake(
                key,
                f"takes the place of dice, and only one of the two has {min(odd)}.",
                "use it in both, or in neither",
            )


def _covers(earlier: str, later: str) -> bool:
    """Whether, of two plain bounds on the total, the earlier is met whenever the later is."""
    one, other = parsed(earlier), parsed(later)
    if not (type(one) is Binary and type(other) is Binary and one.left == other.left == Name("total")):
        return False
    names = names_in(one.right)
    if one.sign != other.sign or one.sign[0] not in "<>" or names != names_in(other.right):
        return False
    if len(names) > 3 or names & {"count", "face"}:
        return False
    for numbers in product((1, 7, 60, 900), repeat=len(names)):
        values: dict[str | int, int] = dict(zip(names, numbers, strict=True))
        margin = value_of(other.right, values) - value_of(one.right, values)
        if margin < 0 if one.sign[0] == ">" else margin > 0:
            return False
    return True


def ensure_reachable(entries: Sequence[Section], results: Sequence[Result]) -> None:
    for (_, earlier), (entry, later) in combinations(zip(entries, results, strict=True), 2):
        if earlier.when and later.when and not later.always and _covers(earlier.when, later.when):
            raise entry.mistake(
                "when",
                f'is never reached, since "{earlier.name}" comes first and takes all such rolls.',
                "list the results from the best to the worst",
            )
