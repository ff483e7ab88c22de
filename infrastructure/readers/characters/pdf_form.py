"""A filled 5e form: D&D Beyond's export, the official sheet, and the version of it that adds up by itself."""

import re
from collections.abc import Iterable

from domain.characters.abilities import modifier_of
from domain.refusals import Refusal, bad_input
from domain.text import letters
from infrastructure.readers.characters.found_sheet import (
    ABILITIES,
    DAMAGE_KINDS,
    FoundSheet,
    Unknown,
    damage_text,
    entry_name,
    shown,
    whole,
)

_FULL = dict(
    zip(ABILITIES, ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), strict=True)
)
_ONLY_IN_5E = ("insight", "investigation", "persuasion", "history")
_SKILLS = (
    *("acrobatics", "arcana", "athletics", "deception", "intimidation", "medicine", "nature", "perception"),
    *("performance", "religion", "sleight of hand", "stealth", "survival", *_ONLY_IN_5E),
)
_BONUSES = {
    **{f"{short} save": (f"st{full}", f"{short}save") for short, full in _FULL.items()},
    "initiative": ("initiative", "init"),
    **dict(
        sorted([("animal handling", ("animal", "anhan", "animalhandling")), *((s, (letters(s),)) for s in _SKILLS)])
    ),
}
"""Each bonus, with the letters of the fields that may hold it."""
_SIGNS_OF_5E = {*_ONLY_IN_5E, *(f"st{full}" for full in _FULL.values()), "animal", "wpnname", "profbonus", "classlevel"}
_OTHER_GAMES = re.compile("fortitude|reflex|diplomacy|bluff|sensemotive|thievery|occultism|piloting|technology|sanity")
_LOWEST_LONE_SCORE = 6
"""A smaller number with nothing beside it could be a modifier."""
_MOST_ROWS = 30
_TERM = re.compile(r" *([-+]?) *(\d{0,3}d\d{1,3}|\d{1,3})(?!\d)(?:[ /,(\[]*([^\W\d_][^\d+()\[\]/,-]*)[)\]]?)?")
_PART_OF_THE_SUM = re.compile(r"\b(?:str|dex|con|int|wis|cha|mod|prof|pb|level|plus|or|x|d|w)\b")
_SAVE = re.compile(r"(?:dc ?)?(?P<first>\d\d?)? ?(?P<ability>[a-z]+)(?: save)? ?(?:dc ?)?(?P<last>\d\d?)?")


class _Form:
    """Fields by their letters, since their names have stray spaces and odd case."""

    def __init__(self, fields: Iterable[tuple[str, str]]) -> None:
        self.values: dict[str, dict[str, None]] = {}
        for name, value in fields:
            texts = self.values.setdefault(letters(name), {})
            if (text := shown(value, 200)).strip("-–— "):
                texts[text] = None

    def texts(self, *names: str) -> list[str]:
        return list(dict.fromkeys(text for name in names for text in self.values.get(name, ())))

    def text(self, *names: str) -> str:
        first, *others = self.texts(*names) or [""]
        if others:
            raise Unknown("the form has two fields for it, and they differ")
        return first


def read_form(fields: list[tuple[str, str]]) -> FoundSheet:
    form = _Form(fields)
    if not fields:
        raise _refusal("no_form_fields", "the PDF has no form fields: it may be a scan, or was printed to a file.")
    others = {found[0] for name in form.values if (found := _OTHER_GAMES.match(name))}
    if len(_SIGNS_OF_5E & form.values.keys()) < 2 or len(others) > 1:
        raise _refusal("unknown_form", "the PDF's fields are not those of a 5e sheet that letitroll knows.")
    name, *more = form.texts("charactername") or [""]
    if more:
        raise bad_input(
            "several_characters", "the PDF holds several characters.", "save each one's pages by themselves"
        )
    sheet = FoundSheet("a 5e PDF", "5e", name)
    with sheet.reading("level"):
        sheet.level = _level(form.text("classlevel"))
    with sheet.reading("AC"):
        sheet.ac = whole(form.text("ac"))
    for ability in ABILITIES:
        with sheet.reading(ability):
            sheet.abilities[ability] = _score(form, ability)
    for skill, names in _BONUSES.items():
        with sheet.reading(skill):
            sheet.skills[skill] = whole(form.text(*names))
    # A form that adds up by itself shows bonuses, such as -5, before anything is typed into it.
    if not (sheet.abilities or sheet.ac or sheet.level):
        raise _refusal("blank_form", "the form is blank: it has no scores, level or AC.")
    for row in range(1, _MOST_ROWS + 1):
        with sheet.reading(f"attack {row}"):
            _read_attack(form, row, sheet)
    for bonus in form.texts(*(name for name in form.values if name.startswith("spellatkbonus"))):
        with sheet.reading("spell attack"):
            sheet.add_attack("spell attack", whole(bonus), None)
    return sheet


