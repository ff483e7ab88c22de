"""Events that make a result stand, or release it."""

from domain.model.events.base import (
    CheckEvent,
    Event,
)
from domain.terms import Outcome


class SituationChanged(Event, frozen=True, tag="situation.changed"):
    audience = "chosen"

    why: str
    tasks: tuple[str, ...] = ()
    everything: bool = False
    checks: tuple[int, ...] = ()


class LockSet(CheckEvent, frozen=True, tag="lock.set"):
    """A result stands, so its task can't be tried again. A later lock for the same check takes its place."""

    is_bookkeeping = True

    keys: tuple[str, ...]
    rollers: tuple[int, ...]
    personal: bool = False
    task: str | None = None
    what: str | None = None
    scene: str | None = None
    outcome: Outcome | None = None
    winner: int = 0
    waiting: bool = False
    """An open call or a tied contest holds its task, but has no result yet."""
    result: str | None = None


class LockOverridden(CheckEvent, frozen=True, tag="lock.overridden"):
    lock: int
    why: str


class LockReleased(CheckEvent, frozen=True, tag="lock.released"):
    is_bookkeeping = True

    lapsed: bool = False
    """Nobody released it: its check needs no lock any more, since it is void or now counts as progress."""
