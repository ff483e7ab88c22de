"""Taking in a whole party at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.characters.sheets import RetireCharacter, SetCharacter, add_character, retire_character, set_character
from domain.characters.skills import ability_named, skill_named
from domain.commands import Command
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
    unseen: tuple[str, ...] = ()
    """The GM's characters that the players haven't met."""
    rulebook: str | None = None
    """The one that the sheets were written for."""


def import_party(draft: Draft, command: ImportParty) -> None:
    if not command.characters:
        raise bad_input("the party has no character.", "see the layout: letitroll character export")
    campaign = draft.campaign
    if name_key(command.rulebook or campaign.rulebook) != campaign.rulebook:
        raise not_allowed(
            f"these sheets are for the {command.rulebook} rulebook, and this campaign uses {campaign.rulebook}.",
            "if their numbers mean the same here, take the rulebook out of the file",
        )
    for word, named in command.pairs:
        with _blaming(word):
            skill = skill_named(campaign, word, new=True)
            ability = None if name_key(named) == "none" else ability_named(campaign, named)
        if campaign.pairs.get(skill) != ability:
            draft.emit(e.SkillPaired(skill, ability))
    for each in command.characters:
        with _blaming(each.name):
            if campaign.find(each.name):
                set_character(draft, each)
            else:
                add_character(draft, each, each.name in command.unseen)
            if each.name in command.retired and not campaign.named(each.name).retired:
                retire_character(draft, RetireCharacter(each.name))


@contextmanager
def _blaming(entry: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = f"{entry[:NAME_LIMIT]}: {refusal.message}"
        raise Refusal(refusal.code, message, refusal.hint, **refusal.details, entry=entry) from None
