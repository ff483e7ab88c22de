"""The lines of the log: which events make one, and which of them are shown."""

from typing import Any

from msgspec import Struct

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from projections.documents.times import time_of

ROLLS = frozenset({e.CheckCalled, e.CheckRolled, e.RollImported})


class Entry(Struct, frozen=True, gc=False):
    event: Any
    check: Check | None
    has_a_star: bool = False
    """Of a line that is about no roll. `starred` answers for any line."""

    @property
    def starred(self) -> bool:
        if not self.check:
            return self.has_a_star
        return (0 if self.is_roll else self.event.position) in self.check.stars

    @property
    def is_roll(self) -> bool:
        """Whether this is a roll's own line, and not a later line about it, such as a reroll or a note."""
        return type(self.event) in ROLLS


def makes_a_line(event: Any) -> bool:
    if type(event) is e.CheckCalled:
        return bool(event.seals or event.call.members)
    # A line for each turn would bury the rolls.
    if type(event) is e.TurnPassed:
        return event.round != event.before[1]
    # Clearing a chat is housekeeping, and a line for each of its rolls would bury the log.
    if type(event) is e.ImportSuperseded:
        return event.fate != "cleared"
    if type(event) is e.CheckRevealed:
        return not event.by_import
    return not event.is_bookkeeping


def is_out_of_sight(campaign: Campaign, entry: Entry) -> bool:
    """Whether it is about a roll that is erased, or a character or session that went with an undone import."""
    event, check = entry.event, entry.check
    if check:
        return check.is_erased
    if isinstance(event, e.CharacterEvent):
        return campaign.who(event.character) not in campaign.characters
    is_a_sessions = isinstance(event, e.SessionStarted | e.SessionTitled | e.SessionEnded)
    return is_a_sessions and campaign.lost_session(event.session, event.position)


def is_shown(entry: Entry) -> bool:
    event, check = entry.event, entry.check
    if isinstance(event, e.NoteAdded):
        return not event.is_erased
    if check and type(event) is e.CheckCalled:
        return not check.roll
    # When a group is voided or revealed, the group's line stands for those of its members.
    return not (check and check.call.group and type(event) in (e.CheckVoided, e.CheckRevealed))


def time_shown(entry: Entry) -> int | None:
    """An imported roll has its own time, if any, and an imported session has none."""
    if entry.check and entry.is_roll:
        return time_of(entry.check)
    if type(entry.event) is e.ChatImported:
        return entry.event.said_at
    return None if getattr(entry.event, "imported", False) else entry.event.time
