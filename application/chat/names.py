"""The names that a member can type, as their own view of the campaign has them."""

import re
from collections.abc import Iterable

from application.chat.members import Member
from application.queries.fights import read_fight
from application.queries.screen_model import current
from application.queries.vocabulary import read_vocabulary
from domain.characters.names import several
from domain.dice.modifiers import looks_like_dice
from domain.model.campaign import Campaign, Character
from domain.refusals import Refusal, bad_input
from domain.text import letters, listed, name_key, unknown

LEAN_WORDS = {"adv": "advantage", "advantage": "advantage", "dis": "disadvantage", "disadvantage": "disadvantage"}
_LAST_MOD = re.compile(r"(.+?) ?([-+]) ?([0-9]*d?[0-9]+)")


def _own(member: Member, campaign: Campaign) -> list[Character]:
    seated = campaign.seated(member.seat.characters) if member.seat else ()
    return [campaign.characters[each] for each in seated if each in campaign.characters]


def only_character(member: Member) -> str:
    """Whom a command is for if it names nobody."""
    if member.gm and not member.seat:
        raise bad_input("which_character", "you have no seat, so say whom the command is for.", "add who")
    member.ensure_seat()
    own = [each.name for each in _own(member, current(member.scope))]
    if len(own) != 1:
        message = "you have more than one character." if own else "your seat has no character now."
        raise bad_input("which_character", message, f"add who: {listed(own, 'or')}" if own else "ask the GM")
    return own[0]


def _meant(member: Member, campaign: Campaign, who: str | None) -> list[Character]:
    """Whose sheets a half-typed command is about."""
    try:
        return several(campaign, who) if who else _own(member, campaign)
    except Refusal:
        return []


def _rolls(campaign: Campaign, rollers: Iterable[Character]) -> dict[str, tuple[str, str]]:
    """Each name that can be rolled, with its kind of roll and what that takes. Of two alike, the later counts."""
    book, sheets = campaign.book, [each.sheet for each in rollers]
    found = {name: ("damage", name) for sheet in sheets for name in sheet.damage}
    found |= {name: ("check", name) for name in (*sorted(campaign.skills()), *book.ability_words)}
    for word in (*book.ability_words, *book.saves):
        found[f"{word} save"] = found[f"{word} saving throw"] = ("save", word)
        found.setdefault(word, ("save", word))
    for sheet in sheets:
        found |= {name: ("attack", name) for name in sheet.attacks}
        found |= {f"{name} damage": ("damage", name) for name in sheet.damage}
    found["damage"] = ("damage", "")
    return found | (dict.fromkeys(("initiative", "init"), ("initiative", "")) if "initiative" in book.rolls else {})


def is_a_name(text: str) -> bool:
    """Whether this names a roll. Dice that start with a word have a label or a bracket, like fire=2d6."""
    return bool(re.fullmatch(r"\s*[^\W\d_][^=(\[]*", text)) and not looks_like_dice(text)


def roll_named(member: Member, who: str, text: str) -> tuple[str, dict[str, object]]:
    """The command and the options that a name like "stealth +2 adv" stands for."""
    campaign, name, mods = current(member.scope), name_key(text), list[str]()
    rolls = _rolls(campaign, _meant(member, campaign, who))
    by_letters = {letters(each): roll for each, roll in rolls.items()}
    first, _, last = name.rpartition(" ")
    name, lean = (first, {LEAN_WORDS[last]: True}) if first and last in LEAN_WORDS else (name, {})
    # A name on a sheet may itself end like a modifier, as "rapier +1" does.
    while name not in rolls and (found := _LAST_MOD.fullmatch(name)):
        name = found[1]
        mods.insert(0, found[2] + found[3])
    if not (roll := rolls.get(name) or by_letters.get(letters(name))):
        raise unknown("unknown_roll", "skill, save or attack", name, rolls, "for dice, write them like 2d6+3")
    return roll[0], {"who": who, "what": roll[1], "mod": ",".join(mods), **lean}


def names_of(member: Member, kind: str, who: str | None) -> list[str]:
    """The names of one kind. Those from a sheet are of `who`, or else of the member's own characters."""
    campaign, words = current(member.scope), read_vocabulary(member.scope)
    meant = _meant(member, campaign, who)
    attacks = [name for each in meant for name in each.sheet.attacks]
    match kind:
        case "own":
            return [each.name for each in _own(member, campaign)]
        case "characters":
            return words.characters
        case "targets":
            # A list can't show every character of a long campaign, so the other side's combatants come first.
            others = [each for each in reversed(campaign.characters.values()) if not each.retired]
            is_an_npc = any(each.npc for each in meant)
            fight = read_fight(member.scope)
            standing = set(fight.order) - set(fight.down)
            others.sort(key=lambda each: (each.npc == is_an_npc, each.name not in standing))
            return [each.name for each in others]
        case "standing" | "down":
            fight = read_fight(member.scope)
            return fight.down if kind == "down" else [name for name in fight.order if name not in fight.down]
        case "check":
            return [*words.skills, *words.abilities]
        case "save":
            return [*words.threats, *words.abilities]
        case "attack":
            return attacks or [*words.skills, *words.abilities]
        case "damage":
            return [name for each in meant for name in each.sheet.damage]
        case "effects":
            return [effect.name for each in meant for effect in each.effects]
        case "common effects":
            return list(campaign.book.effects)
        case "tasks":
            return words.tasks
        case "dcs":
            return words.dcs
    return []
