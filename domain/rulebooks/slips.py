"""Likely slips in a rulebook: rules that can be read, but give results that its author can hardly have meant.

Only a file that is being loaded is checked for them. A stored rulebook never is, so a check can be added here freely.
"""

from collections.abc import Sequence
from itertools import combinations, product

from domain.dice.targets import is_roll_under
from domain.notation.formulas import about_dice, at_least_no_dice, filled, names_in, value_of
from domain.notation.limits import Fault, ensure_throwable
from domain.notation.parser import parsed
from domain.notation.tree import Binary, Labelled, Name, Node, dice_in, label_key, parts_of
from domain.rulebooks.section import Section
from domain.terms import Result, Scheme

_OF_THE_ROLLER = {"ability", "skill", "stat", "modifier"}


def ensure_some_sheet_can_throw(section: Section, key: str, dice: Node) -> None:
    """Dice that fail with one sheet's numbers are refused at that roll. Those that fail with any are refused here."""
    faults = []
    for sample in (2, 4, 6, 10, 50):
        try:
            return ensure_throwable(at_least_no_dice(filled(dice, dict.fromkeys(names_in(dice), sample))))
        except Fault as fault:
            faults.append(fault)
    raise section.mistake(key, f"{faults[0].what}.", faults[0].mend)


def ensure_scheme_is_meant(section: Section, scheme: Scheme) -> None:
    _ensure_leans_match(section, scheme)
    _ensure_labels_exist(section, scheme)
    _ensure_no_dice_is_clear(section, scheme)
    if scheme.score_name and not scheme.score:
        raise section.mistake("score-name", "names a score, and the roll has none.", 'add one, like score = "total"')
    # Dice that name the modifier say for themselves what a bonus does.
    if "modifier" not in str(section.entries.get("dice")):
        if "results" in section:
            _ensure_modifiers_help(section, scheme)
        if "dice" in section and section.path != ("initiative",):
            _ensure_pool_grows(section, scheme)


def _ensure_labels_exist(section: Section, scheme: Scheme) -> None:
    """A count of a label that the dice lack would always be 0."""
    asked = {each.label for each in about_dice(parsed(each) for each in scheme.conditions if each)} - {""}
    for key, dice in (("dice", scheme.dice), ("advantage", scheme.advantage), ("disadvantage", scheme.disadvantage)):
        labels = {label_key(part.label) for part in parts_of(parsed(dice or "0")) if type(part) is Labelled}
        if dice and (missing := asked - labels):
            raise section.mistake(
                key,
                f'has no term with the label "{min(missing)}", which a formula looks at.',
                f"put the label behind its dice, like 2d6[{min(missing)}]",
            )


def _ensure_no_dice_is_clear(section: Section, scheme: Scheme) -> None:
    pools = [each for each in dice_in(parsed(scheme.dice)) if names_in(each.count)]
    if "no-dice" in section and "no-dice-if" not in section and pools[1:]:
        raise section.mistake(
            "no-dice",
            "could be for a roll in which one term has no dice, or for one in which none has any.",
            'add no-dice-if = "all" or no-dice-if = "any"',
        )


def _ensure_modifiers_help(section: Section, scheme: Scheme) -> None:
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


def _ensure_pool_grows(section: Section, scheme: Scheme) -> None:
    pools = (each for each in dice_in(parsed(scheme.dice)) if each.operators and each.operators[-1].name == "cs")
    if scheme.adds and any(names_in(each.count) for each in pools):
        raise section.mistake(
            "dice",
            "counts successes in a pool, so a bonus would add successes and no dice.",
            'write the pool like "(modifier)d10cs>=8": the modifier is the ability, the skill and any bonus',
            'if a bonus does add successes, end the dice with "+ modifier"',
        )


def _ensure_leans_match(section: Section, scheme: Scheme) -> None:
    """The dice for advantage and disadvantage must use the same numbers of the roller as the usual dice."""
    plain = names_in(parsed(scheme.dice))
    for key, dice in (("advantage", scheme.advantage), ("disadvantage", scheme.disadvantage)):
        if dice and (odd := (names_in(parsed(dice)) ^ plain) & _OF_THE_ROLLER):
            raise section.mistake(
                key,
                f"takes the place of dice, and only one of the two has {min(odd)}.",
                "use it in both, or in neither",
            )


def _covers(earlier: str, later: str) -> bool:
    """Whether the earlier condition is met whenever the later is. It can tell only for two like "total >= X"."""
    one, other = parsed(earlier), parsed(later)
    if not (type(one) is Binary and type(other) is Binary and one.left == other.left in (Name("total"), Name("score"))):
        return False
    names = names_in(one.right)
    if one.sign != other.sign or one.sign[0] not in "<>" or names != names_in(other.right):
        return False
    if len(names) > 3 or names & {"count", "face"}:
        return False
    for numbers in product((1, 7, 60, 900), repeat=len(names)):
        values = dict(zip(names, numbers, strict=True))
        margin = value_of(other.right, values) - value_of(one.right, values)
        if margin < 0 if one.sign[0] == ">" else margin > 0:
            return False
    return True


def ensure_results_are_reached(entries: Sequence[Section], results: Sequence[Result]) -> None:
    for (_, earlier), (entry, later) in combinations(zip(entries, results, strict=True), 2):
        if earlier.when and later.when and not later.always and _covers(earlier.when, later.when):
            raise entry.mistake(
                "when",
                f'is never reached, since "{earlier.name}" comes first and takes all such rolls.',
                "list the results from the best to the worst",
            )
