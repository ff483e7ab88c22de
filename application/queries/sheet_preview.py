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
from domain.rulebooks.rulebook import Rulebook, Scale
from domain.text import ensure_storable
from infrastructure.store.tokens import Grant

_WIDEST_SCALE = 1000
"""The bounds of a scale this wide say nothing of the game."""
_NARROW_SCALE, _TAPS = 10, 4
"""Skills that go no higher than the first get a tap for each of their lowest few numbers."""


class SheetLayout(Struct, kw_only=True):
    """How this game's sheets are filled in."""

    abilities_are: str
    unset_ability: int
    skills_are: str
    ranks: list[str]
    """The values of a skill that get a tap each."""
    whole_bonus: bool
    """A number for a skill is its whole bonus, so no ability is added."""
    skill_needs_value: bool
    """Whether 0 would be a wrong value for a skill that is given none."""


class SheetFault(Struct):
    """A part of the change that would be refused: its `term`, like "damage", and the `entry` that it is about."""

    term: str
    entry: str | None
    message: str


class SheetPreview(Struct):
    """The sheet without its effects, and without the parts of the change that are in `faults`."""

    sheet: SheetDocument
    faults: list[SheetFault]
    layout: SheetLayout


def _described(scale: Scale) -> str:
    is_narrow = scale.most - scale.least < _WIDEST_SCALE
    return f"{scale.are}, from {scale.least} to {scale.most}" if is_narrow else scale.are


def _layout(book: Rulebook) -> SheetLayout:
    scale = book.skill_scale
    numbers = range(max(scale.least, 1), scale.most + 1)[:_TAPS] if scale.most <= _NARROW_SCALE else ()
    return SheetLayout(
        abilities_are=_described(book.ability_scale),
        unset_ability=book.ability_scale.unset,
        skills_are=_described(scale),
        ranks=list(book.ranks or map(str, numbers)),
        whole_bonus=book.whole_bonus,
        skill_needs_value=book.whole_bonus or scale.least > 0,
    )


def _parts(command: SetCharacter) -> Iterator[tuple[str, str | None, Any]]:
    """Each is tried alone, so that dice which are half typed leave the other bonuses in view."""
    for name in command.drop:
        yield "drop", name, (name,)
    # Abilities are judged together, to tell scores from modifiers.
    for term in ("level", "ability", "focus", "ac"):
        if (value := getattr(command, term)) not in (None, ()):
            yield term, None, value
    for term in ("skill", "attack", "damage", "number"):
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
        return SheetPreview(sheet_document(campaign, character), faults, _layout(campaign.book))
