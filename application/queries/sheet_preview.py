"""A sheet as it would be after a change, for an editor to show each final bonus. Nothing is recorded."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from application.access.seats import vet
from application.queries.sheets import SheetDocument, sheet_document
from application.scope import Scope, reading
from domain.characters.entries import with_entries, without_entries
from domain.characters.sheets import SetCharacter
from domain.model.campaign import Character
from domain.refusals import Refusal
from domain.text import ensure_storable
from infrastructure.store.tokens import Grant


class SheetFault(Struct):
    """A part of the change that would be refused: its `term`, like "damage", and the `entry` that it is about."""

    term: str
    entry: str | None
    message: str


class SheetPreview(Struct):
    """The sheet without its effects, and without the parts of the change that are in `faults`."""

    sheet: SheetDocument
    faults: list[SheetFault]


def _parts(command: SetCharacter) -> Iterator[tuple[str, str | None, Any]]:
    """Each is tried alone, so that dice which are half typed leave the other bonuses in view."""
    for name in command.drop:
        yield "drop", name, (name,)
    # Abilities are judged together, to tell scores from modifiers.
    for term in ("level", "ability", "focus", "ac"):
        if (value := getattr(command, term)) not in (None, ()):
            yield term, None, value
    for term in ("skill", "attack", "damage"):
        for setting in getattr(command, term):
            yield term, setting.partition("=")[0].rpartition("/")[2], (setting,)


def preview_sheet(scope: Scope, command: SetCharacter, seat: Grant | None = None) -> SheetPreview:
    """With an empty name, the GM gets the sheet of a character who is yet to be added."""
    ensure_storable(astuple(command))
    with reading(scope) as view:
        if seat:
            vet(seat, command, view)
        draft = replace(scope, by_player=bool(seat)).draft(view.campaign, view.archive)
        campaign, faults = draft.campaign, []
        character = campaign.named(command.name) if command.name else Character(campaign.last_character + 1, "")
        sheet, npc = character.sheet, command.npc or (character.npc and not command.pc)
        for term, entry, value in _parts(command):
            part = SetCharacter(name=command.name, **{term: value})
            try:
                sheet = with_entries(draft, without_entries(campaign, sheet, part.drop), part, npc)
            except Refusal as refusal:
                faults.append(SheetFault(term, entry, refusal.message))
        character = campaign.characters[character.id] = replace(character, sheet=sheet, npc=npc, effects=())
        return SheetPreview(sheet_document(campaign, character), faults)
