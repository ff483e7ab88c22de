"""When a roll may still change: by a reroll, a boost, a deal or a collected debt."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.characters.points import ensure_buys, ensure_points_are_on
from domain.checks.guards import ensure_throwable, nature_of
from domain.dice.conditions import bought, is_priced, result_in, unmet_part, values_after
from domain.dice.judge import holds, main_dice, sides_in, throw_of
from domain.dice.modifiers import read_number
from domain.dice.rethrows import after_a_reroll, open_places
from domain.effects.reach import boost_as_told
from domain.hints import consult, retry, run
from domain.locks.reach import tried_again
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.model.index_keys import roller_key
from domain.model.view import CampaignView
from domain.notation.formulas import Values
from domain.refusals import bad_input, final, not_allowed
from domain.rulebooks.rulebook import Points
from domain.terms import BoostRule, Call, Effect, Modifier, Roll
from domain.text import listed, name_key, unknown


def moved_on(view: CampaignView, check: Check, after: int) -> Iterator[Check]:
    """The rolls since a position that took this one's result as given."""
    if check.call.is_attempt:
        yield from tried_again(view, view.whole(check), after)
        return
    ids = view.campaign.ids_of(check.call.who)
    for event in (each for who in ids for each in view.archive.about(roller_key(who), after)):
        later = view.check(event.check) if isinstance(event, e.CheckEvent) else check
        is_theirs = not set(ids).isdisjoint(later.call.rollers) and not (later.void or later.call.passive)
        if is_theirs and later.rolled_at > after and later.id != check.id:
            yield later


def is_outrun(whole: Check, check: Check) -> bool:
    """Whether a contest was settled after this roll of it."""
    return bool(whole.named_winner) or (check.id in whole.members and check.id not in whole.rounds[-1])


def outlasts_its_session(campaign: Campaign) -> bool:
    """Whether a roll can be rerolled or boosted once its session is over."""
    return campaign.switches["reroll-window"] == "open"


def _why_final(view: CampaignView, check: Check, any_session: bool) -> str | None:
    whole = view.whole(check)
    if check.void:
        return "it is void"
    if check.turned:
        return "a deal was made or a debt collected on it"
    if not check.roll:
        return None
    if check.session != view.campaign.session and not any_session:
        return "its session is over"
    if whole.released:
        return "the situation has changed since"
    if is_outrun(whole, check):
        return "the tie has been settled"
    if not check.call.is_plain or can_be_rerolled(check.call):
        for later in moved_on(view, check, check.rolled_at):
            # A secret roll must not change what a player is told about a public one.
            if check.secret or not later.secret:
                what = "the task was tried again" if check.call.is_attempt else "the next roll has been made"
                return f"{what} (#{later.id})"
    return None


def is_final(view: CampaignView, check: Check) -> bool:
    """Whether it is past every second chance, whatever the house rules allow."""
    return _why_final(view, check, any_session=True) is not None


def _changeable_roll(
    view: CampaignView, check: Check, fits: bool, used_up_because: str | None, any_session: bool, misfit: str = ""
) -> Roll:
    """The dice of a roll, unless it can no longer change.

    `fits` is whether this kind of roll can change in the way asked. `used_up_because` says why that way is spent.
    `misfit` says why it doesn't fit, where the kind of roll is not the reason.
    """
    if why := used_up_because or _why_final(view, check, any_session):
        raise final(
            "roll_is_final",
            f"#{check.id} is final: {why}.",
            consult("correct a mistake in it", "amend", id=check.id),
        )
    if check.found:
        raise not_allowed(
            "imported", f"#{check.id} was imported, and stays as it was found.", consult("make a new check", "check")
        )
    if not fits:
        members = listed((f"#{member}" for member in check.members), "or")
        hint = f"name one roll of it: {members}" if members else "let the result stand"
        message = misfit or f"#{check.id} is {nature_of(check.call)}, which can't change that way."
        raise not_allowed("cant_change", message, hint)
    if not check.roll:
        raise not_allowed("not_rolled", f"#{check.id} has not been rolled.", run("roll it", "roll", id=check.id))
    return check.roll


def _leaning_against(points: Points, call: Call, heroic: bool) -> str | None:
    """The lean of a roll that keeps a point from rerolling it."""
    if (call.advantage_from or heroic) and not points.after_advantage:
        return "advantage"
    return "disadvantage" if call.has_disadvantage and not points.after_disadvantage else None


def can_be_rerolled(call: Call) -> bool:
    return (call.is_thrown or call.kind == "damage") and call.scheme.reroll != "none"


