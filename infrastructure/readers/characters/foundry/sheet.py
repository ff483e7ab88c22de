"""An actor's scores, saves, skills, initiative and AC, added up as dnd5e does."""

import math
import re
from typing import Any

from domain.refusals import bad_input
from domain.text import listed
from infrastructure.readers.characters.found_sheet import ABILITIES, FoundSheet, Unknown, shown, table, whole
from infrastructure.readers.characters.foundry.actor import Actor, Item, at
from infrastructure.readers.characters.foundry.attacks import read_attacks
from infrastructure.readers.characters.foundry.effects import system_of
from infrastructure.readers.characters.foundry.formulas import number_of

_SKILLS = {
    "acr": "dex/acrobatics",
    "ani": "wis/animal handling",
    "arc": "int/arcana",
    "ath": "str/athletics",
    "dec": "cha/deception",
    "his": "int/history",
    "ins": "wis/insight",
    "itm": "cha/intimidation",
    "inv": "int/investigation",
    "med": "wis/medicine",
    "nat": "int/nature",
    "prc": "wis/perception",
    "prf": "cha/performance",
    "per": "cha/persuasion",
    "rel": "int/religion",
    "slt": "dex/sleight of hand",
    "ste": "dex/stealth",
    "sur": "wis/survival",
}
_ARMOUR_CLASSES = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_NUMBERS = re.compile(r"(?:abilities|skills|bonuses|attributes\.(?:ac|init|prof))\b(?!.*\.roll\.)")
_WAYS_TO_ROLL = re.compile(
    r"(?:abilities|skills|attributes\.init)\b.*\.roll\.|flags\.midi-qol\.(?:dis)?advantage\."
    r"|flags\.dnd5e\.(?:reliableTalent|halflingLucky|elvenAccuracy|initiativeAdv)"
)
_TOTALS = re.compile(
    r"abilities\.(?P<ability>\w+)\.(?:mod|save|dc)$|skills\.(?P<skill>\w+)\.(?:mod|total|bonus)$"
    r"|attributes\.(?P<other>ac|init)\.(?:value|total|base|mod|armor|shield|dex)$"
)
"""What Foundry works out itself. Whether an effect on one of these counts depends on the world's modules."""
_MOST_NAMED = 20
_PASSING = "what wears off, or comes from someone else, is no part of a bonus"


def actor_in(document: dict[str, Any]) -> dict[str, Any] | None:
    """A macro may have wrapped it."""
    actor = table(document.get("actor")) or document
    return actor if system_of(actor) and "type" in actor and "items" in actor else None


def read_actor(document: dict[str, Any]) -> FoundSheet:
    actor, system = Actor(document), at(document, "_stats.systemId") or at(document, "flags.exportSource.system")
    has_5e_fields = "dex" in table(actor.stored.get("abilities")) and "value" in table(
        at(actor.stored, "abilities.dex")
    )
    if system not in (None, "dnd5e") or not has_5e_fields or (not system and "saves" in actor.stored):
        raise bad_input(
            "other_system", "this Foundry actor is not of the dnd5e system.", "for Pathfinder, give Pathbuilder's JSON"
        )
    if document["type"] != "character":
        raise bad_input(
            "not_a_player_character",
            f'this Foundry actor is not a player character: its type is "{shown(document["type"])}".',
            "export an actor of the type Player Character",
        )
    sheet = FoundSheet("a Foundry actor", "5e", shown(document.get("name"), 200))
    with sheet.reading("level"):
        sheet.level = actor.level
    with sheet.reading("AC"):
        sheet.ac = _armour_class(actor)
    for ability in ABILITIES:
        with sheet.reading(ability):
            sheet.abilities[ability] = actor.score(ability)
        with sheet.reading(f"{ability} save"):
            sheet.skills[f"{ability} save"] = _save(actor, ability)
    with sheet.reading("initiative"):
        sheet.skills["initiative"] = _initiative(actor)
    for key, (usual, _, skill) in ((key, each.partition("/")) for key, each in _SKILLS.items()):
        with sheet.reading(skill):
            sheet.skills[skill] = _skill(actor, key, usual)
    read_attacks(actor, sheet)
    _name_effects(actor, sheet)
    return sheet


def _name_effects(actor: Actor, sheet: FoundSheet) -> None:
    passing = dict.fromkeys(each.source for each in actor.passing if _NUMBERS.match(each.key))
    for source in list(passing)[:_MOST_NAMED]:
        sheet.leave_out(f"the effect {source}", _PASSING)
    ways = dict.fromkeys(
        each.source for key in filter(_WAYS_TO_ROLL.match, actor.changes) for each in actor.changes[key]
    )
    for source in list(ways)[:_MOST_NAMED]:
        sheet.leave_out(f"what {source} does to the dice", "advantage and the like are effects, to be added by name")
    if any(
        actor.word(path) for path in ("bonuses.abilities.check", *(f"abilities.{a}.bonuses.check" for a in ABILITIES))
    ):
        sheet.leave_out("the bonus to checks that use no skill", "a sheet has only the score for those")
    if actor.word("attributes.exhaustion"):
        sheet.leave_out("exhaustion", _PASSING)
    if actor.counted:
        sheet.notices.append(f"The numbers include these effects: {listed(list(actor.counted)[:_MOST_NAMED])}.")


