"""Events in which a player puts something to the GM."""

from domain.model.events.base import (
    CharacterEvent,
    CheckEvent,
)


class TaskTried(CharacterEvent, frozen=True, tag="ask.tried"):
    task: str
    how: str | None = None
    stays: bool = False
    """It waits until it is answered. An ask without this lapsed at the next ask, call or session's end."""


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


class AskDismissed(CharacterEvent, frozen=True, tag="ask.dismissed"):
    asked: int


Ask = TaskTried | DealAsked | RetryAsked
