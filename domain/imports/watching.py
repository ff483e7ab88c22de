"""How a watch's rolls fit into a campaign that may be in the middle of play."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from domain.characters.sheets import recast
from domain.imports.finds import Find, Gone, SourceState
from domain.imports.plan import Plan, PlannedSession
from domain.imports.reimport import A_FEW, Imported
from domain.imports.speakers import UNNAMED
from domain.model.view import Draft
from domain.terms import Sheet


def as_the_table_saw(finds: Sequence[Find], known: Imported, since: int) -> tuple[list[Find], dict[str, Gone]]:
    """A roll that came and went between two looks counts like one that was caught in time. Also gives how each went."""
    short_lived: dict[str, Gone] = {
        find.key: find.roll.fate
        for find in finds
        if find.roll.fate != "live" and find.key not in known.rolls and (find.roll.time or 0) >= since
    }
    seen = [replace(find, roll=replace(find.roll, fate="live")) if find.key in short_lived else find for find in finds]
    return seen, short_lived


def slipping_away(
    waiting: Collection[Find], finds: Sequence[Find], save: SourceState | None, is_all: bool
) -> dict[str, Gone]:
    """Those of the rolls that wait for a session of their own that the log no longer holds, and how each went."""
    live = {find.key for find in finds if find.roll.fate == "live"} if waiting else set()
    missing = [find for find in waiting if find.roll.fate == "live" and find.key not in live]
    present, deleted = (save.present, save.deleted) if save else (frozenset(), frozenset())
    gone = [find for find in missing if find.roll.where in deleted or (is_all and find.roll.where not in present)]
    fate: Gone = "cleared" if len(gone) > A_FEW or 1 < len(gone) == len(waiting) else "deleted"
    overwritten: dict[str, Gone] = {find.key: "overwritten" for find in missing if find.roll.where in present}
    return overwritten | {find.key: fate for find in gone}


def into_the_open_session(evenings: Sequence[PlannedSession]) -> list[PlannedSession]:
    finds = [find for evening in evenings for find in evening.finds]
    return [PlannedSession(None, finds, continues=True)] if finds else []


def by_their_times(evenings: Sequence[PlannedSession], latest: int | None, gap: int) -> list[PlannedSession]:
    """Only a pause after the `latest` roll of the open session starts another. An old message's new dice don't."""
    placed = []
    for evening in evenings:
        times = [find.roll.time or 0 for find in evening.finds]
        placed.append(replace(evening, continues=latest is not None and times[0] <= latest + gap))
        latest = max(latest or 0, *times)
    return placed


def give_back_to_players(draft: Draft, plan: Plan, unseen: Collection[int]) -> None:
    """A speaker whose first roll was secret passed for the GM's, until a player rolls for them in the open."""
    for who in sorted(plan.players.intersection(unseen)):
        character = draft.campaign.character(who)
        if character.npc and character.sheet == Sheet() and character.name != UNNAMED:
            recast(draft, who, npc=False, player=character.player)
