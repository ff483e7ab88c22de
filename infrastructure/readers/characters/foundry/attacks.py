"""An actor's weapons, and the spells that it has ready which deal damage."""

import math
import re
from typing import Any, NamedTuple

from infrastructure.readers.characters.found_sheet import (
    ABILITIES,
    DAMAGE_KINDS,
    FoundSheet,
    Unknown,
    damage_text,
    entry_name,
    items_of,
    table,
    whole,
)
from infrastructure.readers.characters.foundry.actor import Actor, Item, at
from infrastructure.readers.characters.foundry.formulas import number_of, sum_of

_GROUPS = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}
_ATTACKS = ("mwak", "rwak", "msak", "rsak")
"""Melee or ranged, and weapon or spell."""
_UNFOLLOWED = re.compile(r"(?:^|\.)(?:attack|ability|save)\b|damage\.(?:parts|bonus|base\.custom)")
"""What an enchantment can change in an item's activities, which is not worked out here."""
_MOST_PARTS = 10


class _Use(NamedTuple):
    """How an item attacks. Since dnd5e 4 that is one of its activities, and before it was in the item itself."""

    kind: str
    """One of _ATTACKS, or "save"."""
    ability: str
    """Empty if it is the usual one."""
    bonus: object
    is_flat: bool
    parts: list[tuple[str, list[str]]]
    """Each formula of its damage, with its kinds."""
    has_base: bool = False
    """The first part is a weapon's own damage, to which Foundry adds the ability if the formula doesn't."""
    save: dict[str, Any] | None = None


def read_attacks(actor: Actor, sheet: FoundSheet) -> None:
    for item in sorted(actor.items, key=lambda each: (each.type != "weapon", not each.word("equipped"))):
        if item.type == "weapon" or (item.type == "spell" and _is_ready(item)):
            with sheet.reading(name := entry_name(item.name) or "weapon"):
                _read_attack(actor, item, name, sheet)


def _is_ready(spell: Item) -> bool:
    method = spell.word("method") or spell.word("preparation.mode")
    is_prepared = spell.word("prepared") or spell.word("preparation.prepared")
    return bool(is_prepared) or not spell.word("level") or method in ("always", "pact", "innate", "atwill")


def _read_attack(actor: Actor, item: Item, name: str, sheet: FoundSheet) -> None:
    use = _activity(actor, item) if "activities" in item.stored else _action(actor, item)
    if use is None or (use.kind == "save" and not use.parts):
        return
    if key := next(filter(_UNFOLLOWED.search, item.changes), None):
        raise Unknown(f"the enchantment {item.changes[key][0].source} changes it")
    modifier, bonus, damage = _modifier(actor, item, use), None, None

    def lookup(reference: str) -> object:
        return modifier if reference == "mod" else actor.lookup(reference)

    if use.kind != "save":
        with sheet.reading(f"the attack bonus of {name}"):
            usual = 0 if use.is_flat else _usual_bonus(actor, item, use.kind) + modifier
            bonus = usual + math.floor(number_of(use.bonus, lookup))
    with sheet.reading(f"the damage of {name}"):
        if not use.parts and item.type == "weapon":
            raise Unknown("the file gives no number")
        if use.parts:
            formulas = [formula for formula, _ in use.parts]
            if use.has_base and "@mod" not in formulas[0] and sum_of(formulas[0], lookup).dice:
                formulas.append("@mod")
            formulas += [actor.formula(f"bonuses.{use.kind}.damage"), item.formula("damageBonus")]
            sums = [sum_of(each, lookup) for each in formulas]
            kinds = [kind for _, each in use.parts for kind in each] + [kind for each in sums for kind in each.labels]
            total = math.floor(sum(each.number for each in sums)) + item.magic("magicalBonus")
            dice = [die for each in sums for die in each.dice]
            dealt = damage_text(dice, total, [kind for kind in kinds if kind in DAMAGE_KINDS])
            damage = f"{dealt} {_save(actor, use.save, modifier)}" if use.save else dealt
    sheet.add_attack(name, bonus, damage)


def _activity(actor: Actor, item: Item) -> _Use | None:
    activities = [table(each) for each in table(item.stored["activities"]).values()]
    kinds = ("attack", "save") if item.type == "spell" else ("attack",)
    found = next((each for kind in kinds for each in activities if each.get("type") == kind), None)
    if found is None:
        return None
    listed = items_of(at(found, "damage.parts"))[:_MOST_PARTS]
    parts = [_part(table(each), _cantrip_steps(actor, item)) for each in listed]
    if found["type"] == "save":
        return _Use("save", "", "", False, [each for each in parts if each[0]], save=table(found.get("save")))
    base = table(at(item.stored, "damage.base")) | {
        key: item.word(f"damage.base.{key}") for key in ("number", "denomination")
    }
    first = _part(base | {"bonus": item.formula("damage.base.bonus")}, 0)
    has_base = item.type == "weapon" and at(found, "damage.includeBase") is not False and bool(first[0])
    reach = at(found, "attack.type.value") or ("ranged" if item.word("type.value").endswith("R") else "melee")
    is_spell = (at(found, "attack.type.classification") or item.type) == "spell"
    return _Use(
        ("r" if reach == "ranged" else "m") + ("sak" if is_spell else "wak"),
        str(at(found, "attack.ability") or ""),
        at(found, "attack.bonus"),
        bool(at(found, "attack.flat")),
        [first] * has_base + [each for each in parts if each[0]],
        has_base,
    )


