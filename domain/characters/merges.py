"""Two names that are one character. Old events keep their ids, and whoever reads one asks who that is now."""

from collections.abc import Sequence
from typing import Annotated

from domain.characters.points import earn_point
from domain.commands import Command, means
from domain.declarations import declare
from domain.hints import run
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.model.index_keys import roller_key
from domain.model.view import CampaignView, Draft
from domain.refusals import final, not_allowed
from domain.text import name_key


class MergeCharacter(Command, frozen=True):
    """Make two names one character. Rolls, luck, locks, debts and later imports follow."""

    name: Annotated[str, means("The whole name of the character who goes.", "FROM")]
    into: Annotated[str, means("The whole name of the one who stays, with their sheet.", "INTO")]


def ensure_mergeable(character: Character, into: Character) -> None:
    if character.id == into.id:
        raise not_allowed(
            "one_character", f"both names are {into.name} already.", run("see who there is", "character list")
        )
    if into.unseen and not character.unseen:
        raise not_allowed(
            "known_into_secret",
            f"the players know {character.name}, and have not met {into.name}.",
            run("merge them the other way", "character merge", name=into.name, into=character.name),
            run(f"let the players meet {into.name} first", "character set", name=into.name, met=True),
        )


def merge_character(draft: Draft, command: MergeCharacter) -> None:
    character, into = map(draft.campaign.exactly, (command.name, command.into))
    ensure_mergeable(character, into)
    draft.emit(e.CharacterMerged(character.id, into.id))
    if (gain := character.points - into.points) > 0:
        draft.emit(e.PointsGranted(into.id, character.points, gain, "the higher of the two balances"))


def rolls_since(view: CampaignView, merge: e.CharacterMerged) -> list[Check]:
    """The rolls that the merged character has made since, and that count."""
    ids = view.campaign.ids_of(merge.into)
    events = (event for who in ids for event in view.archive.about(roller_key(who), merge.position))
    rolls = (view.check(event.check) for event in events if isinstance(event, e.CheckEvent))
    return [
        view.whole(roll)
        for roll in rolls
        if roll.rolled_at > merge.position and not roll.void and not set(ids).isdisjoint(roll.call.rollers)
    ]


def ensure_splittable(campaign: Campaign, merge: e.CharacterMerged) -> None:
    if campaign.who(merge.character) not in campaign.characters:
        raise final(
            "went_with_an_import", "that character was removed when its import was undone.", run("see the log", "log")
        )
    character, into = campaign.merged.get(merge.character), campaign.character(merge.into)
    if not character or character.merged_at != merge.position:
        raise final("merge_was_shown", f"the players were shown a secret roll as {into.name}'s.", "let the merge stand")
    later = [each.merged_at for each in campaign.merged.values() if each.id == merge.into]
    # Each merge settles the balance of points, so they are taken back in order.
    later += [each.merged_at for each in campaign.merged.values() if each.merged_into == into.id and not each.unseen]
    if into.id != merge.into or max(later, default=0) > merge.position:
        raise not_allowed(
            "later_merge", "a later merge builds on that one.", run("take that back first", "undo", event=max(later))
        )
    if into.played_at > merge.position:
        raise final("played_since_merge", f"{into.name} has rolled since that merge.", "let the merge stand")
    if campaign.rules_since > merge.position:
        raise final("rules_loaded_since", "the rulebook has changed since that merge.", "let the merge stand")
    if campaign.ids.get(name_key(character.name)) != character.id:
        raise not_allowed("name_in_use", f"{into.name} has had that name since the merge.", "let the merge stand")


def balance_after_split(into: Character, merge_command: Sequence[e.Event]) -> int:
    gain = sum(event.amount for event in merge_command if isinstance(event, e.PointsGranted))
    return max(into.points - gain, 0)


def split(draft: Draft, merge: e.CharacterMerged, merge_command: Sequence[e.Event]) -> None:
    into = draft.campaign.characters[merge.into]
    draft.emit(e.CharacterSplit(merge.character, merge.into))
    if (balance := balance_after_split(into, merge_command)) != into.points:
        draft.emit(e.PointsGranted(into.id, balance, balance - into.points, "the merge is undone"))
    earn_point(draft, merge.character)


DECLARED = (
    declare("character merge", MergeCharacter, merge_character, "name into", example="Mirra Mira", answer="character"),
)
