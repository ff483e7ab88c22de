"""Adding, changing, renaming and retiring a character, and letting the players meet one."""

from collections.abc import Iterable
from itertools import count, islice
from typing import Annotated

from msgspec.structs import replace

from domain.characters.entries import SheetChange, with_entries, without_entries
from domain.characters.points import earn_point
from domain.commands import Command, means
from domain.declarations import declare
from domain.hints import consult, run, without
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.terms import Sheet
from domain.text import name_key, tidy_name

MOST_AT_ONCE = 50


class AddCharacter(SheetChange, frozen=True):
    """Add a character."""

    count: Annotated[int | None, means("Add this many with the same sheet, like Goblin 1 to 3.", "N")] = None


class SetCharacter(SheetChange, frozen=True):
    """Change a character's sheet. Earlier rolls keep the sheet that they had."""

    drop: Annotated[
        tuple[str, ...], means("Take a skill, an ability, an attack, a number or ac off the sheet.", "NAME")
    ] = ()
    pc: Annotated[bool, means("Make the GM's character a player character.")] = False
    rename: Annotated[str | None, means("Rename the character too.", "NAME")] = None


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


def ensure_name_is_free(campaign: Campaign, name: str, for_id: int = 0) -> str:
    tidy = tidy_name(name, "character's name")
    if name_key(tidy) == "party" or "," in tidy:
        raise bad_input(
            "reserved_name",
            'a name can\'t be "party" or hold a comma: both are ways to name several characters.',
            "choose another name",
        )
    if (taken := campaign.find(tidy)) and taken.id != for_id:
        raise not_allowed(
            "name_taken",
            f"there is a character called {taken.name} already."
            if name_key(taken.name) == name_key(tidy)
            else f'"{tidy}" stands for {taken.name}, since the two were merged.',
            "choose another name",
            run("bring them back", "character recall", name=taken.name)
            if taken.retired
            else consult("change their sheet", "character set", name=taken.name),
        )
    return tidy


def free_name(campaign: Campaign, name: str, for_id: int = 0) -> str:
    """A name that is typed now. Format 1 kept no names for erased characters, so stored ones may have them."""
    if is_anothers_stand_in(tidy := ensure_name_is_free(campaign, name, for_id), for_id):
        raise bad_input(
            "reserved_name", f'"{tidy}" is reserved for a character whose name was erased.', "choose another name"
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
    before = campaign.characters[who]
    draft.emit(e.CharacterRecast(who, npc, player, other))
    # Effects change their audience along with the role.
    for effect in before.effects if npc != before.npc else ():
        draft.emit(e.EffectAdded(who, effect))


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


def add_characters(draft: Draft, command: AddCharacter) -> None:
    """Several of a kind are numbered from 1, passing over the names that are taken."""
    if command.count is None:
        add_character(draft, command)
        return
    if not 1 <= command.count <= MOST_AT_ONCE:
        raise bad_input("bad_count", f"1 to {MOST_AT_ONCE} can be added at once.", "add the rest with another command")
    stem = tidy_name(command.name, "character's name")
    names = (name for number in count(1) if not draft.campaign.find(name := f"{stem} {number}"))
    for name in islice(names, command.count):
        add_character(draft, replace(command, name=name))


def add_character(draft: Draft, command: SheetChange) -> None:
    character = enter(draft, command.name, command.npc, _player(command.player, None), command.npc and not command.met)
    if (sheet := with_entries(draft, character.sheet, command, command.npc)) != character.sheet:
        draft.emit(e.SheetSet(character.id, sheet))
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
    sheet = with_entries(draft, without_entries(draft.campaign, character.sheet, command.drop), command, npc)
    # A sheet that changes hands is recorded again for its new audience. A command that changed nothing still answers.
    changes_hands = npc != character.npc and sheet != Sheet()
    if sheet != character.sheet or changes_hands or draft.campaign.position == start:
        draft.emit(e.SheetSet(character.id, sheet))
    if character.npc:
        earn_point(draft, character.id)


def rename_character(draft: Draft, command: RenameCharacter) -> None:
    character = draft.campaign.exactly(command.old)
    name = free_name(draft.campaign, command.new, character.id)
    draft.emit(e.CharacterRenamed(character.id, name, character.name))


def ensure_may_become(character: Character, retired: bool) -> None:
    if character.retired == retired:
        state = "retired already" if retired else "not retired"
        raise not_allowed(
            "already_in_that_state", f"{character.name} is {state}.", run("see who there is", "character list")
        )


def retire_character(draft: Draft, command: RetireCharacter | RecallCharacter) -> None:
    character, retired = draft.campaign.named(command.name), isinstance(command, RetireCharacter)
    ensure_may_become(character, retired)
    draft.emit(e.CharacterRetired(character.id, retired))
    earn_point(draft, character.id)


DECLARED = (
    declare(
        "character add",
        AddCharacter,
        add_characters,
        "name",
        example="Cy --skill dex/stealth=5 --level 3",
        answer="character",
    ),
    declare(
        "character set",
        SetCharacter,
        set_character,
        "name",
        example="Mira --skill str/athletics=5",
        seat="name ability skill attack damage ac level focus number drop",
        is_own_play=True,
        answer="character",
    ),
    declare("character rename", RenameCharacter, rename_character, "old new", example="Cy Cyrus", answer="character"),
    declare("character retire", RetireCharacter, retire_character, "name", example="Cyrus", answer="character"),
    declare("character recall", RecallCharacter, retire_character, "name", example="Cyrus", answer="character"),
)
