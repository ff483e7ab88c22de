"""What a campaign holds from earlier imports, and what a later save of the same log changes about it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.imports.finds import Find, SourceState
from domain.model import events as e

Gone = Literal["deleted", "overwritten"]


class Imported(Struct):
    rolls: dict[str, e.RollImported] = {}
    """By their marks."""
    gone: set[int] = set()
    """The checks that are deleted or overwritten."""
    titles: dict[int, str | None] = {}
    """Each imported session under the name that its log gave it."""


def imported_in(events: Iterable[e.Event]) -> Imported:
    known = Imported()
    for event in events:
        if type(event) is e.DiceHidden:
            known.rolls[event.mark] = replace(known.rolls.pop(""), mark=event.mark, found=event.found)
        elif type(event) is e.RollImported:
            known.rolls[event.mark] = event
            if event.found.fate != "live":
                known.gone.add(event.check)
        elif type(event) is e.ImportSuperseded:
            known.gone.add(event.check)
        elif type(event) is e.SessionStarted and event.imported:
            known.titles[event.session] = event.title
    return known


class Reimport:
    """One save of a log, held against the rolls that other saves of it brought."""

    def __init__(self, known: Imported, finds: Sequence[Find], save: SourceState | None) -> None:
        self.known, self.finds = known, finds
        self.save = save or SourceState(frozenset(), frozenset(), 0, 0, whole=False)
        mentioned = self.save.present | self.save.deleted
        # Only imports that share a message with this save came from the same world.
        imports = {roll.command for roll in known.rolls.values() if roll.found.where in mentioned}
        self.related = [roll for roll in known.rolls.values() if roll.command in imports]
        self.is_older = any((roll.found.time or 0) > self.save.last for roll in self.related)

    def as_things_stand(self, new: list[Find]) -> list[Find]:
        """What an older save shows in a message whose later dice are known has since been overwritten."""
        if not self.is_older:
            return new
        settled = {roll.found.where for roll in self.related}
        return [
            replace(find, roll=replace(find.roll, fate="overwritten"))
            if find.roll.where in settled and find.roll.fate == "live"
            else find
            for find in new
        ]

    def superseded(self) -> Iterator[tuple[e.RollImported, Gone]]:
        """The known rolls that this save shows to be gone."""
        known, save = self.known, self.save
        behind = set()
        for find in self.finds if known.rolls else ():
            if not (roll := known.rolls.get(find.key)):
                continue
            if find.roll.fate != "live" and roll.check not in known.gone:
                yield roll, find.roll.fate
            elif find.roll.fate == "live" and roll.check in known.gone:
                behind.add(find.roll.where)

        held = {find.key for find in self.finds} if self.related else set()
        for roll in self.related:
            where = roll.found.where
            if roll.mark in held or roll.check in known.gone:
                continue
            if where in save.deleted:
                yield roll, "deleted"
            elif self.is_older or where in behind:
                continue
            elif where in save.present:
                yield roll, "overwritten"
            # Foundry soon drops all trace of a deletion. A log that was cleared has lost the older messages too.
            elif save.whole and 0 < save.first < (roll.found.time or 0) < save.last:
                yield roll, "deleted"
