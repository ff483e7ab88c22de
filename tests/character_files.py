"""Small invented character files."""

import io

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

PRIVATE = "Private Detail"
FORM = {
    "CharacterName": "Orla Vane",
    "PLAYER NAME": PRIVATE,
    "CLASS  LEVEL": "Fighter 3 / Rogue 2",
    "AC": "16",
    "STR": "15",
    "STRmod": "+2",
    "DEX": "+4",
    "DEXmod ": "18",
    "ST Strength": "+5",
    "Stealth ": "+11",
    "StealthMod": "DEX",
    "Insight": "−1",
    "Init": "+9",
    "Wpn Name": "Rapier, +1",
    "Wpn1 AtkBonus": "+8",
    "Wpn1 Damage": "1d8+5 Piercing",
}


def pdf(fields, password=None):
    """Widgets on a page, with no list of the form's fields. Every other one has its name and value in a parent."""
    writer = PdfWriter()
    widgets = []
    for nth, (name, value) in enumerate(fields.items()):
        field = DictionaryObject({NameObject("/T"): TextStringObject(name), NameObject("/V"): TextStringObject(value)})
        widgets.append(DictionaryObject({NameObject("/Parent"): field}) if nth % 2 else field)
    writer.add_blank_page(100, 100)[NameObject("/Annots")] = ArrayObject(widgets)
    if password:
        writer.encrypt(password)
    writer.write(out := io.BytesIO())
    return out.getvalue()


def build(**changes):
    ranks = dict.fromkeys(("acrobatics", "arcana", "athletics"), 0)
    ranks |= {"f ortitude": 4, "reflex": 2, "will": 2, "perception": 4, "stealth": 6, "unarmored": 2}
    sword = {"name": "Longsword", "die": "d8", "str": "striking", "attack": 14, "damageBonus": 4, "damageType": "S"}
    facts = {
        "name": "Ida ",
        "level": 5,
        "deity": PRIVATE,
        "abilities": {"str": 19, "dex": 14, "con": 12, "int": 8, "wis": 10, "cha": 10},
        "proficiencies": ranks,
        "mods": {"Stealth": {"Item Bonus": 1}, "Will": {"Item Bonus": 1}},
        "lores": [["Sailing", 2]],
        "weapons": [sword],
        "acTotal": {"acProfBonus": 7, "acTotal": 19},
    }
    return {"success": True, "build": facts | changes}


def effect(key, value, mode=2, **more):
    return {"name": "Charm", "transfer": True, "changes": [{"key": key, "mode": mode, "value": value}]} | more


def item(kind, name, *effects, **system):
    return {"_id": name, "type": kind, "name": name, "system": system, "effects": list(effects)}


def rapier(*effects, **system):
    usual = {
        "equipped": True,
        "type": {"value": "martialM"},
        "properties": ["fin", "mgc"],
        "magicalBonus": 1,
        "damage": {"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
        "activities": {"a": {"type": "attack", "attack": {}, "damage": {"includeBase": True}}},
    }
    return item("weapon", "Rapier", *effects, **usual | system)


def actor(*items, **changes):
    """Level 5, so proficiency is +3."""
    scores = {"str": 8, "dex": 18, "con": 12, "int": 16, "wis": 13, "cha": 10}
    system = {
        "abilities": {name: {"value": score, "proficient": int(name == "dex")} for name, score in scores.items()},
        "skills": {key: {"value": share} for key, share in {"prc": 1, "per": 0.5, "prf": 0, "ste": 2}.items()},
        "attributes": {"ac": {"calc": "default", "flat": 25}, "spellcasting": "int"},
        "traits": {"weaponProf": {"value": ["mar"]}},
        "details": {"biography": {"value": PRIVATE}},
    }
    classes = [item("class", "Rogue", levels=3), item("class", "Wizard", levels=2)]
    armour = item("equipment", "Scales", equipped=True, type={"value": "medium"}, armor={"value": 14, "dex": 2})
    return {"name": "Brann", "type": "character", "system": system, "items": [*classes, armour, *items]} | changes