def _ensure_total_is_untouched(actor: Actor, name: str) -> None:
    for key, changes in actor.changes.items():
        if (found := _TOTALS.match(key)) and name in found.groups():
            raise Unknown(f"{changes[0].source} changes the total, which only some modules of Foundry allow")


def _save(actor: Actor, ability: str) -> int:
    _ensure_total_is_untouched(actor, ability)
    share = 1 if actor.flag("diamondSoul") else actor.fraction(f"abilities.{ability}.proficient")
    bonuses = actor.number(f"abilities.{ability}.bonuses.save", "bonuses.abilities.save")
    return actor.modifier(ability) + (math.floor(share * actor.proficiency) if share else 0) + bonuses


def _check(actor: Actor, ability: str, share: float) -> int:
    """What any check with this ability adds, for a share of the proficiency bonus."""
    proficiency = math.floor(share * actor.proficiency) if share else 0
    if share < 1 and actor.flag("remarkableAthlete") and ability in ("str", "dex", "con"):
        _ensure_2014(actor, "Remarkable Athlete")
        proficiency = math.ceil(actor.proficiency / 2)
    bonuses = actor.number(f"abilities.{ability}.bonuses.check", "bonuses.abilities.check")
    return actor.modifier(ability) + proficiency + bonuses


def _skill(actor: Actor, key: str, usual: str) -> int:
    _ensure_total_is_untouched(actor, key)
    if at(actor.stored, f"skills.{key}.value") is None:
        raise Unknown("the file gives no number")
    share = max(actor.fraction(f"skills.{key}.value"), 0.5 * actor.flag("jackOfAllTrades"))
    bonuses = actor.number(f"skills.{key}.bonuses.check", "bonuses.abilities.skill")
    return _check(actor, actor.word(f"skills.{key}.ability") or usual, share) + bonuses


def _ensure_2014(actor: Actor, feature: str) -> None:
    """Since dnd5e 4, which brought activities, a setting of the world says which rules it follows."""
    if any("activities" in each.stored for each in actor.items):
        raise Unknown(f"{feature} differs between the 2014 and 2024 rules, and the file doesn't say which are used")


def _initiative(actor: Actor) -> int:
    _ensure_total_is_untouched(actor, "init")
    is_alert, is_versatile = actor.flag("initiativeAlert"), actor.flag("jackOfAllTrades")
    if is_alert or is_versatile:
        _ensure_2014(actor, "Alert" if is_alert else "Jack of All Trades")
    bonus = actor.number("attributes.init.bonus", "attributes.init.value") + 5 * is_alert
    return _check(actor, actor.word("attributes.init.ability") or "dex", 0.5 * is_versatile) + bonus


def _armour_class(actor: Actor) -> int:
    method = actor.word("attributes.ac.calc")
    if not method:
        whole(at(actor.stored, "attributes.ac.value"))
        return actor.number("attributes.ac.value")
    _ensure_total_is_untouched(actor, "ac")
    if method in ("flat", "natural"):
        whole(actor.word("attributes.ac.flat"))
    if method == "flat":
        return actor.number("attributes.ac.flat")
    worn = [each for each in actor.items if each.type == "equipment" and each.word("equipped")]
    armours = [each for each in worn if _weight(each) in ("light", "medium", "heavy", "natural")]
    shields = [each for each in worn if _weight(each) == "shield"]
    if len(armours) > 1 or len(shields) > 1:
        raise Unknown("two armours or two shields are equipped")
    base = actor.number("attributes.ac.flat") if method == "natural" else _base(actor, method, armours)
    total = base + sum(map(_protection, shields)) + actor.number("attributes.ac.bonus")
    return max(total, actor.number("attributes.ac.min"))


def _base(actor: Actor, method: str, armours: list[Item]) -> int:
    parts = {"attributes.ac.armor": 10, "attributes.ac.dex": (dex := actor.modifier("dex"))}
    for armour in armours:
        capped = dex if at(armour.stored, "armor.dex") is None else min(dex, armour.number("armor.dex"))
        parts = {
            "attributes.ac.armor": _protection(armour),
            "attributes.ac.dex": 0 if _weight(armour) == "heavy" else capped,
        }
    if not (formula := actor.word("attributes.ac.formula") if method == "custom" else _ARMOUR_CLASSES.get(method)):
        raise Unknown(f'letitroll doesn\'t know the method "{shown(method)}"')
    return math.floor(number_of(formula, lambda name: parts[name] if name in parts else actor.lookup(name)))


def _weight(item: Item) -> str:
    return item.word("type.value") or item.word("armor.type")


def _protection(item: Item) -> int:
    return item.number("armor.value") + item.magic("armor.magicalBonus")
