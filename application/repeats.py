"""Whether a command repeats the one that had its request id, where the hash of that one is unknown.

An erasure drops hashes, and an export carries none. So the command is decided again on the campaign as it then stood,
and must give the events that are on record, apart from what the dice decided.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import asdict

from application.scope import Scope, StoredView
from domain.commands import Command
from domain.corrections.repeated_erasures import asks_for
from domain.decisions import decide
from domain.log.chain import PLAYERS
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import Refusal
from domain.terms import Roll
from infrastructure.chance import Dice
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import Stream

_NOT_ASKED = ("position", "command", "request", "salt", "words_hash", "words_salt", "seals", "keys")
"""The fields of an event that chance fills in, or that only say where it is in the log."""
_FOLLOW_FROM_DICE = (e.LockSet, e.LockReleased, e.PointEarned, e.PointTakenBack, e.CheckRewarded)


class _PastArchive(StoredArchive):
    """Its parent looks up the locks that stand at the end of the log, since no other command is decided in the past."""

    def locks_on(self, key: str) -> list[e.LockSet]:
        return [lock for lock in self.locks_under(key) if key in lock.keys]

    def locks_under(self, prefix: str) -> list[e.LockSet]:
        # No check has a higher id than the log has events.
        return [lock for lock in self.standing(self.position) if any(key.startswith(prefix) for key in lock.keys)]


def _typed_faces(roll: Roll) -> list[int]:
    return [face for face, origin in zip(roll.dice + roll.bonus, roll.sources, strict=True) if origin == "typed"]


def _terms(events: Sequence[e.Event]) -> Iterator[object]:
    has_thrown = False
    for event in events:
        if has_thrown and isinstance(event, e.GroupJudged):
            # Only the dice decide whether a contest has further rounds.
            return
        if has_thrown and isinstance(event, _FOLLOW_FROM_DICE):
            continue
        fields = {name: value for name, value in asdict(event).items() if name not in _NOT_ASKED}
        if isinstance(event, e.CheckRerolled):
            # Only the dice decide which of the two throws stands.
            fields |= {"roll": event.thrown, "lost": None}
        if isinstance(roll := fields.get("roll"), Roll) and "rolled" in roll.sources:
            has_thrown, fields["roll"] = True, _typed_faces(roll)
        yield type(event), event.is_secret, fields


def is_a_repeat(
    scope: Scope,
    stream: Stream,
    recorded: Sequence[e.Event],
    command: Command,
    permit: Callable[[StoredView], Command] | None = None,
    first: Command | None = None,
) -> bool:
    """The last three are as for `play`. Never true of a command with words that were erased: they can't be compared."""
    before = recorded[0].position - 1
    archive = _PastArchive(stream, before)
    if first and not (before and is_a_repeat(scope, stream, archive.command(before), first)):
        return False
    draft = Draft(stream.load(before), archive, Dice(), recorded[0].time, scope.actor, None)
    draft.by_player = scope.by_player
    try:
        if permit:
            command = permit(StoredView(stream, before, PLAYERS))
        if erasures := [event for event in recorded if isinstance(event, e.WordsErased)]:
            return asks_for(draft, command, erasures)
        decide(draft, command)
    except Refusal:
        return False
    return list(_terms(draft.events)) == list(_terms(recorded))
