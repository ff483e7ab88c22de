"""A roll's reroll and boosts as a screen offers them, so that no page or bot has to know a game's rules."""

from collections.abc import Mapping

from msgspec import Struct

from domain.checks.second_chances import boost_rule
from domain.dice.conditions import is_priced
from domain.dice.faces import Given, NewTerms, on_new_terms
from domain.dice.judge import throw_of
from domain.dice.rethrows import dice_in_reach, open_places, thrown_again
from domain.heroics.boosts import boosted
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.notation.spelling import die_name, face_name
from domain.terms import Modifier, Roll
from domain.text import capitalised
from projections.text.phrases import amount, price


class OfferedDie(Struct):
    """A die of a roll. One that is `kept` can't be thrown again."""

    place: int
    die: str
    face: str
    label: str
    kept: bool


class RerollOffer(Struct):
    """The game's reroll. Where the player chooses, `only` takes the places of at most `choose` of the `dice`."""

    name: str
    label: str
    cost: int
    better: bool
    """The better of the two throws stands."""
    choose: int = 0
    dice: list[OfferedDie] = []


class BoostAmount(Struct):
    points: int
    label: str
    """What they buy and, as far as this view can tell, the result that it gives."""
    throws: bool
    """It adds dice."""
    changes_the_result: bool = False


class BoostOffer(Struct):
    """What points buy on a roll. `label` is for the boost of one point, and `several` for a choice of `amounts`."""

    label: str | None
    several: str | None
    amounts: list[BoostAmount]


def reroll_offer(campaign: Campaign, check: Check, roll: Roll) -> RerollOffer:
    scheme, throw = check.call.scheme, throw_of(check.call, check.heroic, roll)
    rule, name = scheme.reroll_rule, scheme.reroll_name
    cost = f" for {price(campaign.book.points, rule.cost)}" if rule.cost else ""
    offer = RerollOffer(name, capitalised(name) + cost, rule.cost, rule.better)
    if rule.choose and len(free := open_places(throw)) > 1:
        offer.choose = min(rule.choose, len(free))
        offer.dice = [
            OfferedDie(place, die_name(die.sides), face_name(die.sides, die.face), die.label, place not in free)
            for place, die in enumerate(dice_in_reach(throw), 1)
        ]
    return offer


def sides_rethrown(check: Check, roll: Roll) -> list[int]:
    """The dice that a reroll throws, if the player chooses none and none explodes."""
    thrown_again(check.call, check.heroic, roll, (), given := Given(()))
    return given.sizes


def _amount(check: Check, roll: Roll, cost: int, bonus: str, mods: tuple[Modifier, ...]) -> BoostAmount:
    after = on_new_terms(check.call, NewTerms(boosted(check.call, mods)), check.heroic, roll, more := Given(()))
    if not more.is_used_up:
        return BoostAmount(cost, bonus, throws=True)
    result = after.result or after.outcome
    return BoostAmount(
        cost, f"{bonus}: {after.total}" + (f", {result}" if result else ""), False, result not in (None, check.result)
    )


def boost_offer(
    campaign: Campaign, check: Check, roll: Roll, on_sale: Mapping[int, tuple[Modifier, ...]]
) -> BoostOffer:
    points = campaign.book.points
    bonuses = {cost: f"{' '.join(map(amount, mods))} for {price(points, cost)}" for cost, mods in on_sale.items()}
    has_a_choice = list(on_sale) != [1]
    is_by_the_point = 1 in on_sale and not (has_a_choice and is_priced(boost_rule(campaign, check.call)))
    return BoostOffer(
        label=bonuses[1] if is_by_the_point else None,
        several=f"Spend {'several ' * is_by_the_point}{points.plural}" if has_a_choice else None,
        amounts=[_amount(check, roll, cost, bonuses[cost], mods) for cost, mods in on_sale.items()],
    )
