"""One campaign's events: appending to them, loading a state, and reading them in pages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from eventsourcing.persistence import EventStore

from domain.log.chain import GM, PLAYERS, digest, first_link, next_link
from domain.model.campaign import Campaign
from domain.model.codec import FromLaterRelease, Unreadable, joined
from domain.model.events import TAGS, Event, SessionEnded, decode, decode_lines, ensure_known_rules
from domain.model.transitions import fold
from infrastructure.db import queries
from infrastructure.db.sql import Sql
from infrastructure.faults import later_snapshot, senseless, unreadable
from infrastructure.store.mappers import EventMapper, SnapshotMapper, Storable
from infrastructure.store.recorder import EventRecorder, SnapshotRecorder

PAGE = 2_000
"""How many events one query reads. It is kept short, because in SQLite a writer waits for each read."""
_BITE = 20_000
"""About how many bytes of events are decoded at once. So few stay in the processor's cache, and replay faster."""

STATE_TOPICS = {GM: "gm/1", PLAYERS: "players/1"}
"""When the shape of `Campaign` changes, raise these numbers, so that older snapshots are ignored."""

Line = tuple[int, int, bytes, bytes, bytes | None]
"""An event's position, audience, link, hashed bytes and erasable fields.

It stays the driver's plain tuple, since making a `NamedLine` of each would slow a pass over the log.
"""


class NamedLine(NamedTuple):
    position: int
    audience: int
    link: bytes
    stored: bytes
    words: bytes | None


def _project(_: object, loaded: Iterable[Any]) -> Campaign:
    events = list(loaded)
    campaign = events.pop(0).state if events and isinstance(events[0], Storable) else Campaign()
    try:
        # Decoding refuses a newer release's rules in an event. A snapshot skips those events, so it is checked too.
        ensure_known_rules(campaign.rules, campaign.switches)
    except FromLaterRelease as error:
        raise later_snapshot(error) from error
    return folded(campaign, events)


def folded(campaign: Campaign, events: Sequence[Event]) -> Campaign:
    """Fold stored events. One that was edited by hand may name a character or debt that doesn't exist."""
    rest = iter(events)
    try:
        return fold(campaign, rest)
    except LookupError as error:
        raise senseless(events[-1 - len(list(rest))].position) from error


class Stream:
    def __init__(self, sql: Sql, campaign: str) -> None:
        self.sql = sql
        self.campaign = campaign
        self.appended = 0
        """The last position that this transaction recorded."""

    def head(self) -> tuple[int, bytes]:
        rows = queries.last_event(self.sql, campaign=self.campaign)
        return rows[0] if rows else (0, first_link(self.campaign))

    @property
    def mapper(self) -> EventMapper:
        return EventMapper(self._is_linked)

    def _is_linked(self, position: int) -> bool:
        _, audience, link, stored, _ = self.line(position)
        previous = self.line(position - 1).link if position > 1 else first_link(self.campaign)
        return audience in (PLAYERS, GM) and link == next_link(previous, audience, digest(stored))

    def store(self, audience: int = GM) -> EventStore[str]:
        return EventStore(self.mapper, EventRecorder(self.sql, audience))

    def snapshots(self, topic: str, kind: type) -> EventStore[str]:
        return EventStore(SnapshotMapper(kind), SnapshotRecorder(self.sql, topic))

    def append(self, events: Sequence[Event], stored: Sequence[tuple[bytes, bytes | None]], link: bytes) -> bytes:
        """Record events after the one with this link, each as hashed bytes and erasable fields. Gives the last link."""
        links = []
        for event, (state, words) in zip(events, stored, strict=True):
            audience = GM if event.is_secret else PLAYERS
            link = next_link(link, audience, digest(state))
            links.append((audience, link, words))
        storables: list[Any] = [
            Storable(self.campaign, event.position, TAGS[type(event)], state)
            for event, (state, _) in zip(events, stored, strict=True)
        ]
        self.store().put(storables, chain=links)
        self.appended = events[-1].position
        return link

    def load(self, position: int, audience: int = GM) -> Campaign:
        if not position:
            return Campaign()
        # A command that makes a campaign starts sooner without it.
        from eventsourcing.application import Repository

        repository: Any = Repository(
            self.store(audience), snapshot_store=self.snapshots(STATE_TOPICS[audience], Campaign)
        )
        campaign: Campaign = repository.get(self.campaign, version=position, projector_func=_project)
        campaign.position = position
        return campaign

    def lines(self, after: int, upto: int) -> list[Line]:
        return queries.event_lines(self.sql, campaign=self.campaign, after=after, upto=upto)

    def line(self, position: int) -> NamedLine:
        for line in self.lines(position - 1, position):
            return NamedLine(*line)
        raise unreadable(position, "it is missing")

    def _bites(self, after: int, upto: int, audience: int) -> Iterator[list[Event]]:
        [(count, text)] = queries.event_states(
            self.sql, campaign=self.campaign, after=after, upto=upto, audience=audience, between=b"\n"
        )
        given = start = 0
        if audience == PLAYERS or count == upto - after:
            with suppress(Unreadable):
                while text and start < len(text):
                    end = text.find(b"\n", start + _BITE) + 1 or len(text)
                    yield (events := decode_lines(text[start:end]))
                    given, start = given + len(events), end
                if given == count:
                    return
        # Something is wrong here. Reading one by one finds out which event it is.
        lines = map(self.line, range(after + 1, upto + 1))
        yield [self.read(line) for line in lines if line.audience <= audience][given:]

    def events(self, after: int, upto: int, audience: int = GM) -> list[Event]:
        return list(chain.from_iterable(self._bites(after, upto, audience)))

    def read(self, line: Line) -> Event:
        position, _, _, stored, words = line
        return self.mapper.read(position, joined(stored, words))

    def whole_command(self, position: int) -> int:
        """Where a log can be cut, at or after a position: at the end of a command or of a session."""
        last = self.read(self.line(position))
        later = (line for span in spans(position, self.head()[0]) for line in self.lines(*span))
        # What follows may be damaged, and must not keep what is sound from being read.
        with suppress(Unreadable):
            for next_position, _, _, state, words in () if isinstance(last, SessionEnded) else later:
                if decode(joined(state, words)).command != last.command:
                    break
                position = next_position
        return position

    def pages(self, after: int, upto: int, audience: int = GM) -> Iterator[list[Event]]:
        for start, end in spans(after, upto):
            yield from self._bites(start, end, audience)


def spans(after: int, upto: int) -> Iterator[tuple[int, int]]:
    return ((start, min(start + PAGE, upto)) for start in range(after, upto, PAGE))
