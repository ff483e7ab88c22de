"""What the log stores of an imported roll. Whatever its source doesn't say stays None."""

from typing import Literal

from msgspec import Struct

from domain.terms import Time

Gone = Literal["deleted", "overwritten", "cleared"]
"""How a roll left its source after it was imported. "cleared" is along with a whole stretch of the chat."""
Style = Literal["speech", "emote", "narration", "out of character"]
"""What kind of line of chat it is."""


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
    round: int | None = None
    """The round of a fight, where the log marks it."""
    rerolled_by: str | None = None
    """What allowed a reroll, such as "a Hero Point". The first die is then the one that was replaced."""
    doubled: int | None = None
    """Of doubled damage: the flat part that was doubled with the dice. `counts` and `modifiers` are doubled already."""

    @property
    def is_initiative(self) -> bool:
        return self.kind == "check" and "initiative" in (self.what or "").lower()

    @property
    def is_damage(self) -> bool:
        return self.kind == "dice" and "damage" in (self.what or "").lower()

    def thrown(self) -> tuple[FoundDie, ...]:
        """The dice that count towards luck."""
        if self.fate != "live":
            return ()
        return tuple(die for at, die in enumerate(self.dice) if at not in self.repeats) if self.repeats else self.dice

    def counted(self) -> list[tuple[FoundDie, int | None]]:
        """Each die with what it adds to the total, which is None if it was dropped or its face is unknown."""
        counts = iter(self.counts)
        return [(die, next(counts, die.face) if die.kept else None) for die in self.dice]


def outcome_name(outcome: str, critical: bool) -> str:
    return f"critical {outcome}" if critical else outcome
