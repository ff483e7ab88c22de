"""Telling the players' characters from the GM's, all at once."""

from typing import Annotated

from domain.characters.points import earn_point
from domain.characters.sheets import introduce, recast
from domain.commands import Command, means
from domain.declarations import declare
from domain.model import events as e
from domain.model.campaign import Character
from domain.model.view import Draft
from domain.refusals import bad_input
from domain.terms import Sheet


class ChooseParty(Command, frozen=True):
    """Say who the players' characters are. The rest become the GM's, and the retired stay as they are."""

    names: Annotated[tuple[str, ...], means("Every player character.", "NAME")]


def choose_party(draft: Draft, command: ChooseParty) -> None:
    campaign = draft.campaign
    names = [name for text in command.names for name in text.split(",") if name.strip()]
    party = {each.id for each in campaign.each_named(names)}
    if not party:
        raise bad_input("empty_party", "the party needs at least one character.", "name every player character")
    for character in list(campaign.characters.values()):
        if character.id in party and character.npc:
            introduce(draft, [character.id])
            _recast(draft, character, npc=False)
            earn_point(draft, character.id)
        elif character.id not in party and not (character.npc or character.retired):
            _recast(draft, character, npc=True)


def _recast(draft: Draft, character: Character, npc: bool) -> None:
    recast(draft, character.id, npc, character.player)
    # The sheet changes its audience along with the role.
    if character.sheet != Sheet():
        draft.emit(e.SheetSet(character.id, character.sheet))


DECLARED = (declare("character party", ChooseParty, choose_party, "names", example="Mira Bo", answer="character"),)
