"""Pathbuilder's JSON export of a Pathfinder second edition character. It has ranks, and few totals."""

import re
from typing import Any

from domain.characters.abilities import modifier_of
from domain.refusals import bad_input
from domain.text import letters
from infrastructure.readers.characters.found_sheet import (
    ABILITIES,
    MOST_ATTACKS,
    FoundSheet,
    Unknown,
    damage_text,
    entry_name,
    items_of,
    shown,
    table,
    whole,
)

_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_SKILLS = {
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "crafting": "int",
    "deception": "cha",
    "diplomacy": "cha",
    "intimidation": "cha",
    "medicine": "wis",
    "nature": "wis",
    "occultism": "int",
    "performance": "cha",
    "religion": "wis",
    "society": "int",
    "stealth": "dex",
    "survival": "wis",
    "thievery": "dex",
}
_RANKS = (0, 2, 4, 6, 8)
_GRADES = {"": 1, "greater": 2, "major": 3}
_KINDS = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
_IMPROVISING = ("untrainedimprovisation", "cleverimproviser", "pathfinderagentdedication", "ceremonyofknowledge")
_FULL_IMPROVISING_FROM = 7
"""From this level those feats add the whole level. Below it the game's two printings differ, and no file names one."""
_ARMOURS = {
    "padded": (0, 0),
    "leather": (0, 1),
    "studdedleather": (1, 1),
    "chainshirt": (1, 1),
    "hide": (2, 2),
    "scalemail": (2, 2),
    "chainmail": (3, 2),
    "breastplate": (3, 2),
    "splintmail": (3, 3),
    "halfplate": (3, 3),
    "fullplate": (4, 3),
}
"""The Strength modifier that each needs, and its check penalty for a weaker wearer. The export has neither."""
_STRONG_ENOUGH = 4
_MOST_LORES = 50


def is_build(document: dict[str, Any]) -> bool:
    return "proficiencies" in _keyed(document.get("build", document))


def _keyed(value: object) -> dict[str, Any]:
    """By their keys' letters, since an export that was copied off a screen has spaces inside them."""
    return {letters(key): each for key, each in table(value).items()}


class _Build:
    def __init__(self, document: dict[str, Any]) -> None:
        self.facts = facts = _keyed(document.get("build", document))
        self.ranks, self.scores = _keyed(facts["proficiencies"]), _keyed(facts.get("abilities"))
        self.mods = {name: _keyed(each) for name, each in _keyed(facts.get("mods")).items()}
        feats = [each[0] for each in items_of(facts.get("feats")) if items_of(each)] + items_of(facts.get("specials"))
        self.feats = {letters(shown(each)): shown(each) for each in feats}
        worn = (each for each in map(_keyed, items_of(facts.get("armor"))) if each.get("worn"))
        self.armour = next((each for each in worn if letters(shown(each.get("prof"))) != "shield"), {})
        self.defence = _keyed(facts.get("actotal"))

    def modifier(self, ability: str) -> int:
        return modifier_of(whole(self.scores.get(ability)))

    def proficiency(self, given: object) -> int:
        if (rank := whole(given)) not in _RANKS:
            raise Unknown(f"{rank} is not a rank")
        # Only the AC shows that a game is played with the variant rule that leaves the level out.
        armour_rank = self.ranks.get(letters(shown(self.armour.get("prof"))) or "unarmored")
        is_without_level = bool(armour_rank) and armour_rank == self.defence.get("acprofbonus")
        return rank + (whole(self.facts.get("level")) if rank and not is_without_level else 0)

    def bonus(self, names: tuple[str, ...], ability: str, rank: object, item: int = 0) -> int:
        """`mods` has a statistic's bonuses by their type. `item` is an item bonus that it may not list."""
        mods = {kind: whole(each) for name in names for kind, each in self.mods.get(letters(name), {}).items()}
        if item:
            mods["itembonus"] = max(item, mods.get("itembonus", 0))
        return self.modifier(ability) + self.proficiency(rank) + sum(mods.values())

    def skill(self, name: str) -> int:
        rank, ability = self.ranks.get(name), _SKILLS[name]
        bonus = self.bonus((name,), ability, rank) + (0 if whole(rank) else self._improvised())
        return bonus - (self._check_penalty(name) if ability in ("str", "dex") else 0)

    def _improvised(self) -> int:
        level = whole(self.facts.get("level"))
        feat = next((self.feats[each] for each in _IMPROVISING if each in self.feats), None)
        if "eclecticskill" in self.feats or (feat and level >= _FULL_IMPROVISING_FROM):
            return level
        if feat:
            raise Unknown(f"{feat} changes untrained skills, and the file doesn't say by how much")
        return 0

    def _check_penalty(self, skill: str) -> int:
        name = shown(self.armour.get("name"))
        if self.armour.get("prof", "unarmored") == "unarmored":
            return 0
        kind = letters(name).removesuffix("armor")
        needs, penalty = _ARMOURS.get(kind, (_STRONG_ENOUGH, None))
        # Chain is flexible, which spares two skills, and noisy, which no Strength makes up for.
        is_chain = kind in ("chainshirt", "chainmail")
        is_borne = self.modifier("str") >= needs and not (is_chain and skill == "stealth")
        if is_borne or penalty == 0 or (is_chain and skill in ("acrobatics", "athletics")):
            return 0
        if penalty is None or self.armour.get("mat") or (skill == "stealth" and "armoredstealth" in self.feats):
            raise Unknown(f"the file doesn't give the check penalty of {name}")
        return penalty


