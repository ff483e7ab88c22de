"""The exact chances of a check that is not yet made."""

from msgspec import Struct
from msgspec.structs import asdict

from application.scope import Scope, reading
from domain.checks.calls import complete, ensure_dc, outline, several
from domain.checks.rolls import AskOdds, ensure_heroic
from domain.dice.odds import odds
from domain.log.chain import GM
from domain.refusals import not_allowed
from domain.text import ensure_storable
from projections.text import phrases
from projections.text.chances import chances


class HeroicOdds(Struct):
    """The chance of success with a heroic point spent before the roll, or after it, where the rules allow that."""

    before: float | None
    after: float | None


class OddsDocument(Struct, kw_only=True):
    """The chance of each outcome, from 0 to 1. `chances` says the same in words."""

    success: float
    partial: float
    failure: float
    heroic: HeroicOdds
    title: str
    formula: str
    working: str
    chances: str


def read_odds(scope: Scope, question: AskOdds) -> OddsDocument:
    ensure_storable(tuple(asdict(question).values()))
    with reading(scope) as view:
        campaign = view.campaign
        rollers = several(campaign, question.who)
        call = outline(campaign, "team" if rollers[1:] else question.kind, rollers, question.what or None, question)
        if view.audience != GM and any(campaign.characters[each].npc for each in call.rollers + call.helpers):
            raise not_allowed(
                "odds_on_a_secret", "those odds rest on the GM's sheet.", "ask for a player character's odds"
            )
        question.ensure_nothing_is_rolled()
        call = complete(campaign, call, question.what, question, question.mod)
        if question.heroic:
            ensure_heroic(campaign, call)
        ensure_dc(call)
        found, can_spend = odds(call, question.heroic), campaign.is_on("heroic-points") and call.is_d20
        can_buy = can_spend and not (call.advantage or question.heroic)
        return OddsDocument(
            success=found.success,
            partial=found.partial,
            failure=found.failure,
            heroic=HeroicOdds(
                before=odds(call, True).success if can_buy else None,
                after=found.with_reroll if can_spend else None,
            ),
            title=", ".join(filter(None, (phrases.roller(campaign, call), phrases.called_for(call)))),
            formula=phrases.formula(call, question.heroic),
            working=phrases.formula(call, question.heroic) + phrases.against(call),
            chances=chances(found.success, found.partial, found.failure),
        )