def ensure_reroll_is_sold(campaign: Campaign, call: Call, heroic: bool) -> None:
    """Whether points buy the reroll of such a roll. One that costs nothing needs none."""
    if not call.scheme.reroll_rule.cost:
        return
    points = campaign.book.points
    ensure_points_are_on(campaign)
    ensure_buys(campaign, "reroll")
    if lean := _leaning_against(points, call, heroic):
        message = f"{points.one} can't reroll a roll with {lean}."
        raise not_allowed(f"reroll_after_{lean}", message, "keep the point")


def values_now(check: Check, roll: Roll) -> Values:
    return values_after(check.call, check.heroic, roll, len(check.rerolls), len(check.boosts))


def _ensure_rule_allows(check: Check, roll: Roll, what: str, when: str, spent: int = 0) -> None:
    if check.call.scheme.results and (result := result_in(check.call, roll)) and result.final:
        message = f'#{check.id} allows no {what}, since "{result.name}" is final in this game.'
        raise not_allowed("result_is_final", message, "let the result stand")
    if when and (part := unmet_part(when, {**values_now(check, roll), "spent": spent})):
        message = f"#{check.id} allows no {what}, since {_in_words(part, check.call)}."
        raise not_allowed("condition_not_met", message, "let the result stand")


def _in_words(unmet: str, call: Call) -> str:
    usual = {
        "not rerolls": f"it has had its {call.scheme.reroll_name}",
        "not boosts": "it has been boosted",
        "not success": "it has succeeded",
        "failure": "it is only for a failure",
        "success": "it is only for a success",
    }
    return usual.get(unmet, f"the rulebook requires that {unmet}")


def _ensure_something_is_thrown(check: Check, roll: Roll) -> None:
    call, heroic = check.call, check.heroic
    if call.scheme.counts_rerolls:
        ensure_throwable(after_a_reroll(call))
    if type(call.scheme.reroll) is str or open_places(throw_of(call, heroic, roll)):
        return
    if len(sides_in(main_dice(after_a_reroll(call), heroic))) <= len(sides_in(main_dice(call, heroic))):
        message = f"#{check.id} has no die that the {call.scheme.reroll_name} may throw again."
        raise not_allowed("nothing_to_reroll", message, "let the result stand")


def ensure_reroll(view: CampaignView, check: Check, is_free: bool = False) -> Roll:
    """The GM's free reroll throws the same dice as the game's own, and is bound by none of its conditions."""
    call, rule = check.call, check.call.scheme.reroll_rule
    if is_free:
        used_up_because = "it has had its free reroll" if check.rerolled_free else None
    else:
        repeats = view.campaign.book.points.repeats and rule.cost if rule.repeats is None else rule.repeats
        had = f"it has had its {call.scheme.reroll_name}"
        used_up_because = had if check.rerolled and not repeats else None
    misfit = f"the rulebook gives this {call.kind} no reroll." if call.is_thrown else ""
    any_session = outlasts_its_session(view.campaign)
    roll = _changeable_roll(view, check, can_be_rerolled(call), used_up_because, any_session, misfit)
    if not is_free:
        ensure_reroll_is_sold(view.campaign, call, check.heroic)
        _ensure_rule_allows(check, roll, call.scheme.reroll_name, rule.when)
    _ensure_something_is_thrown(check, roll)
    return roll


def boost_rule(campaign: Campaign, call: Call) -> BoostRule:
    """What points buy on such a roll: by its own rule, or else the bonus of the rulebook's [points]."""
    points, own = campaign.book.points, call.scheme.boost
    ensure_points_are_on(campaign)
    ensure_buys(campaign, "boost")
    if own == "none" or not (own or points.boost):
        raise not_allowed("no_boost_here", f"{points.one} can't boost this kind of roll.", "keep the point")
    rule = own or BoostRule(add=str(points.boost))
    return replace(rule, repeats=points.repeats) if rule.repeats is None else rule


def ensure_amount_is_sold(campaign: Campaign, rule: BoostRule, points: int) -> None:
    if read_number(points, "number of points") < 1:
        raise bad_input("bad_amount", "the number of points must be 1 or more.", retry("spend one", points=1))
    if points > 1 and not (rule.repeats or is_priced(rule)):
        message = f"in this game a boost costs {campaign.book.points.counted(1)}, and a roll can have only one."
        raise not_allowed("one_point_only", message, retry("spend one", points=1))


def ensure_boost(view: CampaignView, check: Check, is_paid: bool) -> Roll:
    """Whether a roll can have any boost. `ensure_paid_boost` goes on to the number of points."""
    call = check.call
    repeats = call.scheme.boost.repeats if isinstance(call.scheme.boost, BoostRule) else None
    repeats = view.campaign.book.points.repeats if repeats is None else repeats
    has_paid = is_paid and not repeats and any(each.heroic for each in check.boosts)
    fits = not (call.is_plain or call.auto or call.members)
    used_up_because = "a point has boosted it already" if has_paid else None
    return _changeable_roll(view, check, fits, used_up_because, outlasts_its_session(view.campaign))


