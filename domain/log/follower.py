"""Following a log from its first event, with no database and little memory."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, Protocol, cast

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.codec import joined
from domain.model.index_keys import keys_of, named_task_key, prefix_of
from domain.model.transitions import evolve, fold
from domain.model.view import CampaignView

_RECENT = 1024
_NAMED = named_task_key("")


class Source(Protocol):
    """Where an event that has gone by can be read again."""

    def stored(self, position: int) -> bytes:
        """Empty for an event that is withheld."""

    def words(self, position: int) -> bytes | None: ...

    def link(self, position: int) -> bytes: ...


class FoldedArchive:
    """Of an old check or lock, it keeps only where its events are."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.locks: dict[int, int] = {}
        """By check, the position of the lock that stands."""
        self.recent: list[e.Event | None] = [None] * _RECENT
        """The latest events, each at the remainder of its position. The rules seldom look further back."""
        self.locks_by_key: dict[str, tuple[int, ...]] = {}
        self.locks_by_scene: dict[str, tuple[int, ...]] = {}
        """By their keys' prefix. These are tuples, since a set for each scene would take five times the memory."""
        self.latest_of_check = array("I")
        self.previous_of_event = array("I")
        self.session_starts = [0]
        """No rule looks further back than the last of these for a later try or a next roll."""
        self.position = 0
        self.opened_by: dict[int, int] = {}
        """The reveal of each of the GM's events that has words and was opened."""
        self.pasts: list[tuple[int, Campaign, list[e.Event]]] = []
        """Copies of the state, each with its position and the changes to sheets and rules until the next."""

    def file(self, event: Any, campaign: Campaign) -> None:
        kind, position = type(event), event.position
        self.recent[position % _RECENT] = event
        if kind in e.ABOUT_A_CHECK:
            latest, previous = self.latest_of_check, self.previous_of_event
            if len(previous) <= position:
                # No id is larger than its position, so both grow alike.
                room = bytes(previous.itemsize * (position + 4096 - len(previous)))
                latest.frombytes(room)
                previous.frombytes(room)
            previous[position], latest[event.check] = latest[event.check], position
        if kind is e.LockSet or kind is e.LockReleased:
            self._file_lock(event.check, event if kind is e.LockSet else None)
        elif event.changes_terms_of_play or campaign.lapsed_at == position:
            # A copy for every change would take memory by the square of the cast.
            if self.pasts and len(self.pasts[-1][2]) < campaign.size // 8:
                self.pasts[-1][2].append(event)
            else:
                self.pasts.append((position, campaign.copy(), []))
        elif kind is e.CheckRevealed:
            self.opened_by |= {each.position: position for each in e.opened(event) if each.words_hash}
        elif kind is e.SessionStarted:
            self.session_starts.append(position)
        elif kind is e.SessionUndone:
            self.session_starts = self.session_starts[:-1] or [0]
        self.position = position

    def _file_lock(self, check: int, lock: e.LockSet | None) -> None:
        for index, key in self._places_of(old) if (old := self.lock(check)) else ():
            if others := tuple(each for each in index.pop(key, ()) if each != check):
                index[key] = others
        self.locks.pop(check, None)
        if lock:
            self.locks[check] = lock.position
            for index, key in self._places_of(lock):
                index[key] = (*index.get(key, ()), check)

    def _places_of(self, lock: e.LockSet) -> Iterator[tuple[dict[str, tuple[int, ...]], str]]:
        for key in lock.keys:
            yield self.locks_by_key, key
            if not key.startswith(_NAMED):
                yield self.locks_by_scene, prefix_of(key)

    def about(self, key: str, after: int = 0) -> Iterator[e.Event]:
        if not key.startswith("#"):
            # A reroll follows its roll closely, so reading the few events between beats indexing them all.
            return (event for event in self.all_after(max(after, self.session_starts[-1])) if key in keys_of(event))
        positions, position = [], self.latest_of_check[int(key[1:])]
        while position > after:
            positions.append(position)
            position = self.previous_of_event[position]
        return filter(None, map(self._own, reversed(positions)))

    def all_after(self, after: int) -> Iterator[e.Event]:
        return filter(None, map(self._own, range(after + 1, self.position + 1)))

    def command(self, position: int) -> Sequence[e.Event]:
        first = next((event.command for event in self.all_after(position - 1)), position)
        return list(takewhile(lambda event: event.command == first, self.all_after(first - 1)))

    def lock(self, check: int) -> e.LockSet | None:
        return self._lock_at(self.locks[check]) if check in self.locks else None

    def _lock_at(self, position: int) -> e.LockSet:
        return cast(e.LockSet, self._own(position))

    def locks_on(self, key: str) -> list[e.LockSet]:
        return [self._lock_at(self.locks[check]) for check in self.locks_by_key.get(key, ())]

    def locks_under(self, prefix: str) -> list[e.LockSet]:
        if prefix == _NAMED:
            checks = {each for key, held in self.locks_by_key.items() if key.startswith(prefix) for each in held}
        else:
            checks = set(self.locks_by_scene.get(prefix, ()) if prefix else self.locks)
        return [self._lock_at(self.locks[check]) for check in sorted(checks)]

    def past(self, position: int) -> Campaign:
        _, campaign, changes = self.pasts[bisect_right(self.pasts, position, key=lambda past: past[0]) - 1]
        return fold(campaign.copy(), (each for each in changes if each.position <= position))

    def stored(self, position: int) -> bytes:
        return self.source.stored(position)

    def words(self, position: int) -> bytes | None:
        return self.source.words(position)

    def event(self, position: int) -> e.Event | None:
        reveal = None if self.stored(position) else self._own(self.opened_by.get(position, position))
        if isinstance(reveal, e.CheckRevealed):
            return next(each for each in e.opened(reveal) if each.position == position)
        return self._own(position)

    def _own(self, position: int) -> e.Event | None:
        if (event := self.recent[position % _RECENT]) and event.position == position:
            return event
        return e.decode(joined(stored, self.words(position))) if (stored := self.stored(position)) else None

    def link(self, position: int) -> bytes:
        return self.source.link(position)


class FoldedView(CampaignView):
    archive: FoldedArchive

    def __init__(self, source: Source) -> None:
        super().__init__(Campaign(), FoldedArchive(source))

    def apply(self, event: e.Event) -> None:
        CampaignView.apply(self, event)
        self.archive.file(event, self.campaign)
        if self.unfiled_locks or self.unfiled:
            self.mark_filed()

    def skim(self, event: e.Event) -> None:
        """As `apply`, while no check is loaded. The event's check is read when it is asked for."""
        evolve(self.campaign, event)
        self.archive.file(event, self.campaign)

    def forget(self) -> None:
        """Let go of all but the latest checks. The others can be read again."""
        self.checks = {id: check for id, check in self.checks.items() if id > self.campaign.last_check - 100}
