"""The domain's keyed look-ups, answered from the projection tables as of one position and for one audience."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypedDict

from domain.log.chain import GM, fingerprint
from domain.model.campaign import Campaign
from domain.model.events import Event, LockSet
from infrastructure.db import queries
from infrastructure.db.shapes import ALL_OF, ANY_OF, FOREVER
from infrastructure.store.stream import Stream

_LAST = "\U0010ffff"
_RECENT_CHECKS = 20_000
EntryRow = tuple[int, bytes | None, int]
"""A line's position, its stored event if it is about no check and the audience may see it, and its check."""
_EventRows = list[tuple[int, bytes | None]]
"""The position of each event, and its stored bytes if the audience may see it."""


class _AsOf(TypedDict):
    """The parameters that most look-ups share."""

    campaign: str
    at: int
    audience: int


def _patterns(texts: Sequence[str], count: int) -> list[str]:
    """Exactly so many patterns for LIKE. No token or tag holds a % or an _, so nothing needs escaping."""
    return [*(f"%{each}%" for each in texts), *[""] * count][:count]


class StoredArchive:
    def __init__(self, stream: Stream, position: int, audience: int = GM) -> None:
        self.stream = stream
        self.position = position
        self.audience = audience

    @property
    def _as_of(self) -> _AsOf:
        return {"campaign": self.stream.campaign, "at": self.position, "audience": self.audience}

    def _events(self, rows: _EventRows) -> list[Any]:
        return self.stream.mapper.read_all(dict(rows))

    def about(self, key: str, after: int = 0) -> Iterator[Event]:
        limit = 16
        while True:
            rows = queries.events_about(self.stream.sql, **self._as_of, key=key, after=after, limit=limit)
            yield from (self.stream.mapper.read(at, state) for at, state in rows if state)
            if len(rows) < limit:
                return
            after, limit = rows[-1][0], 256

    def about_range(self, low: str, high: str) -> list[Any]:
        """The events that mention any key in a range, key by key."""
        return self._events(queries.events_about_range(self.stream.sql, **self._as_of, low=low, high=high))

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
        return next(iter(self._events(queries.lock_of_check(self.stream.sql, **self._as_of, check=check))), None)

    def locks_on(self, key: str) -> list[LockSet]:
        """Like `locks_under`, this is for deciding a command, so it answers for the end of the log."""
        return self._events(queries.locks_between(self.stream.sql, **self._as_of, low=key, high=key))

    def locks_under(self, prefix: str) -> list[LockSet]:
        rows = queries.locks_between(self.stream.sql, **self._as_of, low=prefix, high=prefix + _LAST)
        return sorted(self._events(rows), key=lambda lock: lock.check)

    def standing(self, last_check: int, most: int | None = None) -> list[LockSet]:
        """The locks in the order of their checks, or only the latest of them."""
        sql, as_of = self.stream.sql, self._as_of

        def since_check(first: int, limit: int) -> _EventRows:
            return queries.locks_long_ago(sql, **as_of, first=first, check=last_check, limit=limit)

        def of_any_check(limit: int) -> _EventRows:
            is_late = self.position > self.stream.head()[0] // 2
            return queries.locks_lately(sql, **as_of, limit=limit) if is_late else since_check(0, limit)

        if not most:
            return self._events(of_any_check(FOREVER))[::-1]
        # Where many locks stand, the latest checks hold enough of them, and the rest need no sorting.
        found = self._first_locks(partial(since_check, last_check - _RECENT_CHECKS), most)
        if len(found) < most and last_check > _RECENT_CHECKS:
            found = self._first_locks(of_any_check, most)
        return found[::-1]

    def _first_locks(self, first_rows: Callable[[int], _EventRows], most: int) -> list[LockSet]:
        """A lock has a row for each of its keys, so `most` locks may take more rows than that."""
        limit = most
        while len(rows := first_rows(limit)) == limit and len(dict(rows)) < most:
            limit *= 4
        return self._events(list(dict(rows).items())[:most])

    def neighbours(self, key: str, check: int) -> list[tuple[str, int]]:
        """The keys and checks of the locks that a mistyped task might have meant: next in spelling, or recent."""
        stream, at = self.stream, self.position
        look_up = queries.neighbouring_locks_now if at == stream.appended else queries.neighbouring_locks_earlier
        return look_up(stream.sql, campaign=stream.campaign, at=at, key=key, first=check - 30, check=check)

    def entries(
        self, after: int, upto: int, wanted: Sequence[Sequence[str]], times: range | None, backward: bool, limit: int
    ) -> list[EntryRow]:
        """The lines of these times whose search tokens hold one text from each list in `wanted`.

        Others may come too, since the statement has room for only so many texts. The caller tests each line itself.
        """
        choices = next((each for each in wanted if 1 < len(each) <= ANY_OF), ())
        return queries.search_entries(
            self.stream.sql,
            backward=backward,
            campaign=self.stream.campaign,
            audience=self.audience,
            after=after,
            upto=min(upto, self.position),
            first=times[0] if times else -FOREVER,
            last=times[-1] if times else FOREVER,
            all_of=_patterns([each[0] for each in wanted if len(each) == 1], ALL_OF),
            any_of=_patterns(choices, ANY_OF),
            limit=limit,
        )

    def may_have_undated_lines(self) -> bool:
        """Far quicker than a search that finds none. It knows secrets and the future, so only a no is an answer."""
        return bool(queries.first_undated_entry(self.stream.sql, campaign=self.stream.campaign))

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

    def fingerprint(self, position: int) -> str:
        return fingerprint(position, self.link(position))