def ensure_paid_boost(campaign: Campaign, check: Check, roll: Roll, points: int) -> tuple[Modifier, ...]:
    """The bonus that so many points buy."""
    rule, book = boost_rule(campaign, check.call), campaign.book.points
    ensure_amount_is_sold(campaign, rule, points)
    _ensure_rule_allows(check, roll, "boost", rule.when, points)
    if not (mods := bought(check.call, rule, book.name, {**values_now(check, roll), "spent": points})):
        raise not_allowed("buys_nothing", f"{book.counted(points)} would add nothing to #{check.id}.", "keep the point")
    return mods


def _effect_on(view: CampaignView, check: Check, name: str, button: str) -> Effect:
    """An effect reaches only the rolls that were called while it stood, and its button lasts as long as it does."""
    offered = {each.name: each for each in check.call.effects if getattr(each, button)}
    if not (effect := offered.get(name_key(name))):
        step = run("see its terms", "audit", check=check.id)
        raise unknown("unknown_effect", f"effect with a {button} on #{check.id} called", name, offered, step)
    was_used_up_here = effect.once and effect.has_terms
    roller = view.campaign.character(check.call.who)
    is_held = roller.effect(effect.name) and roller.effects_since[effect.name] < check.events[0].position
    if not (was_used_up_here or is_held):
        raise final("effect_ended", f"{effect.name} has ended.", "let the result stand")
    return effect


def ensure_boost_by(view: CampaignView, check: Check, name: str) -> tuple[Roll, Effect]:
    effect = _effect_on(view, check, name, "boost")
    told = boost_as_told(check.call, effect)
    had = any((each.mods, each.effect) == told for each in check.boosts)
    used_up_because = f"{effect.name} has boosted it already" if had else None
    return _changeable_roll(view, check, True, used_up_because, outlasts_its_session(view.campaign)), effect


def ensure_reroll_by(view: CampaignView, check: Check, name: str) -> tuple[Roll, Effect]:
    effect, call = _effect_on(view, check, name, "reroll"), check.call
    # The log can't name the effect of a GM's character, so its reroll counts as the roll's free one.
    had = check.rerolled_free if call.veiled else effect.name in check.rerolled_by
    used_up_because = f"{effect.name} has rerolled it already" if had else None
    roll = _changeable_roll(view, check, True, used_up_because, outlasts_its_session(view.campaign))
    throw = throw_of(call, check.heroic, roll)
    # A floor changes what a die counts as, and not the face that the effect looks at.
    values = {**throw.values(roll.turned), "natural": throw.face}
    if not holds(effect.reroll, values):
        raise not_allowed(
            "condition_not_met", f"{effect.name} rerolls only when {effect.reroll}.", "let the result stand"
        )
    _ensure_something_is_thrown(check, roll)
    return roll, effect


def ensure_turnable(view: CampaignView, check: Check, by_a_deal: bool) -> Roll:
    """Whether its d20 can become a natural 20 by a deal, or a natural 1 for a debt."""
    used_up_because = "it has had its reroll" if by_a_deal and check.rerolled else None
    return _changeable_roll(view, check, check.call.is_d20, used_up_because, any_session=False)


def ensure_deal(view: CampaignView, check: Check) -> Roll:
    roll = ensure_turnable(view, check, by_a_deal=True)
    ensure_deal_is_free(view.campaign, view.campaign.character(check.call.who))
    return roll


def ensure_deal_is_free(campaign: Campaign, character: Character) -> None:
    limit = campaign.switches.get("deal", "off")
    if limit == "off":
        raise not_allowed("deals_off", "deals are off.", run("allow them", "rules set", switches=("deal=session",)))
    if character.npc:
        raise not_allowed("deal_for_npc", f"{character.name} is the GM's character.", "only a player makes a deal")
    for each in (campaign.own(who) for sharer in campaign.played_with(character) for who in campaign.ids_of(sharer.id)):
        _, session_of_last_deal = each.last_deal
        has_dealt = each.deals > 0 if limit == "campaign" else session_of_last_deal == campaign.session
        if has_dealt:
            who = character.player or character.name
            raise not_allowed(
                "deal_used", f"{who} has had this {limit}'s deal.", "let the result stand, or spend a point"
            )


def ensure_collect(view: CampaignView, check: Check) -> tuple[Roll, int]:
    """The roll, and the oldest debt of its player."""
    roll = ensure_turnable(view, check, by_a_deal=False)
    return roll, oldest_debt(view.campaign, view.campaign.character(check.call.who))


def oldest_debt(campaign: Campaign, character: Character) -> int:
    if not (debts := campaign.debts_of(character)):
        raise not_allowed("no_debt", f"{character.name} owes the GM nothing.", run("see who does", "state"))
    return debts[0]
