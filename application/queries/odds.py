"""The exact chances of a check that is not yet made."""

from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from application.scope import Scope, reading
from domain.characters.names import several
from domain.checks.calls import complete, outline
from domain.checks.rolls import AskOdds, ensure_heroic
from domain.checks.second_chances import boost_rule, can_be_rerolled, ensure_amount_is_sold, ensure_reroll_is_sold
from domain.dice.conditions import plain_bonus
from domain.dice.odds import Odds, odds
from domain.dice.second_odds import with_a_boost, with_a_reroll
from domain.effects.reach import ensure_held
from domain.hints import Blank, retry
from domain.log.chain import GM
from domain.model.campaign import Campaign
from domain.refusals import Refusal, bad_input, not_allowed
from domain.terms import OUTCOMES, Call, Outcome
from domain.text import ensure_storable
from projections.text import phrases
from projections.text.chances import chances


class HeroicOdds(Struct):
    """The chance of success with a point spent before the roll, or after it, where the rules allow that."""

    before: float | None
    after: float | None
    boost: float | UnsetType = UNSET
    """Only where a point buys a bonus."""


class OddsDocument(Struct, kw_only=True):
    """The chance of each outcome, from 0 to 1. `chances` says the same in words."""

    success: float
    partial: float
    failure: float
    results: dict[str, float]
    """The chance of each result, by the rulebook's name for it."""
    outcomes: dict[str, Outcome]
    """What each result counts as."""
    point: str
    """What one of the rulebook's points is called."""
    heroic: HeroicOdds
    boost: int | UnsetType = UNSET
    """The bonus that the points buy, where that is one number."""
    ways: dict[str, float]
    """The same chances as in `heroic`, each by a phrase for what is spent."""
    title: str
    formula: str
    working: str
    chances: str


def _counted(call: Call, heroic: bool) -> Odds:
    if not (call.is_judged or call.auto):
        raise bad_input(
            "no_dc", "with no DC there is no result to give the odds of.", retry("give a DC", dc=Blank("N"))
        )
    if not (found := odds(call, heroic)):
        raise bad_input(
            "too_many_to_count", "these dice would take too long to count exactly.", "ask with fewer or smaller dice"
        )
    return found


class _Boost(NamedTuple):
    points: int
    bonus: int | UnsetType
    success: float


def _can_reroll(campaign: Campaign, call: Call, heroic: bool) -> bool:
    try:
        ensure_reroll_is_sold(campaign, call, heroic)
    except Refusal:
        return False
    return can_be_rerolled(call)


def _boost(campaign: Campaign, call: Call, question: AskOdds) -> _Boost | None:
    points = 1 if question.points is None else question.points
    try:
        rule = boost_rule(campaign, call)
        ensure_amount_is_sold(campaign, rule, points)
    except Refusal:
        if question.points is None:
            return None
        raise
    if (success := with_a_boost(call, question.heroic, rule, campaign.book.points.name, points)) is None:
        return None
    return _Boost(points, UNSET if (bonus := plain_bonus(rule, points)) is None else bonus, success)


def _ways(campaign: Campaign, call: Call, spent: HeroicOdds, boost: _Boost | None) -> dict[str, float]:
    points, name, cost = campaign.book.points, call.scheme.reroll_name, call.scheme.reroll_rule.cost
    # "A token after, for a token" would say nothing.
    name = "reroll" if cost and name.casefold() == points.name.casefold() else name
    reroll = f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name} if it misses"
    ways = {
        f"{points.one} before, for advantage": spent.before,
        f"{phrases.price(points, cost)} after, for {reroll}" if cost else reroll: spent.after,
    }
    if boost and boost.bonus != 0:
        bonus = "a boost" if boost.bonus is UNSET else f"{boost.bonus:+}"
        ways[f"{phrases.price(points, boost.points)} after, for {bonus} if it misses"] = boost.success
    return {way: chance for way, chance in ways.items() if chance is not None}


def read_odds(scope: Scope, question: AskOdds) -> OddsDocument:
    ensure_storable(tuple(asdict(question).values()))
    with reading(scope) as view:
        campaign = view.campaign
        rollers = several(campaign, question.who)
        call = outline(campaign, "team" if rollers[1:] else question.kind, rollers, question.what or None, question)
        if view.audience != GM and any(
            campaign.characters[each].npc
            for each in call.rollers + call.helpers + (call.targets if question.dc is None else ())
        ):
            raise not_allowed(
                "odds_on_a_secret", "those odds rest on the GM's sheet.", "ask for a player character's odds"
            )
        question.ensure_nothing_is_rolled()
        ensure_held(rollers, question.without)
        call = complete(campaign, call, question.what, question, question.mod)
        if question.heroic:
            ensure_heroic(campaign, call)
        found, can_spend = _counted(call, question.heroic), campaign.is_on("heroic-points") and call.is_thrown
        points = campaign.book.points
        has_enough = question.heroic or (call.advantage_from and not call.scheme.stacks)
        can_buy = "advantage" in points.buys and call.scheme.has_advantage and not has_enough
        bought = odds(call, True) if can_spend and can_buy else None
        boost = _boost(campaign, call, question) if call.is_thrown or question.points is not None else None
        counts_as = {str(each): each for each in OUTCOMES} | {each.name: each.outcome for each in call.scheme.ladder}
        spent = HeroicOdds(
            before=bought.success if bought else None,
            after=with_a_reroll(call, question.heroic) if _can_reroll(campaign, call, question.heroic) else None,
            boost=boost.success if boost else UNSET,
        )
        return OddsDocument(
            success=found.success,
            partial=found.partial,
            failure=found.failure,
            results=found.results,
            outcomes={name: counts_as[name] for name in found.results},
            point=points.one,
            heroic=spent,
            boost=boost.bonus if boost else UNSET,
            ways=_ways(campaign, call, spent, boost),
            title=", ".join(filter(None, (phrases.roller(campaign, call), phrases.called_for(call)))),
            formula=phrases.formula(call, question.heroic),
            working=phrases.formula(call, question.heroic) + phrases.against(call),
            chances=chances(found.results),
        )
