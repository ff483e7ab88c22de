"""Events in which a player puts something to the GM."""

from domain.model.events.base import (
    CharacterEvent,
    CheckEvent,
)
from domain.terms import Modifier


class TaskTried(CharacterEvent, frozen=True, tag="ask.tried"):
    task: str
    how: str | None = None
    stays: bool = False
    """The ask waits until it is answered. Older logs lack this, and their asks end at the next ask, call or session."""


class DealAsked(CheckEvent, frozen=True, tag="ask.deal"):
    character: int
    stays: bool = False


class RetryAsked(CharacterEvent, frozen=True, tag="ask.again"):
    """A result stands in the way of a player's own check, and they ask for another try."""

    what: str
    standing: int
    """The roll whose result is in the way."""
    task: str | None = None
    how: str | None = None

    @property
    def stays(self) -> bool:
        return True


class AppealEvent(CheckEvent, frozen=True):
    pass


class Appealed(AppealEvent, frozen=True, tag="appeal.raised"):
    """A player questions a roll, and may propose the mend."""

    erasable = {"text": "[erased]"}

    character: int
    """The character of the player who appeals, or 0 if none was named."""
    text: str
    advantage: bool = False
    disadvantage: bool = False
    mods: tuple[Modifier, ...] = ()

    @property
    def stays(self) -> bool:
        return True

    @property
    def has_a_proposal(self) -> bool:
        return bool(self.advantage or self.disadvantage or self.mods)


class AppealRuled(AppealEvent, frozen=True, tag="appeal.ruled"):
    erasable = {"text": "[erased]"}

    appeal: int
    """The position of the appeal."""
    upheld: bool
    text: str


class AppealReopened(AppealEvent, frozen=True, tag="appeal.reopened"):
    """An appeal is open again, because its ruling was undone."""

    appeal: int
    character: int


class AskDismissed(CharacterEvent, frozen=True, tag="ask.dismissed"):
    asked: int


Ask = TaskTried | DealAsked | RetryAsked | Appealed
