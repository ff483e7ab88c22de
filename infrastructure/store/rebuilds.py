"""Throwing projections away, and making them again from the events."""

from collections.abc import Callable

from domain.model.campaign import Campaign
from domain.refusals import Refusal
from infrastructure.db import queries
from infrastructure.db.shapes import PROJECTIONS
from infrastructure.db.sql import Sql
from infrastructure.faults import senseless
from infrastructure.store import catalogue
from infrastructure.store.mappers import failure_marker
from infrastructure.store.projector import SNAPSHOT_TOPICS, catch_up
from infrastructure.store.stream import Stream, spans


def _take_in(stream: Stream, campaign: Campaign, after: int, upto: int) -> None:
    """Write the rows for a span of events: all of them, or none."""
    driver, events = stream.sql.driver, stream.events(after, upto)
    try:
        with stream.sql.savepoint():
            catch_up(stream, campaign, events)
    except (MemoryError, driver.OperationalError, driver.InterfaceError):
        raise
    except Exception as error:
        # An event that was edited by hand can break any assumption.
        raise senseless(upto) from error


def _rebuild(stream: Stream, progress: Callable[[int, int], None]) -> tuple[int, Refusal] | None:
    """Project events up to the first that can't be used. If there is one, give its position and what is wrong."""
    for table in PROJECTIONS:
        queries.clear_table(stream.sql, table=table, campaign=stream.campaign)
    campaign, (head, _) = Campaign(), stream.head()
    for after, upto in spans(0, head):
        try:
            _take_in(stream, campaign, after, upto)
        except Refusal:
            # Going through the page one by one finds out which event it is.
            campaign = stream.load(after)
            for position in range(after + 1, upto + 1):
                try:
                    _take_in(stream, campaign, position - 1, position)
                except Refusal as refusal:
                    return position, refusal
        progress(upto, head)
    return None


def rebuild(stream: Stream, progress: Callable[[int, int], None]) -> Campaign:
    """Refuses if an event can't be used. The caller's transaction then leaves the old projections in place."""
    if fault := _rebuild(stream, progress):
        raise fault[1]
    return stream.load(stream.head()[0])


def rebuild_all(sql: Sql) -> None:
    """After an upgrade the old projections are no use. A campaign with a bad event gets new ones up to that event."""
    if not sql.is_sqlite:
        # One lock for each campaign could be more than the server has room for.
        sql.execute("LOCK TABLE events IN SHARE MODE")
    for listing in catalogue.listings(sql):
        if fault := _rebuild(Stream(sql, listing.id), lambda done, total: None):
            position, refusal = fault
            rows = [(listing.id, topic, position, failure_marker(refusal)) for topic in SNAPSHOT_TOPICS]
            queries.insert_snapshots(sql, rows)
