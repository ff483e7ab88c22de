"""The campaign as it stood at one roll after another."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from domain.model.campaign import Campaign
from domain.model.events import Event
from domain.model.transitions import evolve
from domain.model.view import Archive

_FAR = 200
"""Over more events than this, loading from a snapshot is quicker than folding on."""


class Hindsight:
    """An archive that folds on from the last state that it gave, since loading one costs more than a whole audit."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._state: Campaign | None = None
        self._later: Iterator[Event] = iter(())
        self._next: Event | None = None
        self.past = lru_cache(maxsize=8)(self._past)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._archive, name)

    def _past(self, position: int) -> Campaign:
        if self._state and position < self._state.position:
            return self._archive.past(position)
        if not self._state or position > self._state.position + _FAR:
            self._state, self._later = self._archive.past(position), iter(self._archive.all_after(position))
            self._next = next(self._later, None)
        while self._next and self._next.position <= position:
            evolve(self._state, self._next)
            self._next = next(self._later, None)
        self._state.position = position
        return self._state.copy()
