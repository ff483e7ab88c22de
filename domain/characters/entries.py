"""What is typed onto a sheet, or taken off it: abilities, skills, level and focus."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from domain.characters.abilities import ensure_plausible
from domain.characters.skills import ability_named, skill_named
from domain.commands import Command, means
from domain.dice.modifiers import as_number, read_number
from domain.hints import Blank, retry, run, without
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.terms import Sheet
from domain.text import listed, name_key, unknown


class SheetChange(Command, frozen=True):
    name: Annotated[str, means("The character.")]
    ability: Annotated[tuple[str, ...], means("An ability, like dex=3.", "NAME=N")] = ()
    skill: Annotated[
        tuple[str, ...], means("A skill, like climb=5. dex/stealth=2 also gives its ability.", "NAME=N")
    ] = ()
    level: Annotated[int | None, means("The level.", "N")] = None
    focus: Annotated[tuple[str, ...], means('The focused abilities, all of them, or "none".', "ABILITY")] = ()
    player: Annotated[str | None, means("Who plays the character. One player has one deal.", "NAME")] = None
    npc: Annotated[bool, means("The GM's character: secret until met, with no points and a hidden sheet.")] = False
    met: Annotated[bool, means("The players have met the GM's character, so the name is no secret.")] = False


def without_entries(campaign: Campaign, sheet: Sheet, names: Iterable[str]) -> Sheet:
    abilities, skills = dict(sheet.abilities), dict(sheet.skills)
    for name in names:
        key = name_key(name)
        if skills.pop(key, None) is None and abilities.pop(campaign.book.ability_words.get(key, key), None) is None:
            raise unknown(
                "unknown_entry",
                "entry on this sheet",
                name,
                [*skills, *abilities],
                run("see the sheet", "character show", name=Blank("WHO")),
            )
    pairs = {skill: ability for skill, ability in sheet.pairs.items() if skill in skills}
    return replace(sheet, abilities=abilities, skills=skills, pairs=pairs)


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
    for name, value in map(_setting, command.skill):
        ability, _, word = name.rpartition("/")
        skill = skill_named(campaign, word, new=True)
        if ability:
            pairs.pop(skill, None)
        if ability and name_key(ability) != "none":
            pairs |= _pair(draft, skill, ability_named(campaign, ability), secret)
        skills[skill] = skill_value(campaign, skill, value)
    level = sheet.level if command.level is None else read_level(campaign, command.level)
    words = [word for each in command.focus for word in each.replace(",", " ").split()]
    focus = dict.fromkeys(ability_named(campaign, word) for word in words if name_key(word) != "none")
    return Sheet(abilities, skills, level, tuple(focus) if command.focus else sheet.focus, pairs)


def _pair(draft: Draft, skill: str, ability: str, secret: bool) -> dict[str, str]:
    """Pair a skill for the whole campaign if that changes nobody's roll, or else give the pair for this sheet alone."""
    # A pairing that only the GM's sheet brought in would tell the players what is on that sheet.
    if skill not in draft.campaign.pairs and not secret:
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
