"""What is typed onto a sheet, or taken off it: abilities, skills, attacks, damage, armour, level, focus, numbers."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from domain.characters.abilities import ensure_plausible
from domain.characters.damage_entries import read_damage
from domain.characters.skills import ability_named, skill_named
from domain.commands import Command, means
from domain.dice.modifiers import as_number, looks_like_dice, read_number
from domain.dice.settings import read_settings
from domain.hints import Blank, retry, run, without
from domain.model import events as e
from domain.model.campaign import Campaign, suggesting_an_update
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.rulebooks.rulebook import in_a_formula
from domain.terms import Sheet
from domain.text import letters, listed, name_key, tidy_task, unknown

MOST_ENTRIES = 300


class SheetChange(Command, frozen=True):
    name: Annotated[str, means("The character.")]
    ability: Annotated[tuple[str, ...], means("An ability, like dex=3.", "NAME=N")] = ()
    skill: Annotated[
        tuple[str, ...], means("A skill, like climb=5. dex/stealth=2 also gives its ability.", "NAME=N")
    ] = ()
    level: Annotated[int | None, means("The level.", "N")] = None
    focus: Annotated[tuple[str, ...], means('The focused abilities, all of them, or "none".', "ABILITY")] = ()
    player: Annotated[
        str | None, means("Who plays the character. A player's characters share their deals.", "NAME")
    ] = None
    npc: Annotated[bool, means("The GM's character: secret until met, with no points and a hidden sheet.")] = False
    met: Annotated[bool, means("The players have met the GM's character, so the name is no secret.")] = False
    attack: Annotated[tuple[str, ...], means("An attack, rated like a skill: rapier=7.", "NAME=N")] = ()
    damage: Annotated[
        tuple[str, ...],
        means('Damage, like "rapier=1d8+4 piercing" or, with a save, "fireball=8d6 dex 15".', "NAME=DICE"),
    ] = ()
    ac: Annotated[int | None, means("The number to hit them.", "N")] = None
    number: Annotated[tuple[str, ...], means("A number that the rulebook names, like stress=2.", "NAME=N")] = ()


def without_entries(campaign: Campaign, sheet: Sheet, names: Iterable[str]) -> Sheet:
    """An attack's name takes its damage along. "NAME damage" takes only the damage."""
    abilities, skills, attacks, damage = (
        dict(sheet.abilities),
        dict(sheet.skills),
        dict(sheet.attacks),
        dict(sheet.damage),
    )
    for name in names:
        key = name_key(name)
        if key in ("ac", name_key(campaign.book.armour)) and sheet.ac is not None and key not in sheet.ratings:
            sheet = replace(sheet, ac=None)
            continue
        if (number := in_a_formula(key)) in sheet.numbers:
            sheet = replace(sheet, numbers={name: each for name, each in sheet.numbers.items() if name != number})
            continue
        dealt = damage.pop(key if key in damage else key.removesuffix(" damage"), None)
        rated = skills.pop(key, attacks.pop(key, None))
        if (dealt, rated) == (None, None) and abilities.pop(campaign.book.ability_words.get(key, key), None) is None:
            raise unknown(
                "unknown_entry",
                "entry on this sheet",
                name,
                [*skills, *attacks, *damage, *abilities, *sheet.numbers],
                run("see the sheet", "character show", name=Blank("WHO")),
            )
    pairs = {skill: ability for skill, ability in sheet.pairs.items() if skill in skills or skill in attacks}
    return replace(sheet, abilities=abilities, skills=skills, pairs=pairs, attacks=attacks, damage=damage)


def read_armour(campaign: Campaign, given: int) -> int:
    book = campaign.book
    if not book.rolls["attack"].scheme.needs_dc:
        raise not_allowed("entry_not_on_sheet", f"a {book.name} attack has no number to hit.", without("ac"))
    return read_number(given, f"number for {book.armour}")


def ensure_entries(campaign: Campaign, level: bool, focus: bool) -> None:
    for entry, given in (("level", level), ("focus", focus)):
        if given and entry not in campaign.book.sheet:
            raise not_allowed("entry_not_on_sheet", f"a {campaign.book.name} sheet has no {entry}.", without(entry))


def read_level(campaign: Campaign, given: int) -> int:
    levels = campaign.book.levels
    if (level := read_number(given, "level")) not in levels:
        bound = f"below {levels[0]}" if level < levels[0] else f"above {levels[-1]}"
        raise bad_input(
            "level_out_of_bounds",
            f"a {campaign.rulebook} level can't be {bound}.",
            retry("give the character's level", level=Blank("N")),
        )
    return level


