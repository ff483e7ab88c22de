"""A roll as another tool's log holds it. Whatever the log doesn't say stays None."""

from typing import Literal

from msgspec import Struct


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
    modifiers: tuple[tuple[str, int], ...] = ()
    total: int | None = None
    dc: int | None = None
    outcome: Literal["success", "partial", "failure"] | None = None
    note: str | None = None
    time: int | None = None
    """When it was rolled, in milliseconds since 1970."""
    clock: str | None = None
    """A time with no date, such as an offset into a recording."""
    fate: Literal["live", "deleted", "overwritten"] = "live"