def read_build(document: dict[str, Any]) -> FoundSheet:
    build = _Build(document)
    if not build.scores:
        raise bad_input("damaged_file", "the Pathbuilder file has no abilities.", "export the JSON again, whole")
    sheet = FoundSheet("a Pathbuilder file", "pf2e", shown(build.facts.get("name"), 200))
    with sheet.reading("level"):
        sheet.level = whole(build.facts.get("level"))
    with sheet.reading("AC"):
        sheet.ac = whole(build.defence.get("actotal"))
    for ability in ABILITIES:
        with sheet.reading(ability):
            sheet.abilities[ability] = build.modifier(ability)
    for save, ability in _SAVES.items():
        with sheet.reading(save):
            resilience = _grade(build.armour.get("res"), "resilient")
            sheet.skills[save] = build.bonus((save,), ability, build.ranks.get(save), resilience)
    with sheet.reading("perception"):
        sheet.skills["perception"] = build.bonus(("perception",), "wis", build.ranks.get("perception"))
    for skill in _SKILLS:
        with sheet.reading(skill):
            sheet.skills[skill] = build.skill(skill)
    read = {*_SAVES, *_SKILLS, "perception"}
    for topic, rank, *_ in (each for each in items_of(build.facts.get("lores"))[:_MOST_LORES] if items_of(each)[1:]):
        subject = entry_name(topic).removesuffix(" lore")
        names = (subject, f"{subject} lore", f"lore {subject}")[subject in read :]
        read.update(map(letters, names))
        with sheet.reading(f"{subject} lore"):
            sheet.skills[f"int/{subject} lore"] = build.bonus(names, "int", rank)
    for name in table(build.facts.get("mods")):
        if letters(name) not in read:
            sheet.leave_out(f"the bonus to {shown(name)}", "it belongs to no skill or save")
    if "mods" not in build.facts and build.facts.get("equipment"):
        sheet.leave_out("any item's bonus to a skill", "this export is from a Pathbuilder that didn't list them")
    for weapon in items_of(build.facts.get("weapons"))[: 2 * MOST_ATTACKS]:
        _read_weapon(build, _keyed(weapon), sheet)
    for caster in map(_keyed, items_of(build.facts.get("spellcasters"))[:MOST_ATTACKS]):
        with sheet.reading("spell attack"):
            if caster.get("proficiency") and not caster.get("innate"):
                bonus = build.modifier(letters(shown(caster.get("ability")))) + build.proficiency(caster["proficiency"])
                sheet.add_attack("spell attack", bonus, None)
    return sheet


def _grade(rune: object, kind: str) -> int:
    """From 0 for no rune to 3 for a major one."""
    if not rune:
        return 0
    word = letters(shown(rune))
    if kind not in word or (grade := _GRADES.get(word.replace(kind, ""))) is None:
        raise Unknown(f'"{shown(str(rune))}" is not a {kind} rune that letitroll knows')
    return grade


def _read_weapon(build: _Build, weapon: dict[str, Any], sheet: FoundSheet) -> None:
    name, bonus, damage = entry_name(weapon.get("name")) or "weapon", None, None
    if "attack" not in weapon:
        sheet.leave_out(name, "this export is from a Pathbuilder that gave no totals for weapons")
        return
    with sheet.reading(f"the attack bonus of {name}"):
        bonus = whole(weapon["attack"])
    with sheet.reading(f"the damage of {name}"):
        damage = _damage(build, weapon)
    sheet.add_attack(name, bonus, damage)
    for extra in items_of(weapon.get("extradamage"))[:10]:
        sheet.leave_out(f"{shown(extra).lower()} for {name}", "the file doesn't say when extra damage counts")


def _damage(build: _Build, weapon: dict[str, Any]) -> str:
    if not re.fullmatch("d[1-9][0-9]?", die := letters(shown(weapon.get("die")))):
        raise Unknown("the file gives no die")
    if weapon.get("increaseddice"):
        raise Unknown("its die is marked as increased, and the file doesn't say to what")
    if not weapon.get("str") and any("potencybonus" in each for each in build.mods.values()):
        raise Unknown("the file doesn't count the dice that automatic bonus progression gives")
    dice = 1 + _grade(weapon.get("str"), "striking")
    kind = _KINDS.get(letters(shown(weapon.get("damagetype"))))
    return damage_text([f"+{dice}{die}"], whole(weapon.get("damagebonus")), [kind] if kind else [])
