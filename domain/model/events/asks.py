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


class AskDismissed(CharacterEvent, frozen=True, tag="ask.dismissed"):
    asked: int


Ask = TaskTried | DealAsked
