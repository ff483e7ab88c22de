"""A bonus after the roll. It is play and no correction, so the result and its lock follow it."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from domain.characters.points import spend_point
from domain.characters.rewards import ensure_can_pay
from domain.checks.guards import ensure_throwable
from domain.checks.options import Id
from domain.checks.second_chances import boost_rule, ensure_boost, ensure_boost_by, ensure_paid_boost
from domain.checks.throws import thrown
from domain.checks.verdicts import follow_roll
from domain.commands import Command, means
from domain.declarations import declare
from domain.dice.conditions import is_priced
from domain.dice.faces import NewTerms, on_new_terms
from domain.dice.modifiers import as_number, ensure_few_enough, read_modifiers
from domain.effects.reach import boost_as_told
from domain.effects.uses import use_up
from domain.hints import Blank, run
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import Refusal, bad_input
from domain.terms import Call, Modifier

_MOST_OFFERED = 100


class Boost(Command, frozen=True):
    """Add a bonus to a roll that has been made, for as long as it could be rerolled."""

    id: Id
    mod: Annotated[str | None, means("The bonus, like 2 or bardic=1d8.", "MOD")] = None
    heroic: Annotated[bool, means("Spend a point for the bonus that the rulebook gives.")] = False
    effect: Annotated[str | None, means("The effect that gives the bonus, like bardic inspiration.", "NAME")] = None
    dice: Annotated[tuple[int | str, ...], means("Real dice: the faces of those that it adds.", "FACES")] = ()
    points: Annotated[int | None, means("Spend this many points, where the rulebook allows several.", "N")] = None


def boosted(call: Call, mods: tuple[Modifier, ...]) -> Call:
    call = replace(call, mods=call.mods + mods)
    ensure_few_enough(call.mods)
    ensure_throwable(call)
    return call


def boosts_on_sale(view: CampaignView, check: Check) -> dict[int, tuple[Modifier, ...]]:
    """By each number of points that its roller could spend on a roll now, the bonus that it buys."""
    campaign, roll = view.campaign, ensure_boost(view, check, is_paid=True)
    rule, found = boost_rule(campaign, check.call), {}
    most = min(campaign.character(check.call.who).points, _MOST_OFFERED if rule.repeats or is_priced(rule) else 1)
    for points in range(1, most + 1):
        with suppress(Refusal):
            ensure_can_pay(campaign, check, points)
            boosted(check.call, mods := ensure_paid_boost(campaign, check, roll, points))
            found[points] = mods
    return found


def _one_way_only(command: Boost) -> Refusal:
    boost = partial(run, id=command.id)
    steps = [boost("give only the bonus", "boost", mod=command.mod or Blank("MOD"))]
    if (number := as_number(command.mod or "") or 0) > 1 and command.heroic:
        steps.append(boost(f"spend {number} points", "boost", points=number))
    steps.append(boost("only spend a point", "boost", heroic=True))
    message = "a boost needs exactly one source: a bonus from the GM, points, or an effect."
    return bad_input("boost_one_way", message, *steps)


def boost(draft: Draft, command: Boost) -> None:
    check, is_paid = draft.check(command.id), command.heroic or command.points is not None
    if command.effect is None:
        before, effect = ensure_boost(draft, check, is_paid), None
    else:
        before, effect = ensure_boost_by(draft, check, command.effect)
    mods, name, points = tuple[Modifier, ...](), None, 1 if command.points is None else command.points
    if is_paid:
        mods = ensure_paid_boost(draft.campaign, check, before, points)
        ensure_can_pay(draft.campaign, check, points)
        spend_point(draft, check.call.who, points)
    if is_paid + (command.mod is not None) + bool(effect) != 1:
        raise _one_way_only(command)
    if effect:
        mods, name = boost_as_told(check.call, effect)
    elif command.mod is not None:
        mods = tuple(read_modifiers(command.mod))
    terms = NewTerms(boosted(check.call, mods))
    roll = thrown(draft, command.dice, partial(on_new_terms, check.call, terms, check.heroic, before))
    draft.emit(e.CheckBoosted(check.id, roll, mods, is_paid, name, points))
    use_up(draft, check, [effect] if effect else ())
    follow_roll(draft, check)


DECLARED = (
    declare(
        "boost", Boost, boost, "id mod", example="1 guidance=1d4", answer="roll", seat="id heroic points effect dice"
    ),
)
