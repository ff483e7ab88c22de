"""How a watch's rolls fit into a campaign that may be in the middle of play."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from domain.characters.sheets import recast
from domain.found_rolls import Gone
from domain.imports.finds import Find, SourceState
from domain.imports.plan import Plan, PlannedSession
from domain.imports.reimport import A_FEW, Imported
from domain.imports.speakers import UNNAMED
from domain.model.view import Draft
from domain.terms import Sheet


def _as_live(find: Find) -> Find:
    return find if find.roll.fate == "live" else replace(find, roll=replace(find.roll, fate="live"))


class SeenRolls:
    """The chat's rolls that count, kept for a campaign that loses them to a restore after they have left the chat."""

    def __init__(self) -> None:
        self.by_key: dict[str, Find] = {}
        """By the reader's keys, since a restore can change the secret that marks are made with."""
        self._removed_earlier: set[str] = set()

    def take(self, finds: Sequence[Find], since: int | None) -> None:
        """`since` is None for the first read. A roll from after it counts, even if it is deleted by now."""
        for find in finds:
            if find.roll.fate == "live" or find.key in self.by_key:
                self.by_key[find.key] = _as_live(find)
            elif since is None or (find.roll.time or 0) < since:
                self._removed_earlier.add(find.key)
            elif find.key not in self._removed_earlier:
                self.by_key[find.key] = _as_live(find)


def as_the_table_saw(finds: Sequence[Find], known: Imported, since: int) -> tuple[list[Find], dict[str, Gone]]:
    """A roll that came and went between two looks counts like one that was caught in time. Also gives how each went."""
    short_lived: dict[str, Gone] = {
        find.key: find.roll.fate
        for find in finds
        if find.roll.fate != "live" and find.key not in known.rolls and (find.roll.time or 0) >= since
    }
    return [_as_live(find) if find.key in short_lived else find for find in finds], short_lived


def slipping_away(
    unrecorded: Collection[Find], finds: Sequence[Find], save: SourceState | None, is_all: bool
) -> dict[str, Gone]:
    """Those of the rolls that the campaign lacks which the log no longer holds either, and how each went."""
    live = {find.key for find in finds if find.roll.fate == "live"} if unrecorded else set()
    missing = [find for find in unrecorded if find.roll.fate == "live" and find.key not in live]
    present, deleted = (save.present, save.deleted) if save else (frozenset(), frozenset())
    gone = [find for find in missing if find.roll.where in deleted or (is_all and find.roll.where not in present)]
    fate: Gone = "cleared" if len(gone) > A_FEW or 1 < len(gone) == len(unrecorded) else "deleted"
    changed = _having_lost_a_die([find for find in missing if find.roll.where in present], finds)
    overwritten: dict[str, Gone] = {find.key: "overwritten" for find in changed}
    return overwritten | {find.key: fate for find in gone}


def _having_lost_a_die(earlier: Sequence[Find], finds: Sequence[Find]) -> list[Find]:
    """A roll to which a module only added a die lives on in its message's new version."""
    now: dict[str, Counter[object]] = {find.roll.where: Counter() for find in earlier}
    for find in finds if now else ():
        if find.roll.where in now and find.roll.fate == "live":
            now[find.roll.where] += _faces(find)
    return [find for find in earlier if _faces(find) - now[find.roll.where]]


def _faces(find: Find) -> Counter[object]:
    return Counter((die.sides, die.face) for die in find.whole.dice)


def into_the_open_session(evenings: Sequence[PlannedSession]) -> list[PlannedSession]:
    finds = [find for evening in evenings for find in evening.finds]
    return [PlannedSession(None, finds, continues=True)] if finds else []


def by_their_times(evenings: Sequence[PlannedSession], latest: int | None, gap: int) -> list[PlannedSession]:
    """A new session starts only after a pause since the `latest` roll, so new dice in an old message start none."""
    placed = []
    for evening in evenings:
        times = [find.roll.time or 0 for find in evening.finds]
        placed.append(replace(evening, continues=latest is not None and times[0] <= latest + gap))
        latest = max(latest or 0, *times)
    return placed


def give_back_to_players(draft: Draft, plan: Plan, unseen: Collection[int]) -> None:
    """A speaker whose first roll was secret was made the GM's character. A player's open roll for them undoes that."""
    for who in sorted(plan.players.intersection(unseen)):
        character = draft.campaign.character(who)
        if character.npc and character.sheet == Sheet() and character.name != UNNAMED:
            recast(draft, who, npc=False, player=character.player)