def _refusal(reason: str, message: str) -> Refusal:
    return bad_input(reason, message, "give D&D Beyond's export, or the official 2014 form, filled in and saved")


def _level(text: str) -> int:
    """The sum over the classes, as in "Fighter 3 / Wizard 2"."""
    if not text:
        raise Unknown("the file gives no number")
    numbers = [re.findall("[0-9]+", part) for part in re.split("[/,&+;|]", text)]
    levels = [int(each[0]) for each in numbers if each]
    is_a_total_and_its_parts = len(levels) > 1 and re.match(r"\W*(?:level|lvl)", text, re.IGNORECASE)
    if not levels or any(len(each) > 1 for each in numbers) or is_a_total_and_its_parts:
        raise Unknown(f'"{shown(text)}" gives no single level for each class')
    return sum(levels)


def _score(form: _Form, ability: str) -> int:
    """Players put the score in either of an ability's two boxes, so the numbers must say which is which."""
    texts = form.texts(ability, f"{ability}mod", f"{ability}score", f"{ability}bonus")
    written = [each for text in texts for each in re.findall(r"(?:[-+−–] ?)?[0-9]+", text)]
    numbers = set(map(whole, written))
    for score in (whole(each) for each in written if each.isdecimal()):
        if numbers == {score, modifier_of(score)} or (numbers == {score} and score >= _LOWEST_LONE_SCORE):
            return score
    raise Unknown("the form gives no score, or one that its modifier doesn't fit")


def _read_attack(form: _Form, row: int, sheet: FoundSheet) -> None:
    title = form.text(f"wpnname{row}", f"attack{row}", *(["wpnname"] if row == 1 else []))
    to_hit = form.text(f"wpn{row}atkbonus", f"atkbonus{row}")
    dealt = form.text(f"wpn{row}damage", f"damage{row}")
    if not (name := entry_name(title)):
        if to_hit or dealt:
            raise Unknown("it has no name")
        return
    bonus, damage, save = None, None, _save(to_hit)
    if not save:
        with sheet.reading(f"the attack bonus of {name}"):
            bonus = whole(to_hit)
    with sheet.reading(f"the damage of {name}"):
        damage = f"{_damage(dealt)} {save}".strip()
    sheet.add_attack(title, bonus, damage)
    if extra := re.search(r"\+ ?\d*d\d+(?: [A-Za-z]+)?", form.text(f"wpnnotes{row}")):
        sheet.leave_out(f"{extra[0].lower()} for {name}", "a weapon's notes don't say when such damage counts")


def _save(text: str) -> str:
    """A spell's row may have a save where a weapon's has its bonus: "DC 13 Dex" or "DEX 13"."""
    found = _SAVE.fullmatch(text.lower())
    if not found or bool(found["first"]) == bool(found["last"]) or (found["first"] and "dc" not in text.lower()):
        return ""
    ability = next((short for short, full in _FULL.items() if found["ability"] in (short, full)), None)
    return f"{ability} {found['first'] or found['last']}" if ability else ""


def _damage(text: str) -> str:
    """A sum of dice and numbers, each with any words after it. Of the words, only kinds of damage are kept."""
    if not text:
        raise Unknown("the file gives no number")
    plain, dice, bonus, kinds, spot = text.lower().replace("−", "-").replace("–", "-"), [], 0, [], 0
    while spot < len(plain):
        found = _TERM.match(plain, spot)
        if not found or (spot and not found[1]) or _PART_OF_THE_SUM.search(found[3] or ""):
            raise Unknown(f'"{shown(text)}" is not one sum of dice and numbers')
        if "d" in found[2]:
            dice.append((found[1] or "+") + found[2])
        else:
            bonus += int(found[1] + found[2])
        if words := re.findall("[a-z]+", found[3] or ""):
            kinds += [kind for kind in DAMAGE_KINDS if kind.startswith(words[0])][:1]
        spot = found.end()
    return damage_text(dice, bonus, kinds)
