"""Keeping a story's ledger between readings: in this process and, if it took long to make, among the snapshots.

Readings make it, so that play and imports pay nothing for it. A rebuild clears the stored one with all snapshots.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from threading import Event, Lock

from msgspec import DecodeError, msgpack

from domain.log.chain import GM, PLAYERS
from domain.model.view import CampaignView
from domain.refusals import Refusal
from infrastructure.db import queries
from infrastructure.db.shapes import FOREVER
from infrastructure.store.stream import Stream
from projections.story.ledger import Ledger

_TOPICS = {GM: "story of gm/2", PLAYERS: "story of players/2"}
"""When a ledger's shape changes, or how moments are weighed, raise these numbers, so that older ones are ignored."""
WORTH_STORING = 10_000
"""Once so many events have been read for it."""


class _Shelf:
    def __init__(self) -> None:
        self.lock = Lock()
        """Two requests at once would each read all that is missing."""
        self.ledger: Ledger | None = None
        self.expected: Event | None = None
        """Set when a ledger that is being made elsewhere has come, or has failed to."""


@lru_cache(maxsize=32)
def _shelf(file: Path | None, campaign: str, audience: int) -> _Shelf:
    return _Shelf()


def _fits(stream: Stream, ledger: Ledger, head: int) -> bool:
    """A restore may have put another history in the place of the one that it was made from."""
    return 0 < ledger.position <= head and stream.line(ledger.position).link == ledger.link


def _stored(stream: Stream, audience: int, head: int) -> Ledger:
    rows = queries.recorded_snapshots(
        stream.sql, campaign=stream.campaign, topic=_TOPICS[audience], gt=0, lte=FOREVER, backward=True, limit=1
    )
    for _, _, state in rows:
        with suppress(DecodeError):
            if _fits(stream, ledger := msgpack.decode(state, type=Ledger), head):
                return ledger
    return Ledger()


def _store(stream: Stream, audience: int, ledger: Ledger) -> None:
    sql, campaign, topic = stream.sql, stream.campaign, _TOPICS[audience]
    ledger.unsaved = 0
    # A file that is read-only, or on a full disk, is read all the same.
    with suppress(sql.driver.Error, Refusal), sql.transaction():
        sql.lock(campaign)
        # An erasure or a deletion since the reading began must not be undone in part.
        if stream.head() == (ledger.position, ledger.link):
            queries.drop_snapshots(sql, campaign=campaign, topic=topic)
            queries.insert_snapshots(sql, [(campaign, topic, ledger.position, msgpack.encode(ledger))])


def _known(shelf: _Shelf, stream: Stream, audience: int) -> Ledger:
    head = stream.head()[0]
    return shelf.ledger if shelf.ledger and _fits(stream, shelf.ledger, head) else _stored(stream, audience, head)


def known_ledger(stream: Stream, audience: int) -> Ledger:
    """As the last reading left it. It must not be changed."""
    with (shelf := _shelf(stream.sql.file, stream.campaign, audience)).lock:
        return _known(shelf, stream, audience)


def brought_up_to_date(stream: Stream, view: CampaignView, known: Ledger) -> Ledger:
    """A copy with all that still holds in a view."""
    head = stream.head()[0]
    known = known if _fits(stream, known, head) else Ledger()
    # An erasure changes the past, so it counts even if it came after the view's position.
    return known.moved_to(view, chain.from_iterable(stream.pages(min(known.position, view.campaign.position), head)))


@contextmanager
def made_elsewhere(file: Path | None, campaign: str, audience: int) -> Iterator[Callable[[Ledger], None]]:
    """Gives a function that takes the ledger. Until the block ends, a reading of the whole story waits for it."""
    shelf = _shelf(file, campaign, audience)

    def keep(ledger: Ledger) -> None:
        with shelf.lock:
            shelf.ledger = ledger

    shelf.expected = expected = Event()
    try:
        yield keep
    finally:
        expected.set()


@contextmanager
def kept_ledger(stream: Stream, audience: int, view: CampaignView, is_whole: bool = False) -> Iterator[Ledger]:
    """All that is known and still holds in a view. What the block adds is kept, unless the view is of the past."""
    shelf = _shelf(stream.sql.file, stream.campaign, audience)
    if is_whole and shelf.expected:
        shelf.expected.wait()
    with shelf.lock:
        known, position = _known(shelf, stream, audience), view.campaign.position
        yield (ledger := brought_up_to_date(stream, view, known))
        shelf.ledger = ledger if position >= known.position else known
        if ledger.unsaved >= WORTH_STORING and position == stream.head()[0]:
            _store(stream, audience, ledger)
