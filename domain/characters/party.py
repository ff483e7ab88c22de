"""Taking in a whole party at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from domain.characters.sheets import RetireCharacter, SetCharacter, add_character, retire_character, set_character
from domain.characters.skills import ability_named, skill_named
from domain.commands import Command
from domain.declarations import declare
from domain.hints import run
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import Refusal, bad_input, not_allowed
from domain.text import NAME_LIMIT, name_key


class ImportParty(Command, frozen=True):
    """Add or update several characters, all or none."""

    characters: tuple[SetCharacter, ...]
    pairs: tuple[tuple[str, str], ...] = ()
    """Skills with their ability, or with "none"."""
    retired: tuple[str, ...] = ()
    rulebook: str | None = None
    """The one that the sheets were written for."""

    def parts(self) -> tuple[Command, ...]:
        return (self, *self.characters)


def import_party(draft: Draft, command: ImportParty) -> None:
    if not command.characters:
        raise bad_input("empty_party_file", "the party has no character.", run("see the layout", "character export"))
    campaign = draft.campaign
    if name_key(command.rulebook or campaign.rulebook) != name_key(campaign.rulebook):
        raise not_allowed(
            "other_rulebook",
            f"these sheets are for the {command.rulebook} rulebook, and this campaign uses {campaign.rulebook}.",
            "if their numbers mean the same here, take the rulebook out of the file",
        )
    own_pairs = _pair(draft, command)
    named = {campaign.ids.get(name_key(entry.name), 0) for entry in command.characters}
    for entry in command.characters:
        who = campaign.ids.get(name_key(entry.name), 0)
        # A file from before a merge has both names, and the one who stayed keeps their sheet.
        if who in campaign.merged and campaign.who(who) in named:
            continue
        each = replace(entry, skill=tuple(_paired(setting, own_pairs) for setting in entry.skill))
        with _blaming(each.name):
            if campaign.find(each.name):
                set_character(draft, each)
            else:
                add_character(draft, each)
            if each.name in command.retired and not campaign.named(each.name).retired:
                retire_character(draft, RetireCharacter(each.name))


def _pair(draft: Draft, command: ImportParty) -> dict[str, str]:
    """Make the file's pairs the campaign's. Those that would change an outsider's rolls are given back instead."""
    campaign, own_pairs = draft.campaign, {}
    in_the_file = {name_key(each.name) for each in command.characters}
    outsiders = [each.sheet for each in campaign.characters.values() if name_key(each.name) not in in_the_file]
    for word, named in command.pairs:
        with _blaming(word):
            skill = skill_named(campaign, word, new=True)
            ability = None if name_key(named) == "none" else ability_named(campaign, named)
        if skill in campaign.pairs and any(sheet.abilities or sheet.focus for sheet in outsiders):
            own_pairs[skill] = named
        elif campaign.pairs.get(skill) != ability:
            draft.emit(e.SkillPaired(skill, ability), secret=False)
    return own_pairs


def _paired(setting: str, pairs: dict[str, str]) -> str:
    ability = pairs.get(name_key(setting.rpartition("=")[0]))
    return f"{ability}/{setting}" if ability else setting


@contextmanager
def _blaming(entry: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = f"{entry[:NAME_LIMIT]}: {refusal.message}"
        raise refusal.reworded(message, entry=entry) from None


DECLARED = (declare("character import", ImportParty, import_party, "", example=None, answer="character"),)
