"""A character's sheet, points and debts."""

from msgspec import Struct

from domain.model.campaign import Campaign, Character
from domain.text import counted
from projections.text.narration import sheet_text
from projections.text.phrases import effect_terms


class EffectDocument(Struct):
    """An effect that stands. `text` says what it does."""

    name: str
    text: str


class CharacterDocument(Struct, kw_only=True):
    """A character. `purse`, `sheet` and `remarks` say the rest in words."""

    name: str
    points: int
    debts: int
    npc: bool
    unseen: bool
    player: str | None
    retired: bool
    absent: bool
    abilities: dict[str, int]
    skills: dict[str, int | str]
    attacks: dict[str, int | str]
    damage: dict[str, str]
    ac: int | None
    numbers: dict[str, int]
    """Those of the rulebook's named numbers that the sheet holds."""
    effects: list[EffectDocument]
    pairs: dict[str, str]
    level: int
    focus: list[str]
    purse: str
    """Their points by the rulebook's name for them. Empty for someone who has no use for any."""
    sheet: str
    remarks: list[str]


def character_document(campaign: Campaign, character: Character) -> CharacterDocument:
    sheet, debts, absent = character.sheet, len(campaign.debts_of(character)), character.id in campaign.absent
    remarks = [f"owes {counted(debts, 'natural 1')}"] if debts else []
    remarks += [remark for remark, applies in (("absent", absent), ("retired", character.retired)) if applies]
    remarks += [each.name for each in character.effects]
    earns_points = campaign.switches.get("heroic-points") == "on" and not character.npc
    return CharacterDocument(
        name=character.name,
        points=character.points,
        debts=debts,
        npc=character.npc,
        unseen=character.unseen,
        player=character.player,
        retired=character.retired,
        absent=absent,
        abilities=sheet.abilities,
        skills=sheet.skills,
        attacks=sheet.attacks,
        damage={name: each.spelling for name, each in sheet.damage.items()},
        ac=sheet.ac,
        numbers=sheet.numbers,
        effects=[EffectDocument(each.name, effect_terms(each)) for each in character.effects],
        pairs=sheet.pairs,
        level=sheet.level,
        focus=list(sheet.focus),
        purse=campaign.book.points.counted(character.points) if character.points or earns_points else "",
        sheet=sheet_text(sheet, campaign.book.armour),
        remarks=remarks,
    )


def character_documents(campaign: Campaign) -> dict[str, CharacterDocument]:
    """Everyone by name, in the order in which they were added."""
    return {each.name: character_document(campaign, each) for _, each in sorted(campaign.characters.items())}