def _cantrip_steps(actor: Actor, item: Item) -> int:
    return (actor.level + 1) // 6 if item.type == "spell" and not item.word("level") else 0


def _part(part: dict[str, Any], steps: int) -> tuple[str, list[str]]:
    steps = {"whole": steps, "half": steps // 2}.get(str(at(part, "scaling.mode")), 0)
    kinds = list(map(str, items_of(part.get("types"))))
    more = [str(at(part, "scaling.formula") or "")] * min(steps, 3)
    if at(part, "custom.enabled"):
        if steps and at(part, "scaling.number"):
            raise Unknown("its own formula grows with the level")
        terms = [str(at(part, "custom.formula") or "")]
    else:
        number = whole(part.get("number") or 0) + steps * whole(at(part, "scaling.number") or 0)
        sides = whole(part.get("denomination") or 0)
        terms = [f"{number}d{sides}" if number and sides else "", str(part.get("bonus") or "")]
    # Several kinds are a choice that is made with each roll.
    return " + ".join(filter(None, terms + more)), kinds if len(kinds) == 1 else []


def _action(actor: Actor, item: Item) -> _Use | None:
    kind = item.word("actionType")
    if kind not in _ATTACKS and (kind, item.type) != ("save", "spell"):
        return None
    listed = [each for each in items_of(at(item.stored, "damage.parts"))[:_MOST_PARTS] if items_of(each)[1:]]
    parts = [(str(formula), [str(dealt)]) for formula, dealt, *_ in listed if formula and dealt != "healing"]
    if parts and item.word("scaling.mode") == "cantrip":
        parts += [(item.word("scaling.formula") or parts[0][0], list[str]())] * min(_cantrip_steps(actor, item), 3)
    calculation = {"spell": "spellcasting", "flat": ""}.get(scaling := item.word("save.scaling"), scaling)
    save = {"ability": item.word("save.ability"), "dc": {"calculation": calculation, "formula": item.word("save.dc")}}
    bonus = item.word("attack.bonus") or item.word("attackBonus")
    is_flat = bool(item.word("attack.flat"))
    return _Use(kind, item.word("ability"), bonus, is_flat, parts, save=save if kind == "save" else None)


def _modifier(actor: Actor, item: Item, use: _Use) -> int:
    if use.ability == "none":
        return 0
    if use.ability in ABILITIES:
        return actor.modifier(use.ability)
    if use.ability == "spellcasting" or not use.kind.endswith("wak"):
        of_class = actor.class_named(item.word("sourceClass") or item.word("sourceItem").removeprefix("class:"))
        own = item.word("ability") or (of_class and of_class.word("spellcasting.ability"))
        if (ability := own or actor.word("attributes.spellcasting")) not in ABILITIES:
            raise Unknown("the file names no ability for casting spells")
        return actor.modifier(ability)
    group = item.word("type.value") or item.word("weaponType")
    if "fin" in item.words("properties") or (group == "natural" and "activities" in item.stored):
        return max(actor.modifier("str"), actor.modifier("dex"))
    is_ranged = group.endswith("R") if group in _GROUPS else use.kind == "rwak"
    return actor.modifier("dex" if is_ranged else "str")


def _usual_bonus(actor: Actor, item: Item, kind: str) -> int:
    if item.type == "spell":
        share = 1.0
    elif item.stored.get("proficient") is not None or "proficient" in item.changes:
        share = item.fraction("proficient")
    else:
        group, known = item.word("type.value") or item.word("weaponType"), actor.words("traits.weaponProf.value")
        is_known = bool(known & {_GROUPS.get(group), item.word("type.baseItem") or item.word("baseItem")})
        share = is_known or group == "natural" or (group == "improv" and actor.flag("tavernBrawlerFeat"))
    return math.floor(share * actor.proficiency) + item.magic("magicalBonus") + actor.number(f"bonuses.{kind}.attack")


def _save(actor: Actor, save: dict[str, Any], modifier: int) -> str:
    abilities = items_of(save.get("ability")) or [save.get("ability")]
    if len(abilities) > 1 or abilities[0] not in ABILITIES:
        raise Unknown("the file names no single save")
    if calculation := at(save, "dc.calculation"):
        own = actor.modifier(calculation) if calculation in ABILITIES else modifier
        dc = 8 + own + actor.proficiency + actor.number("bonuses.spell.dc")
    elif not (dc := math.floor(number_of(at(save, "dc.formula"), actor.lookup))):
        raise Unknown("the file gives no DC")
    return f"{abilities[0]} {dc}"
