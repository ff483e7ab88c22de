"""Whether a call's effects and damage are those on its roller's sheet, and an own roll's terms a player's."""

from msgspec.structs import replace

from domain.checks.calls import with_usual_dc
from domain.checks.damage import dice_and_numbers, ensure_deals_damage, is_critical
from domain.effects.reach import with_effects
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.notation.parser import parsed
from domain.terms import BY_THE_GM, Call
from domain.verify.arithmetic import require

_RULINGS = (
    *("dc_name", "hide_later_dc", "helpers", "team", "group", "also", "knowledge", "technical", "trained_only", "solo"),
    *("binary", "repeatable", "pressure", "risky", "take", "auto", "floor", "veiled"),
)
"""The terms that only the GM can give."""


def _judge_own_terms(campaign: Campaign, call: Call, sees_secrets: bool) -> None:
    """The log says that a player made the call, so it must hold nothing that the GM chose."""
    has_a_ruling = BY_THE_GM in call.advantage or any(getattr(call, field) for field in _RULINGS)
    require(campaign.is_on("players-roll") and not has_a_ruling, "not_an_own_roll", "no player could have made it")
    target = campaign.character(call.targets[0]) if call.targets and call.takes_dc else None
    if not (target and target.npc and not sees_secrets) and (sees_secrets or not call.hide_dc):
        armoured = replace(call, dc=target.sheet.ac if target else None)
        is_so = call.dc == (armoured if call.is_plain else with_usual_dc(campaign, armoured)).dc
        require(is_so, "dc_on_an_own_roll", "its DC is neither its target's nor the rulebook's")


def judge_sheet_terms(campaign: Campaign, call: Call, sees_secrets: bool) -> bool:
    """Whether they could be judged, which for a GM's character takes the GM's view."""
    roller = campaign.characters.get(call.who)
    if call.own:
        _judge_own_terms(campaign, call, sees_secrets)
    if not roller or (roller.npc and not sees_secrets):
        return not (call.effects or call.kind == "damage")
    require(with_effects(campaign, call) == call, "wrong_effects", "its effects are not those that its roller had")
    if call.kind == "damage":
        entry = roller.sheet.damage.get(call.skill or "")
        given = dice_and_numbers(campaign, parsed(entry.dice)) if entry else (call.scheme, ())
        is_so = given == (call.scheme, call.sheet) and call.veiled == roller.npc
        require(is_so, "wrong_damage", "its dice are not those on the sheet")
    return True


def judge_damage(view: CampaignView, check: Check) -> None:
    """Damage that is called now, against the attack that deals it."""
    call = check.call
    attack = view.check(call.attack) if call.attack else None
    if attack:
        ensure_deals_damage(view, attack, call.who, call.own, but=check.id)
        require(check.secret or not attack.secret, "damage_of_a_secret", "it is public, and its attack is secret")
    doubles = view.campaign.book.critical if is_critical(view.campaign, attack) else None
    require(call.least == view.campaign.book.least_damage, "wrong_least_damage", "its least is not the rulebook's")
    require(call.critical == doubles, "wrong_critical", "it is not doubled as the rulebook says")
