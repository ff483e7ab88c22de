"""A roll as another tool's log holds it. Whatever the log doesn't say stays None."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.terms import Time

Gone = Literal["deleted", "overwritten", "cleared"]
"""How a roll left its source after it was imported. "cleared" is along with a whole stretch of the chat."""
SheetAnswer = Literal["new", "later", "afresh"]
"""The GM's word on a spreadsheet: a new sheet, a later save of an earlier one, or one whose rows are all read anew."""


class FoundDie(Struct, frozen=True, array_like=True, gc=False):
    sides: int | None
    face: int | None
    kept: bool = True


class FoundRoll(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    where: str
    """The line or message id in the source file."""
    kind: Literal["check", "save", "attack", "dice"] = "check"
    what: str | None = None
    """What the roll was for: a skill, "Damage", "Initiative"."""
    task: str | None = None
    formula: str | None = None
    dice: tuple[FoundDie, ...] = ()
    counts: tuple[int, ...] = ()
    """What each kept die adds, where that isn't simply its face: -4 if subtracted, or 10 under Reliable Talent."""
    repeats: tuple[int, ...] = ()
    """The places of the dice that an earlier version of its message already brought, and that count there."""
    modifiers: tuple[tuple[str, int], ...] = ()
    total: int | None = None
    dc: int | None = None
    outcome: Literal["success", "partial", "failure"] | None = None
    critical: bool = False
    """The log calls the outcome a critical one."""
    result: str | None = None
    """The outcome in the words of the rulebook that it was rolled under."""
    note: str | None = None
    time: Time | None = None
    """When it was rolled, in milliseconds since 1970."""
    clock: str | None = None
    """A time that fixes no moment, such as an offset into a recording or a bare date."""
    fate: Literal["live", "deleted", "overwritten"] = "live"
    """As of its first import, which alone decides whether it counts."""
    signature: str | None = None
    """Roll20's own signature of the dice, kept as evidence and not checked."""

    def thrown(self) -> tuple[FoundDie, ...]:
        """The dice that count towards luck."""
        if self.fate != "live":
            return ()
        return tuple(die for at, die in enumerate(self.dice) if at not in self.repeats) if self.repeats else self.dice

    def counted(self) -> list[tuple[FoundDie, int | None]]:
        """Each die with what it adds to the total, which is None if it was dropped or its face is unknown."""
        counts = iter(self.counts)
        return [(die, next(counts, die.face) if die.kept else None) for die in self.dice]


class GmOnly(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What only the GM could see of a roll that the players saw."""

    dc: int | None = None
    outcome: Literal["success", "partial", "failure"] | None = None
    note: str | None = None
    roll: FoundRoll | None = None
    """The whole roll, where `Find.roll` is only the players' part. That part must hold nothing that gives a hidden
    face away: no formula or modifier beside a total, and no note such as "natural 20"."""
    critical: bool = False


class Actor(Struct, frozen=True, gc=False):
    """Who is behind a speaker's name in Foundry."""

    id: str
    """Empty if the message has only a name."""
    is_usual_name: bool
    """The speaker is the actor itself, and not one of its tokens with a name of its own."""
    is_token: bool
    player: str | None
    """The account that rolled, which is empty if the log doesn't say. None if it is a GM's."""


class Find(Struct, frozen=True, gc=False):
    """What every reader yields: one roll, and where it belongs."""

    key: str
    """The same in every save of the log, whatever the file is called. An import puts the roll's mark in its place."""
    roll: FoundRoll
    speaker: str | None = None
    session: str | None = None
    """The session's name, if the log gives one."""
    secret: bool = False
    withheld: GmOnly | None = None
    """Kept apart from `roll`, so that no public event can hold it by mistake."""
    exported_as: int | None = None
    """Its id in the letitroll campaign that wrote the file."""
    may_be_a_copy: bool = False
    """It is drawn on another's card, and may have a message of its own too."""
    actor: Actor | None = None
    is_archived: bool = False
    """It comes from DF Chat Archive's copy of its message."""

    @property
    def whole(self) -> FoundRoll:
        """The roll with all its dice, whether or not the players saw them."""
        if self.withheld and self.withheld.roll:
            return replace(self.withheld.roll, fate=self.roll.fate)
        return self.roll


class Unread(Struct, frozen=True):
    """A message that shows dice and could not be read."""

    where: str
    secret: bool
    session: str | None = None
    """As in a `Find`."""


class SourceState(Struct, frozen=True):
    """What a chat log shows about rolls that it no longer holds."""

    present: frozenset[str]
    """Its live messages, with dice or without, named as in `FoundRoll.where`."""
    deleted: frozenset[str]
    first: int
    last: int
    """The times of its oldest live message and of its latest change."""
    whole: bool
    """True of a database. A list of messages may be a selection, so a gap in it shows nothing."""


def outcome_name(outcome: str, critical: bool) -> str:
    return f"critical {outcome}" if critical else outcome
