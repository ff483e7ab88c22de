"""Characters and their sheets."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from domain.characters.abilities import ensure_plausible
from domain.characters.skills import ability_named, skill_named
from domain.commands import Command, means
from domain.dice.modifiers import as_number, read_number
from domain.heroics.points import earn_point
from domain.hints import Blank, consult, retry, run, without
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.terms import Sheet
from domain.text import listed, name_key, tidy_name, unknown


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


class AddCharacter(SheetChange, frozen=True):
    """Add a character."""


class SetCharacter(SheetChange, frozen=True):
    """Change a character's sheet. Earlier rolls keep the sheet that they had."""

    drop: Annotated[tuple[str, ...], means("Take a skill or an ability off the sheet.", "NAME")] = ()
    pc: Annotated[bool, means("Make the GM's character a player character.")] = False
    rename: Annotated[str | None, means("Also give the character another name.", "NAME")] = None


class RenameCharacter(Command, frozen=True):
    """Give a character another name. Points, locks and history follow."""

    old: Annotated[str, means("The name until now.")]
    new: Annotated[str, means("The name from now on.")]


class RetireCharacter(Command, frozen=True):
    """Take a character out of the party. Their history stays."""

    name: Annotated[str, means("The character.")]


class RecallCharacter(Command, frozen=True):
    """Bring a retired character back."""

    name: Annotated[str, means("The character.")]


def is_anothers_stand_in(name: str, character: int = 0) -> bool:
    """Erasing gives a character their stand-in name throughout the log, so nobody else may ever have had it."""
    number = name_key(name).rpartition(" ")[2]
    is_a_stand_in = number.isdecimal() and name_key(name) == name_key(e.STAND_IN.format(character=number))
    return is_a_stand_in and number != str(character)


def free_name(campaign: Campaign, name: str, for_id: int = 0) -> str:
    tidy = tidy_name(name, "character's name")
    if name_key(tidy) == "party" or "," in tidy:
        raise bad_input(
            "reserved_name", 'a name can\'t be "party" or hold a comma: both name several.', "choose another name"
        )
    if (taken := campaign.find(tidy)) and taken.id != for_id:
        raise not_allowed(
            "name_taken",
            f"there is a character called {taken.name} already.",
            "choose another name",
            run("bring them back", "character recall", name=taken.name)
            if taken.retired
            else consult("change their sheet", "character set", name=taken.name),
        )
    if is_anothers_stand_in(tidy, for_id):
        raise bad_input(
            "reserved_name", f'"{tidy}" is kept for a character whose name is erased.', "choose another name"
        )
    return tidy


def enter(draft: Draft, name: str, npc: bool, player: str | None = None, secret: bool = False) -> Character:
    character = draft.campaign.last_character + 1
    _add(draft, Character(character, free_name(draft.campaign, name, character), npc, player), secret)
    return draft.campaign.characters[character]


def _add(draft: Draft, character: Character, secret: bool) -> None:
    """The player gets an event of their own, so that their name can be erased without the character's."""
    draft.emit(e.CharacterAdded(character.id, character.name, character.npc), secret)
    if character.player:
        recast(draft, character.id, character.npc, character.player)


def recast(draft: Draft, who: int, npc: bool, player: str | None) -> None:
    campaign, secret = draft.campaign, draft.campaign.characters[who].unseen
    theirs = campaign.played_with(Character(0, "", player=player))
    other = next((each.id for each in theirs if secret or not each.unseen), 0)
    draft.emit(e.CharacterRecast(who, npc, player, other), secret)


def introduce(draft: Draft, characters: Iterable[int]) -> None:
    """Let the players meet any of these who so far appeared only in secret."""
    for each in characters:
        character = draft.campaign.own(each)
        if character.unseen and character.merged_into:
            introduce(draft, [character.merged_into])
            draft.emit(e.CharacterMerged(each, character.merged_into, shown=True))
        elif character.unseen:
            _add(draft, character, secret=False)
            if character.retired:
                draft.emit(e.CharacterRetired(each, True))


def _player(name: str | None, before: str | None) -> str | None:
    if name is None:
        return before
    return tidy_name(name, "player's name") if name.strip() else None


def add_character(draft: Draft, command: SheetChange) -> None:
    character = enter(draft, command.name, command.npc, _player(command.player, None), command.npc and not command.met)
    if (sheet := _changed(draft, character.sheet, command, command.npc)) != character.sheet:
        draft.emit(e.SheetSet(character.id, sheet), secret=command.npc)
    earn_point(draft, character.id)


def set_character(draft: Draft, command: SetCharacter) -> None:
    needs_whole_name = command.npc or command.rename is not None
    character = (draft.campaign.exactly if needs_whole_name else draft.campaign.named)(command.name)
    if command.npc and command.pc:
        raise bad_input(
            "npc_and_pc", "a character can't be both the GM's and a player's.", without("npc"), without("pc")
        )
    npc = command.npc or (character.npc and not command.pc)
    player, start = _player(command.player, character.player), draft.campaign.position
    if command.rename not in (None, character.name):
        rename_character(draft, RenameCharacter(character.name, command.rename or ""))
    if command.met or not npc:
        introduce(draft, [character.id])
    if (npc, player) != (character.npc, character.player):
        recast(draft, character.id, npc, player)
    sheet = _changed(draft, _without(draft.campaign, character.sheet, command.drop), command, npc)
    # A sheet that changes hands is recorded again for its new audience. A command that changed nothing still answers.
    changes_hands = npc != character.npc and sheet != Sheet()
    if sheet != character.sheet or changes_hands or draft.campaign.position == start:
        draft.emit(e.SheetSet(character.id, sheet), secret=npc)
    if character.npc:
        earn_point(draft, character.id)


def _without(campaign: Campaign, sheet: Sheet, names: Iterable[str]) -> Sheet:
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


def _changed(draft: Draft, sheet: Sheet, command: SheetChange, secret: bool) -> Sheet:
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
        draft.emit(e.SkillPaired(skill, ability))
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


def rename_character(draft: Draft, command: RenameCharacter) -> None:
    character = draft.campaign.exactly(command.old)
    name = free_name(draft.campaign, command.new, character.id)
    draft.emit(e.CharacterRenamed(character.id, name, character.name), character.unseen)


def ensure_may_become(character: Character, retired: bool) -> None:
    if character.retired == retired:
        state = "retired already" if retired else "not retired"
        raise not_allowed(
            "already_in_that_state", f"{character.name} is {state}.", run("see who there is", "character list")
        )


def retire_character(draft: Draft, command: RetireCharacter | RecallCharacter) -> None:
    character, retired = draft.campaign.named(command.name), isinstance(command, RetireCharacter)
    ensure_may_become(character, retired)
    draft.emit(e.CharacterRetired(character.id, retired), character.unseen)
    earn_point(draft, character.id)
