"""The call for a roll of damage: which attack deals it, which dice it throws, and what a critical hit doubles."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from domain.checks.calls import targets_named
from domain.checks.guards import ensure_fits_kind, ensure_none_retired, ensure_throwable
from domain.checks.options import RollOptions
from domain.dice.modifiers import as_modifier, as_number, looks_like_dice, read_line, with_modifiers
from domain.effects.reach import with_effects
from domain.hints import Blank, retry, run
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.model.index_keys import damage_key
from domain.model.view import CampaignView
from domain.notation.parser import parsed
from domain.notation.spelling import spelled
from domain.notation.tree import Node, dice_in, summands
from domain.refusals import final, not_allowed
from domain.terms import RULES_REVISION, Call, Modifier, Scheme
from domain.text import letters, tidy_name, unknown


def damage_of(view: CampaignView, attack: Check) -> Iterator[Check]:
    """The rolls of an attack's damage that count."""
    events = view.archive.about(damage_key(attack.id), attack.rolled_at)
    ids = dict.fromkeys(event.check for event in events if isinstance(event, e.CheckEvent))
    return (check for check in map(view.check, ids) if not check.void)


def ensure_deals_damage(view: CampaignView, attack: Check, who: int, is_own: bool, but: int = 0) -> None:
    """An attack deals its damage once, unless it missed. A secret roll of it never refuses a player's own."""
    campaign = view.campaign
    if attack.call.kind != "attack" or not attack.roll or campaign.who(attack.call.who) != campaign.who(who):
        message = f"#{attack.id} is not an attack that {campaign.name_of(who)} has rolled here."
        raise not_allowed("not_their_attack", message, run("see the ids", "log"))
    if attack.void:
        raise final("void", f"#{attack.id} is void.", run("see it", "audit", check=attack.id))
    for earlier in damage_of(view, attack):
        if earlier.id != but and not (is_own and earlier.secret):
            message = f"the damage of #{attack.id} is #{earlier.id}, and an attack deals its damage once."
            raise final("damage_rolled", message, run("see it", "audit", check=earlier.id))
    if attack.outcome == "failure":
        raise not_allowed(
            "attack_missed",
            f"#{attack.id} missed.",
            retry("for damage that needs no hit, give its dice", what=Blank("DICE")),
        )


def is_critical(campaign: Campaign, attack: Check | None) -> bool:
    return bool(attack and attack.result in campaign.book.critical_results)


def _latest_attack(view: CampaignView, roller: Character, is_own: bool, name: str | None) -> Check | None:
    for _, each in sorted(chain(*view.campaign.attacks), reverse=True):
        attack = view.check(each)
        is_theirs = view.campaign.who(attack.call.who) == roller.id and name in (None, attack.call.skill)
        if is_theirs and not (attack.void or (is_own and attack.secret)):
            return attack
    return None


def dice_and_numbers(campaign: Campaign, tree: Node) -> tuple[Scheme, tuple[Modifier, ...]]:
    """A sum's terms of dice as one formula, and its numbers as modifiers."""
    terms, reroll = summands(tree), campaign.book.damage_reroll
    if not (dice := [f"{'+' if sign > 0 else '-'} {spelled(term)}" for sign, term in terms if dice_in(term)]):
        return Scheme(dice=spelled(tree), reroll=reroll), ()
    scheme = Scheme(dice=spelled(parsed(" ".join(dice).removeprefix("+ "))), reroll=reroll)
    return scheme, tuple(as_modifier(sign, term) for sign, term in terms if not dice_in(term))


def _entry_named(roller: Character, what: str) -> str:
    entries = roller.sheet.damage
    if name := next((each for each in entries if letters(each) == letters(what)), None):
        return name
    step = run("put it on the sheet", "character set", name=roller.name, damage=Blank(f"{what[:40]}=DICE"))
    raise unknown(
        "unknown_damage", f"damage on {roller.name}'s sheet called", what, entries, "give its dice, like 2d6+3", step
    )


def damage_call(
    view: CampaignView, roller: Character, what: str | None, of: int | None, terms: RollOptions, is_own: bool
) -> Call:
    """`what` is an entry of the sheet or some dice, and `of` the attack. With neither, it is the latest attack's."""
    campaign, sheet = view.campaign, roller.sheet
    targets = tuple(each.id for each in targets_named(campaign, "damage", terms.target))
    is_typed = bool(what and (looks_like_dice(what) or as_number(what) is not None))
    name = _entry_named(roller, what) if what and not is_typed else None
    if of is not None:
        attack: Check | None = view.check(of)
    else:
        attack = _latest_attack(view, roller, is_own, name) if not what or name in sheet.ratings else None
    if attack:
        ensure_deals_damage(view, attack, roller.id, is_own)
    if not what:
        name = _entry_of(roller, attack)
    ensure_fits_kind("damage", terms)
    tree, words = (parsed(sheet.damage[name].dice), sheet.damage[name].words) if name else read_line(what or "")
    scheme, numbers = dice_and_numbers(campaign, tree)
    purpose = terms.task or words
    call = Call(
        revision=RULES_REVISION,
        kind="damage",
        who=roller.id,
        skill=name or (attack.call.skill if attack and attack.call.skill not in sheet.damage else None),
        task=tidy_name(purpose, "purpose") if purpose else None,
        how=(terms.how or "").strip() or None,
        scene=campaign.scene,
        scheme=scheme,
        sheet=numbers if name else (),
        veiled=roller.npc,
        mods=with_modifiers(() if name else numbers, terms.mod),
        own=is_own,
        targets=targets or (attack.call.targets if attack else ()),
        attack=attack.id if attack else 0,
        least=campaign.book.least_damage,
        critical=campaign.book.critical if is_critical(campaign, attack) else None,
    )
    ensure_none_retired(campaign, call)
    ensure_throwable(call := with_effects(campaign, call, terms.without))
    return call


def _entry_of(roller: Character, attack: Check | None) -> str:
    if not attack:
        raise not_allowed(
            "no_attack",
            f"{roller.name} has made no attack lately.",
            retry("name the damage, or give its dice", what=Blank("DICE")),
        )
    if (name := attack.call.skill or "") not in roller.sheet.damage:
        raise not_allowed(
            "no_damage_on_sheet",
            f"{roller.name}'s sheet has no damage for #{attack.id}.",
            retry("give its dice", what=Blank("DICE"), attack=attack.id),
        )
    return name


class AllowedSave(Struct):
    """The save that a roll of damage allows. `who` are its targets, if it has any."""

    who: list[str]
    what: str
    dc: int
    hide_dc: bool


def save_allowed_by(view: CampaignView, check: Check) -> AllowedSave | None:
    """The save is read from the roller's sheet, so that of a GM's character is in the GM's view alone."""
    call, campaign = check.call, view.campaign
    if call.kind != "damage" or check.void or not check.roll:
        return None
    roller = campaign.character(call.who)
    entry = roller.sheet.damage.get(call.skill or "")
    if not (entry and entry.save and entry.dc is not None):
        return None
    return AllowedSave(list(map(campaign.name_of, call.targets)), entry.save, entry.dc, hide_dc=roller.npc)


def awaits_damage(view: CampaignView, check: Check) -> bool:
    """Whether this is a recent attack whose damage is on its roller's sheet, and has yet to be rolled."""
    call = check.call
    if call.kind != "attack" or all(each != check.id for _, each in chain(*view.campaign.attacks)):
        return False
    is_on_the_sheet = call.skill in view.campaign.character(call.who).sheet.damage
    return is_on_the_sheet and not (check.void or check.outcome == "failure" or any(damage_of(view, check)))
