"""The exact chances of a check that is not yet made."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from application.scope import Scope, reading
from domain.characters.names import several
from domain.checks.calls import complete, outline
from domain.checks.rolls import AskOdds, ensure_heroic
from domain.checks.second_chances import point_can_reroll
from domain.dice.odds import Odds, odds
from domain.effects.reach import ensure_held
from domain.heroics.boosts import paid_boost
from domain.hints import Blank, retry
from domain.log.chain import GM
from domain.refusals import bad_input, not_allowed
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
    """The bonus that a point buys, where it buys one."""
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
        can_buy = (
            "advantage" in points.buys and call.scheme.has_advantage and not (call.advantage_from or question.heroic)
        )
        bought = odds(call, True) if can_spend and can_buy else None
        with_bonus = (
            odds(replace(call, mods=call.mods + paid_boost(campaign)), question.heroic)
            if can_spend and "boost" in points.buys
            else None
        )
        counts_as = {str(each): each for each in OUTCOMES} | {each.name: each.outcome for each in call.scheme.ladder}
        return OddsDocument(
            success=found.success,
            partial=found.partial,
            failure=found.failure,
            results=found.results,
            outcomes={name: counts_as[name] for name in found.results},
            point=points.one,
            heroic=HeroicOdds(
                before=bought.success if bought else None,
                after=found.with_reroll if can_spend and point_can_reroll(points, call, question.heroic) else None,
                boost=with_bonus.success if with_bonus else UNSET,
            ),
            boost=points.boost if with_bonus else UNSET,
            title=", ".join(filter(None, (phrases.roller(campaign, call), phrases.called_for(call)))),
            formula=phrases.formula(call, question.heroic),
            working=phrases.formula(call, question.heroic) + phrases.against(call),
            chances=chances(found.results),
        )
