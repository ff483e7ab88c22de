"""The characters as a party file, in TOML or CSV, which `character import` reads back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from domain.model.campaign import Campaign, Character
from domain.rulebooks.rulebook import Rulebook
from domain.text import letters, name_key
from projections.exports.text import cell

FIELDS = {
    "name": "name character charactername pc who",
    "player": "player playername playedby",
    "level": "level lvl",
    "focus": "focus focused focuses foci",
    "npc": "npc",
    "retired": "retired",
    "secret": "secret hidden gmonly dmonly",
    "abilities": "abilities ability",
    "skills": "skills skill",
    "saves": "saves savingthrows",
    "attacks": "weapons attacks",
    "damage": "damage damages dmg",
    "numbers": "numbers",
    "unread": "class race species ancestry background alignment age pronouns notes note description "
    "hp maxhp hitpoints speed xp gold points heroicpoints id no "
    "currenthp temphp hitdice proficiencybonus profbonus proficiency prof spellsavedc",
}
"""What a column or key can be besides an ability or a skill, by its letters."""
FIELD_NAMED = {word: field for field, words in FIELDS.items() for word in words.split()}
_ABILITY = re.compile("(.+?)(?:(score)|(mod|modifier|bonus))")
_SAVE = re.compile("(.+?)(?:saves?|savingthrows?|st)(?:mod|bonus)?|(?:save|savingthrow)(.+)")
_ARMOUR = re.compile("(?:total|base)?(?:ac|armou?rclass)(?:ac|total|base|value|score)?")
_LABELLED = re.compile(r"(attack|damage) ?: ?(.+)")
_NAMED_FIRST = re.compile(r"(.+?)[ _-]+(?:(attack|atk|to[ _-]hit)(?:[ _-](?:bonus|mod|modifier))?|damage|dmg)")
_ABOUT_ITEMS = re.compile(
    r"(?:magic )?(?:items?|equipment|eq|inventory|gear|loot|treasure)\b.*|(?:.* )?(?:weight|qty|quantity|cost|price)"
    r"(?: \d+)?|.*\b(?:ac|armou?r)\b.*|[cspge]p"
)
"""Also a number for armour that is not the one to hit, such as "touch AC"."""
_NO_WEAPONS = {"spell", "melee", "ranged", "sneak", "base", "extra", "weapon"}
"""A "spell attack" is not an attack called "spell"."""
_SHORT = {"init": "initiative", "fort": "fortitude", "ref": "reflex"}


class Meaning(NamedTuple):
    part: str
    """One of FIELDS, or "ac"."""
    key: str | None = None
    """The one ability, skill, attack or damage that it holds."""
    form: str = ""
    """Where the title of an ability or a skill says which it is: score or modifier."""


class Titles:
    """What a column or key holds, going by its title and by the names that a rulebook has."""

    def __init__(self, book: Rulebook) -> None:
        self.abilities = {letters(word): short for word, short in book.ability_words.items()}
        saves = (rule.uses[1] for rule in book.saves.values() if rule.uses[1])
        self.skills = {letters(skill): skill for skill in ("initiative", *book.pairs, *book.skills, *saves)}
        self.skills = {short: full for short, full in _SHORT.items() if full in self.skills} | self.skills
        self.saves = {letters(name): rule.uses[1] for name, rule in book.saves.items() if rule.uses[1]}
        self.numbers = {letters(name): name for name in book.numbers}
        self.armour = letters(book.armour)
        self.points = {letters(book.points.name), letters(book.points.plural)}

    def is_paired(self, title: str) -> bool:
        return "/" in title and letters(title.partition("/")[0]) in ("none", *self.abilities)

    def meaning(self, title: str) -> Meaning:
        word = "" if "/" in title else letters(title)
        if found := _LABELLED.fullmatch(key := name_key(title)):
            return Meaning("attacks" if found[1] == "attack" else "damage", found[2])
        if key.startswith("number:") or (word in self.numbers and FIELD_NAMED.get(word, "unread") == "unread"):
            return Meaning("numbers", self.numbers.get(word) or key.removeprefix("number:").strip())
        if FIELD_NAMED.get(word, "unread") != "unread":
            return Meaning(FIELD_NAMED[word])
        if own := self._own(word):
            return own
        if word == self.armour or _ARMOUR.fullmatch(word):
            return Meaning("ac")
        if word in FIELD_NAMED or word in self.points or word.startswith("passive") or not letters(title):
            return Meaning("unread")
        if word and (found := _NAMED_FIRST.fullmatch(key)) and found[1] not in _NO_WEAPONS:
            return Meaning("attacks" if found[2] else "damage", found[1].replace("_", " "))
        if word and _ABOUT_ITEMS.fullmatch(" ".join(re.findall(r"[^\W\d_]+|\d+", key))):
            return Meaning("unread")
        return Meaning("skills", key)

    def _own(self, word: str, form: str = "") -> Meaning | None:
        if word in self.abilities:
            return Meaning("abilities", self.abilities[word], form)
        if word in self.skills:
            return Meaning("skills", self.skills[word], form)
        if found := _SAVE.fullmatch(word):
            ability = self.abilities.get(named := found[1] or found[2])
            if save := self.saves.get(letters(ability or _SHORT.get(named, named))) or (ability and f"{ability} save"):
                return Meaning("skills", save)
        found = None if form else _ABILITY.fullmatch(word)
        return self._own(found[1], found[2] or "modifier") if found else None


def _facts(campaign: Campaign, character: Character, with_sheet: bool) -> dict[str, object]:
    sheet, holds = character.sheet, campaign.book.sheet if with_sheet else ()
    attacks = {sheet.spelling(name): value for name, value in sheet.attacks.items()}
    facts = {
        "name": character.name,
        "player": character.player,
        "npc": character.npc or None,
        "secret": character.unseen if character.npc else None,
        "retired": character.retired or None,
        "level": sheet.level if "level" in holds else None,
        "focus": list(sheet.focus) if "focus" in holds else None,
        "abilities": sheet.abilities if "ability" in holds else None,
        "skills": {sheet.spelling(skill): value for skill, value in sheet.skills.items()} if holds else None,
        "ac": sheet.ac if with_sheet else None,
        "numbers": {name: each for name, each in sheet.numbers.items() if with_sheet and name in campaign.book.numbers}
        or None,
        "attacks": attacks if with_sheet and attacks else None,
        "damage": {name: each.spelling for name, each in sheet.damage.items()} if with_sheet and sheet.damage else None,
    }
    return {name: value for name, value in facts.items() if value is not None}


def _pairs(campaign: Campaign) -> dict[str, str]:
    return dict.fromkeys(campaign.book.pairs, "none") | campaign.pairs


def _value(value: object) -> str:
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(_settings(value))} }}" if value else "{}"
    return str(value).lower()


def _settings(table: Mapping[str, object]) -> Iterator[str]:
    for key, value in table.items():
        yield f"{key if re.fullmatch('[a-z0-9_-]+', key) else _value(key)} = {_value(value)}"


def as_toml(campaign: Campaign, is_gms: bool) -> str:
    lines = [f"rulebook = {_value(campaign.rulebook)}"]
    if pairs := _pairs(campaign):
        lines += ["", "[pairs]", *_settings(pairs)]
    # A pairing that only the GM knows stays on the GM's sheet, so that an import keeps it from the players too.
    veiled = {skill: f"{ability}/{skill}" for skill, ability in campaign.unseen_pairs.items() if skill not in pairs}
    for character in campaign.characters.values():
        facts = _facts(campaign, character, is_gms or not character.npc)
        if character.npc and is_gms:
            facts["skills"] = {
                veiled.get(key := character.sheet.spelling(skill), key): value
                for skill, value in character.sheet.skills.items()
            }
        lines += ["", "[[character]]", *_settings(facts)]
    return "\n".join([*lines, ""])


def _title(campaign: Campaign, titles: Titles, skill: str) -> str:
    if ability := campaign.pairing(skill):
        return f"{ability}/{skill}"
    is_taken = titles.meaning(skill) != Meaning("skills", skill) or skill in campaign.book.pairs
    return f"none/{skill}" if is_taken else skill


def _cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return cell(value) if isinstance(value, str) else str(value)


def as_csv(campaign: Campaign, is_gms: bool) -> str:
    # The campaign's pairs come first, since a reader takes a skill's first column for them.
    title = partial(_title, campaign, Titles(campaign.book))
    rows, skills, weapons = [], dict.fromkeys(title(skill) for skill in _pairs(campaign)), dict[str, None]()
    for character in campaign.characters.values():
        row = _facts(campaign, character, is_gms or not character.npc)
        if "skills" in row:
            sheet = character.sheet
            own = {
                sheet.spelling(skill) if skill in sheet.pairs else title(skill): value
                for skill, value in sheet.skills.items()
            }
            row |= sheet.abilities | own
            skills |= dict.fromkeys(own)
        for part, label in (("numbers", "number"), ("attacks", "attack"), ("damage", "damage")):
            if isinstance(entries := row.get(part), dict):
                columns = {f"{label}: {name}": value for name, value in entries.items()}
                row |= columns
                weapons |= dict.fromkeys(columns)
        rows.append(row)
    holds = campaign.book.sheet
    titles = ["name", "player", *(each for each in ("npc", "secret", "retired") if any(each in row for row in rows))]
    titles += [each for each in ("level", "focus") if each in holds]
    titles += ["ac"] if any("ac" in row for row in rows) else []
    titles += [*campaign.book.abilities, *skills, *weapons]
    lines: list[Sequence[object]] = [titles, *([row.get(each, "") for each in titles] for row in rows)]
    return "".join(",".join(map(_cell, line)) + "\r\n" for line in lines)