def with_entries(draft: Draft, sheet: Sheet, command: SheetChange, secret: bool) -> Sheet:
    campaign = draft.campaign
    ensure_entries(campaign, level=command.level is not None, focus=bool(command.focus))
    abilities, skills, pairs = dict(sheet.abilities), dict(sheet.skills), dict(sheet.pairs)
    for name, value in map(_setting, command.ability):
        abilities[ability_named(campaign, name)] = read_number(
            campaign.book.die_size_as_number(value), f"number for {name}"
        )
    ensure_plausible(campaign.book, sheet.abilities, abilities, npc=secret)
    attacks = dict(sheet.attacks)
    for is_attack, settings in ((False, command.skill), (True, command.attack)):
        for name, value in map(_setting, settings):
            ability, _, word = name.rpartition("/")
            if is_attack:
                skill = _attack_named(campaign, word, attacks)
            else:
                skill = skill_named(draft.vocabulary, word, True, attacks)
            _ensure_is_no_number(campaign, skill, value, sheet)
            if ability:
                pairs.pop(skill, None)
            if ability and name_key(ability) != "none":
                pairs |= _pair(draft, skill, ability_named(campaign, ability), secret or is_attack or draft.by_player)
            (skills if is_attack else attacks).pop(skill, None)
            (attacks if is_attack else skills)[skill] = skill_value(campaign, skill, value)
    damage = dict(sheet.damage)
    for name, equals, value in (each.partition("=") for each in command.damage):
        if not equals:
            raise bad_input("missing_value", f'"{name}" has no dice.', "write it like rapier=1d8+4")
        damage[_attack_named(campaign, name, [*attacks, *damage])] = read_damage(draft.vocabulary, value)
    if len(skills) + len(attacks) + len(damage) > max(MOST_ENTRIES, len(sheet.ratings) + len(sheet.damage)):
        raise bad_input("sheet_too_long", f"a sheet holds at most {MOST_ENTRIES} entries.", "drop some of them")
    ac = sheet.ac if command.ac is None else read_armour(campaign, command.ac)
    level = sheet.level if command.level is None else read_level(campaign, command.level)
    words = [word for each in command.focus for word in each.replace(",", " ").split()]
    focus = dict.fromkeys(ability_named(campaign, word) for word in words if name_key(word) != "none")
    foci = tuple(focus) if command.focus else sheet.focus
    with suggesting_an_update(campaign):
        numbers = sheet.numbers | dict(read_settings(command.number, campaign.book.numbers, is_whole=True))
    return Sheet(abilities, skills, level, foci, pairs, attacks, damage, ac, numbers)


def _ensure_is_no_number(campaign: Campaign, skill: str, value: str, sheet: Sheet) -> None:
    """As a skill, it would silently change no roll."""
    if skill in campaign.book.numbers and skill not in sheet.ratings:
        raise bad_input(
            "number_for_skill",
            f"{skill} is one of the rulebook's numbers, not a skill.",
            run("set it as a number", "character set", name=Blank("WHO"), number=(f"{skill}={value}",)),
        )


def _attack_named(campaign: Campaign, word: str, own: Iterable[str]) -> str:
    """As the sheet spells it already, if it does."""
    name = name_key(tidy_task(word, "attack"))
    if "/" in name or name in campaign.book.ability_words or looks_like_dice(name):
        raise bad_input("not_an_attack", f'"{word}" can\'t be the name of an attack.', "name it in words, like rapier")
    return next((each for each in own if letters(each) == letters(name)), name)


def _pair(draft: Draft, skill: str, ability: str, is_own: bool) -> dict[str, str]:
    """Pair a skill for the whole campaign if that changes nobody's roll, or else give the pair for this sheet alone."""
    # A pairing that only the GM's sheet brought in would tell the players what is on that sheet.
    # An attack is nobody else's, and a player doesn't rule for the others.
    if skill not in draft.campaign.pairs and not is_own:
        draft.emit(e.SkillPaired(skill, ability), secret=False)
    return {} if draft.campaign.pairs.get(skill) == ability else {skill: ability}


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise bad_input("missing_value", f'"{text}" has no value.', "write it like dex=3 or climb=5")
    return name, value


def skill_value(campaign: Campaign, skill: str, value: str) -> int | str:
    ranks = campaign.book.ranks
    if name_key(value) in ranks:
        return name_key(value)
    value = campaign.book.die_size_as_number(value)
    if ranks and as_number(value) is None:
        raise bad_input(
            "bad_proficiency", f'"{value}" is not a proficiency.', f"give a number, or {listed(ranks, 'or')}"
        )
    number = read_number(value, f"number for {skill}")
    if not (scale := campaign.book.skill_scale).least <= number <= scale.most:
        bound = f"below {scale.least}" if number < scale.least else f"above {scale.most}"
        raise bad_input(
            "skill_out_of_bounds", f"a {campaign.rulebook} skill can't be {bound}.", f"its sheets hold {scale.are}"
        )
    return number
