"""What the dnd5e and pf2e game systems record about a roll: its skill, kind, DC and outcome."""

import re
from functools import lru_cache

from domain.imports.finds import GmOnly
from infrastructure.readers.foundry.cards import discarded_dice
from infrastructure.readers.foundry.dice import DieResult
from infrastructure.readers.foundry.flavor import all_modifiers, flavor_of, stated_dc
from infrastructure.readers.foundry.message import Json, part
from infrastructure.readers.values import Kind, Outcome, adds_up, whole

_SKILLS = {
    "acr": "Acrobatics", "ani": "Animal Handling", "arc": "Arcana", "ath": "Athletics", "dec": "Deception",
    "his": "History", "ins": "Insight", "itm": "Intimidation", "inv": "Investigation", "med": "Medicine",
    "nat": "Nature", "prc": "Perception", "prf": "Performance", "per": "Persuasion", "rel": "Religion",
    "slt": "Sleight of Hand", "ste": "Stealth", "sur": "Survival",
}  # fmt: skip
_KINDS: dict[object, Kind] = {
    "attack": "attack", "attack-roll": "attack", "spell-attack-roll": "attack",
    "save": "save", "death": "save", "concentration": "save", "saving-throw": "save",
    "skill": "check", "skill-check": "check", "ability": "check", "tool": "check",
    "damage": "dice", "damage-roll": "dice", "healing": "dice", "hitDie": "dice",
}  # fmt: skip
_OUTCOMES: dict[object, Outcome] = {
    "criticalSuccess": "success", "success": "success", "failure": "failure", "criticalFailure": "failure",
}  # fmt: skip
# The systems' English headings, cut down to the words that a GM would search for.
_SHORTER = [
    (re.compile(pattern), short)
    for pattern, short in (
        (r" \((Dis)?[aA]dvantage\)$", ""),
        (r"^Skill Check: ", ""),
        (r" (Skill |Ability )?Check( \(\w+\))?(: .*)?$", ""),
        (r"^Saving Throw: (.*)", r"\1 Save"),
        (r" Saving Throw(: .*)?$", " Save"),
        (r" - Attack Roll$", " attack"),
        (r" - Damage Roll\b", " damage"),
        (r"^Damage Roll: (.*)", r"\1 damage"),
        (r"^.* rolls for Initiative!$", "Initiative"),
        (r"^Roll Hit Dice(: .*)?$", "Hit Dice"),
        (r"^Flat$", "Flat Check"),
    )
]


@lru_cache(maxsize=4096)
def shortened(heading: str | None) -> str | None:
    if heading:
        for pattern, short in _SHORTER:
            heading = pattern.sub(short, heading[:500])
    return heading


def apply_dnd5e(throw: DieResult, flags: Json) -> None:
    about = part(flags, "dnd5e", "roll")
    named = about.get("type") or part(throw.options.get("midi-qol")).get("rollType")
    throw.kind = throw.kind or _KINDS.get(named)
    # The key is the same in every language, unlike the heading.
    throw.what = _SKILLS.get(about.get("skillId", ""), throw.what)
    target = whole(throw.options.get("target") or throw.options.get("targetValue"))
    if target is not None and named == "death":
        throw.dc = target
    elif target is not None and not (throw.withheld and throw.withheld.dc):
        # Whether players saw a DC or an AC depends on a setting that the log doesn't hold.
        throw.withheld = GmOnly(target, throw.withheld.outcome if throw.withheld else None)


def apply_pf2e(throw: DieResult, context: Json, heading: str, content: str) -> None:
    flavor = flavor_of(heading)
    throw.kind = _KINDS.get(context.get("type"))
    named = all_modifiers(heading) if throw.dice_hidden else flavor.modifiers
    if named and adds_up(named, throw.dice, throw.counts, throw.total):
        throw.modifiers = named
    if "reroll-discard" in content:
        throw.dice = discarded_dice(content) + throw.dice
        throw.note = flavor.reroll or "Rerolled"
    if throw.kind == "dice" or throw.is_damage:
        return  # its context repeats the outcome of the attack
    against = part(context.get("dc"))
    dc, outcome = whole(against.get("value")), _OUTCOMES.get(context.get("outcome"))
    if dc is None and "reroll-discard" in content:
        dc = stated_dc(heading)  # 0.8 drops the context from a reroll, and leaves the outcome of the first die
    if against.get("visibility") == "all" or against.get("visible") is True:
        throw.dc, dc = dc, None
    critical = context.get("outcome") in ("criticalSuccess", "criticalFailure")
    if flavor.shows_outcome:
        throw.outcome, throw.critical, throw.withheld = outcome, critical, GmOnly(dc)
    else:
        throw.withheld = GmOnly(dc, outcome, critical=critical)
