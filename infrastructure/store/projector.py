"""Keeping the projection tables in step with the events. Play and rebuild use the same code."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from domain.log.chain import GM, PLAYERS
from domain.model.campaign import Campaign
from domain.model.events import Event
from domain.model.index_keys import check_key
from domain.model.transitions import fold
from domain.model.view import CampaignView
from infrastructure.db import queries
from infrastructure.db.shapes import FOREVER
from infrastructure.store.archive import StoredArchive
from infrastructure.store.mappers import Storable
from infrastructure.store.stream import STATE_TOPICS, Stream, spans
from projections.index.line_rows import line_rows
from projections.index.rows import file_events
from projections.luck.tally import Tally, advance

STRIDE = 100
_TALLY_TOPIC = "luck/1"
SNAPSHOT_TOPICS = (*STATE_TOPICS.values(), _TALLY_TOPIC)


def project(stream: Stream, view: CampaignView, events: Sequence[Event], last_check: int) -> None:
    """Write the rows for events that were applied to `view`. `last_check` is the last roll's id from before them."""
    filing = file_events(stream.campaign, view, events, last_check, FOREVER)
    queries.insert_mentions(stream.sql, filing.mentions)
    queries.end_locks(stream.sql, filing.lapses)
    queries.insert_locks(stream.sql, filing.locks)
    queries.insert_entries(stream.sql, filing.entries)
    queries.set_entry_tokens(stream.sql, filing.changed_entries)
    for topic, position, state in snapshots_due(stream, events):
        snapshot: Any = Storable(stream.campaign, position, topic, state)
        stream.snapshots(topic, type(state)).put([snapshot])


def reindex(stream: Stream, view: CampaignView, events: Sequence[Event]) -> None:
    """Make the search tokens of these events' lines again."""
    rows = [(row.tokens, stream.campaign, row.position) for row in line_rows(view, events)]
    queries.set_entry_tokens(stream.sql, rows)


def _latest(stream: Stream, topic: str, kind: type, position: int) -> tuple[int, Any]:
    found: Any
    for found in stream.snapshots(topic, kind).get(stream.campaign, lte=position, desc=True, limit=1):
        return found.originator_version, found.state
    return 0, kind()


def _earlier(stream: Stream, position: int) -> Callable[[int], Sequence[Event]]:
    return lambda check: list(StoredArchive(stream, position).about(check_key(check)))


def tally_at(stream: Stream, position: int) -> Tally:
    start, tally = _latest(stream, _TALLY_TOPIC, Tally, position)
    for after, upto in spans(start, position):
        advance(tally, stream.events(after, upto), _earlier(stream, after))
    return tally  # type: ignore[no-any-return]


def snapshots_due(stream: Stream, fresh: Sequence[Event]) -> Iterator[tuple[str, int, Any]]:
    """The snapshots that fall among new events. Their positions depend on the events alone, so a rebuild agrees."""
    first, end = fresh[0].position, fresh[-1].position
    if end // STRIDE == (first - 1) // STRIDE:
        return
    start, gm = _latest(stream, STATE_TOPICS[GM], Campaign, first - 1)
    states: dict[str, Any] = {}
    # A larger state gets fewer snapshots, so that together they grow no faster than the log.
    while (due := start + STRIDE * (1 + gm.size // 15)) <= end:
        states = states or {
            STATE_TOPICS[GM]: gm,
            STATE_TOPICS[PLAYERS]: stream.load(start, PLAYERS),
            _TALLY_TOPIC: tally_at(stream, start),
        }
        events = stream.events(start, min(due, first - 1)) if start < first - 1 else []
        events += fresh[max(start + 1 - first, 0) : max(due + 1 - first, 0)]
        fold(gm, events)
        fold(states[STATE_TOPICS[PLAYERS]], (event for event in events if not event.is_secret))
        advance(states[_TALLY_TOPIC], events, _earlier(stream, start))
        yield from ((topic, due, state) for topic, state in states.items())
        start = due


def catch_up(stream: Stream, campaign: Campaign, events: Sequence[Event]) -> None:
    """Apply recorded events to a state, and write their rows."""
    view, last_check = CampaignView(campaign, StoredArchive(stream, campaign.position)), campaign.last_check
    for event in events:
        view.apply(event)
    project(stream, view, events, last_check)
