"""Whether a call's effects and damage are those that its roller's sheet gave."""

from domain.checks.damage import dice_and_numbers, ensure_deals_damage, is_critical
from domain.effects.reach import with_effects
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.notation.parser import parsed
from domain.terms import Call
from domain.verify.arithmetic import require


def judge_sheet_terms(campaign: Campaign, call: Call, sees_secrets: bool) -> bool:
    """Whether they could be judged, which for a GM's character takes the GM's view."""
    roller = campaign.characters.get(call.who)
    if not roller or (roller.npc and not sees_secrets):
        return not (call.effects or call.kind == "damage")
    require(with_effects(campaign, call) == call, "wrong_effects", "its effects are not those that its roller had")
    if call.kind == "damage":
        entry = roller.sheet.damage.get(call.skill or "")
        given = dice_and_numbers(parsed(entry.dice)) if entry else (call.scheme, ())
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
    require(call.critical == doubles, "wrong_critical", "it is not doubled as the rulebook says")
