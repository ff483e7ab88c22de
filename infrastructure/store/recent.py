"""A cache of a log's latest events. A live screen makes many look-ups, and each would be a round trip to PostgreSQL."""

from collections.abc import Iterator
from typing import Any

from domain.log.chain import GM
from domain.model.events import CheckCalled, Event, RollImported
from domain.model.index_keys import keys_of
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import Line, Stream

LENGTH = 120
"""How many events are cached: about as many as make the lines on a screen."""


class RecentStream(Stream):
    def __init__(self, stream: Stream, upto: int) -> None:
        super().__init__(stream.sql, stream.campaign)
        self.since, self.upto = max(upto - LENGTH, 0), upto
        self.held = super().lines(self.since, upto)
        if len(self.held) < upto - self.since:
            # An event is missing, so nothing is cached. The read that needs that event will report it.
            self.since, self.held = upto, []
        self.decoded = list(map(self.read, self.held))
        self.keys = list(map(keys_of, self.decoded))

    def _place(self, after: int, upto: int) -> slice | None:
        return slice(after - self.since, upto - self.since) if self.since <= after <= upto <= self.upto else None

    def lines(self, after: int, upto: int) -> list[Line]:
        return self.held[place] if (place := self._place(after, upto)) else super().lines(after, upto)

    def events(self, after: int, upto: int, audience: int = GM) -> list[Event]:
        if not (place := self._place(after, upto)):
            return super().events(after, upto, audience)
        return [event for event in self.decoded[place] if audience == GM or not event.is_secret]


class RecentArchive(StoredArchive):
    def __init__(self, archive: StoredArchive) -> None:
        stream = archive.stream
        if not (isinstance(stream, RecentStream) and stream.upto == archive.position):
            stream = RecentStream(stream, archive.position)
        super().__init__(stream, archive.position, archive.audience)
        self.since = stream.since
        self.mentions: dict[str, list[Event]] = {}
        for event, keys in zip(stream.decoded, stream.keys, strict=True):
            for key in keys if self.audience == GM or not event.is_secret else ():
                self.mentions.setdefault(key, []).append(event)

    def _began_here(self, key: str) -> bool:
        return (
            key.startswith("#") and key in self.mentions and type(self.mentions[key][0]) in (CheckCalled, RollImported)
        )

    def about(self, key: str, after: int = 0) -> Iterator[Event]:
        if after < self.since and not self._began_here(key):
            return super().about(key, after)
        return (event for event in self.mentions.get(key, ()) if event.position > after)

    def about_range(self, low: str, high: str) -> list[Any]:
        # Ids only grow, so if the first roll of the range began within the cache, all the others did too.
        if not self._began_here(low):
            return super().about_range(low, high)
        return [
            event for key in sorted(key for key in self.mentions if low <= key <= high) for event in self.mentions[key]
        ]
