"""The domain's keyed look-ups, answered from the projection tables as of one position and for one audience."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, cast

from domain.log.chain import GM
from domain.model.campaign import Campaign
from domain.model.events import Event, LockSet
from infrastructure.db.shapes import CHOICES, FILTERS, FOREVER
from infrastructure.store.stream import Stream

_LAST = "\U0010ffff"
_RECENT_CHECKS = 20_000
EntryRow = tuple[int, bytes | None, int]
"""A line's position, its stored event if it is about no check and the audience may see it, and its check."""


class StoredArchive:
    def __init__(self, stream: Stream, position: int, audience: int = GM) -> None:
        self.stream = stream
        self.position = position
        self.audience = audience

    def _rows(self, statement: str, **values: object) -> list[Any]:
        stream = self.stream
        return stream.sql.run(statement, campaign=stream.campaign, at=self.position, audience=self.audience, **values)

    def _events(self, statement: str, **values: object) -> list[Any]:
        return self.stream.mapper.read_all(dict(self._rows(statement, **values)))

    def about(self, key: str, after: int = 0) -> Iterator[Event]:
        limit = 16
        while True:
            rows = self._rows("lookups.about", key=key, after=after, limit=limit)
            yield from (self.stream.mapper.read(at, state) for at, state in rows if state)
            if len(rows) < limit:
                return
            after, limit = rows[-1][0], 256

    def about_range(self, low: str, high: str) -> list[Any]:
        """The events that mention any key in a range, key by key."""
        return self._events("lookups.about_range", low=low, high=high)

    def command(self, position: int) -> list[Event]:
        first = self.event(position).command
        found: list[Event] = []
        end, size = first - 1, 8
        while end < self.position:
            start, end, size = end, min(end + size, self.position), min(size * 4, 2_000)
            page = self.stream.events(start, end)
            found += (
                event for event in page if event.command == first and (self.audience == GM or not event.is_secret)
            )
            if page[-1].command != first:
                break
        return found

    def all_after(self, after: int) -> Iterator[Event]:
        return chain.from_iterable(self.stream.pages(after, self.position, self.audience))

    def lock(self, check: int) -> LockSet | None:
        return next(iter(self._events("lookups.lock", check=check)), None)

    def locks_on(self, key: str) -> list[LockSet]:
        """Like `locks_under`, this is for deciding a command, so it answers for the end of the log."""
        return self._events("lookups.locks_between", low=key, high=key)

    def locks_under(self, prefix: str) -> list[LockSet]:
        return sorted(
            self._events("lookups.locks_between", low=prefix, high=prefix + _LAST), key=lambda lock: lock.check
        )

    def standing(self, last_check: int, most: int | None = None) -> list[LockSet]:
        """The locks in the order of their checks, or only the latest of them."""
        if most:
            # Where many stand, the latest checks hold enough of them, and the rest need no sorting.
            recent = self._first_locks(
                "lookups.locks_long_ago", most, first=last_check - _RECENT_CHECKS, check=last_check
            )
            if len(recent) == most or last_check <= _RECENT_CHECKS:
                return recent[::-1]
        everywhere = "lookups.locks_lately" if self.position > self.stream.head()[0] // 2 else "lookups.locks_long_ago"
        if most:
            return self._first_locks(everywhere, most, first=0, check=last_check)[::-1]
        return self._events(everywhere, first=0, check=last_check, limit=FOREVER)[::-1]

    def _first_locks(self, statement: str, most: int, **values: object) -> list[LockSet]:
        """A lock has a row for each of its keys, so it may take more rows than that."""
        limit = most
        while len(rows := self._rows(statement, limit=limit, **values)) == limit and len(dict(rows)) < most:
            limit *= 4
        return [cast(LockSet, self.stream.mapper.read(at, state)) for at, state in list(dict(rows).items())[:most]]

    def neighbours(self, key: str, check: int) -> list[tuple[str, int]]:
        """The keys and checks of the locks that a task might be a slip for: the next in spelling, and the latest."""
        at_the_end = self.position == self.stream.appended
        return self._rows(f"lookups.neighbours {at_the_end}", key=key, first=check - 30, check=check)

    def entries(
        self, after: int, upto: int, wanted: Sequence[Sequence[str]], times: range | None, backward: bool, limit: int
    ) -> list[EntryRow]:
        """The log's lines of these times that may hold one word of each of these choices, whoever may see them."""
        likes = [f"%{each[0]}%" for each in wanted if len(each) == 1][:FILTERS]
        choices = next((each for each in wanted if 1 < len(each) <= CHOICES), ())
        patterns: dict[str, object] = {f"like{number}": like for number, like in enumerate(likes)}
        patterns |= {f"any{number}": f"%{word}%" for number, word in enumerate(choices)}
        if times:
            patterns |= {"first": times[0], "last": times[-1]}
        statement = f"lookups.lines {backward} {bool(times)} {len(likes)} {len(choices)}"
        return self._rows(statement, after=after, upto=min(upto, self.position), limit=limit, **patterns)

    def past(self, position: int) -> Campaign:
        return self.stream.load(position, self.audience)

    def stored(self, position: int) -> bytes:
        return self.stream.line(position).stored

    def words(self, position: int) -> bytes | None:
        return self.stream.line(position).words

    def event(self, position: int) -> Event:
        return self.stream.read(self.stream.line(position))

    def link(self, position: int) -> bytes:
        return self.stream.line(position).link
