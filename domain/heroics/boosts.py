"""A bonus after the roll. It is play and no correction, so the result and its lock follow it."""

from functools import partial
from typing import Annotated

from msgspec.structs import replace

from domain.characters.points import spend_point
from domain.checks.guards import ensure_throwable
from domain.checks.options import Id
from domain.checks.second_chances import ensure_boost, ensure_boost_by
from domain.checks.throws import thrown
from domain.checks.verdicts import follow_roll
from domain.commands import Command, means
from domain.declarations import declare
from domain.dice.faces import NewTerms, on_new_terms
from domain.dice.modifiers import ensure_few_enough, read_modifiers
from domain.effects.reach import boost_as_told
from domain.effects.uses import use_up
from domain.hints import Blank, retry
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.view import Draft
from domain.refusals import bad_input
from domain.terms import Call, Modifier


class Boost(Command, frozen=True):
    """Add a bonus to a roll that has been made, for as long as it could be rerolled."""

    id: Id
    mod: Annotated[str | None, means("The bonus, like 2 or bardic=1d8.", "MOD")] = None
    heroic: Annotated[bool, means("Spend a point for the bonus that the rulebook gives.")] = False
    effect: Annotated[str | None, means("The effect that gives the bonus, like bardic inspiration.", "NAME")] = None
    dice: Annotated[tuple[int | str, ...], means("Real dice: the faces of those that it adds.", "FACES")] = ()


def paid_boost(campaign: Campaign) -> tuple[Modifier, ...]:
    return (Modifier(campaign.book.points.name, campaign.book.points.boost),)


def boosted(call: Call, mods: tuple[Modifier, ...]) -> Call:
    call = replace(call, mods=call.mods + mods)
    ensure_few_enough(call.mods)
    ensure_throwable(call)
    return call


def boost(draft: Draft, command: Boost) -> None:
    check = draft.check(command.id)
    if command.effect is None:
        before, effect = ensure_boost(draft, check, command.heroic), None
    else:
        before, effect = ensure_boost_by(draft, check, command.effect)
    if command.heroic:
        spend_point(draft, check.call.who)
    if command.heroic + (command.mod is not None) + bool(effect) != 1:
        raise bad_input(
            "boost_one_way",
            "a boost is a bonus that the GM gives, that a point buys or that an effect allows, and only one of these.",
            retry("give only the bonus", mod=Blank("MOD")),
            retry("only spend a point", heroic=True),
        )
    if effect:
        mods, name = boost_as_told(check.call, effect)
    else:
        mods, name = paid_boost(draft.campaign) if command.mod is None else tuple(read_modifiers(command.mod)), None
    terms = NewTerms(boosted(check.call, mods))
    roll = thrown(draft, command.dice, partial(on_new_terms, check.call, terms, check.heroic, before))
    draft.emit(e.CheckBoosted(check.id, roll, mods, command.heroic, name))
    use_up(draft, check, [effect] if effect else ())
    follow_roll(draft, check)


DECLARED = (
    declare("boost", Boost, boost, "id mod", example="1 guidance=1d4", answer="roll", seat="id heroic effect dice"),
)
