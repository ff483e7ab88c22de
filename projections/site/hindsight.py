"""The campaign as it stood at one roll after another."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from domain.model.campaign import Campaign
from domain.model.events import Event
from domain.model.index_keys import session_key
from domain.model.transitions import evolve
from domain.model.view import Archive

_FAR = 200
"""Over more events than this, loading from a snapshot is quicker than folding on."""
_COMMANDS_AHEAD = 150


class Hindsight:
    """An archive that folds on from the last state that it gave, since loading one costs more than a whole audit."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._state: Campaign | None = None
        self._later: Iterator[Event] = iter(())
        self._next: Event | None = None
        self.past = lru_cache(maxsize=8)(self._past)
        self._commands: dict[int, list[Event]] = {}
        self._read_upto = 0
        self._of_a_session = lru_cache(maxsize=8)(lambda key, after: list(archive.about(key, after)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._archive, name)

    def about(self, key: str, after: int = 0) -> Iterable[Event]:
        """Every roll asks about its session."""
        return (self._of_a_session if key[0] == session_key(0)[0] else self._archive.about)(key, after)

    def command(self, position: int) -> Sequence[Event]:
        """The next roll's command is near, so many are read at once."""
        if position > self._read_upto:
            commands = islice(groupby(self._archive.all_after(position - 1), attrgetter("command")), _COMMANDS_AHEAD)
            self._commands = {first: list(events) for first, events in commands if first >= position}
            self._read_upto = max(self._commands, default=position)
        return self._commands.get(position) or self._archive.command(position)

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
