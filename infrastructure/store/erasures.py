"""Dropping erased words from the events' rows, and from every table that holds a copy."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from domain.erasure.record import ways_to_say
from domain.model import events as e
from domain.model.erasable_fields import copies_left
from domain.model.index_keys import check_key, replaced_key, request_key
from domain.model.view import CampaignView
from infrastructure.db import queries
from infrastructure.store.archive import StoredArchive
from infrastructure.store.projector import reindex
from infrastructure.store.rebuilds import rebuild
from infrastructure.store.stream import Stream, spans


def erasures_after(stream: Stream, position: int, audience: int) -> list[e.WordsErased]:
    topic = e.TAGS[e.WordsErased]
    rows = queries.events_of_topic(stream.sql, topic=topic, campaign=stream.campaign, after=position, audience=audience)
    return [each for each in stream.mapper.read_all(dict(rows)) if isinstance(each, e.WordsErased)]


def _still_worded(stream: Stream, positions: set[int]) -> Iterator[e.Event]:
    for _, run in groupby(enumerate(sorted(positions)), key=lambda pair: pair[1] - pair[0]):
        neighbours = [position for _, position in run]
        for span in spans(neighbours[0] - 1, neighbours[-1]):
            yield from (event for event in map(stream.read, stream.lines(*span)) if event.words_salt)


def _phrases(event: e.Event) -> set[str]:
    if isinstance(event, e.Remark):
        return {event.text}
    return ways_to_say(getattr(event, field, "") for field in ("name", "old", "player"))


def _forget_requests(stream: Stream, archive: StoredArchive, erased: Sequence[e.Event]) -> None:
    """Drop each hash of a request against which a guess at the erased words could be tested."""
    starts = [archive.event(each.command) for each in erased if isinstance(each, e.NoteAdded)]
    if len(starts) < len(erased) or not all(isinstance(each, e.NoteAdded) for each in starts):
        # A typed note was in one request alone. A name or an imported roll may have been in any, so all are dropped.
        queries.clear_table(stream.sql, table="requests", campaign=stream.campaign)
        return
    for key in (request_key(each.actor, each.request) for each in starts if each and each.request):
        queries.forget_request(stream.sql, table="requests", campaign=stream.campaign, request=key)


def carry_out(stream: Stream, erasures: Sequence[e.WordsErased]) -> bool:
    """Drop the words that recorded erasures name. False if they were gone already."""
    sql, positions = stream.sql, {position for each in erasures for position in each.events}
    if not (worded := list(_still_worded(stream, positions))):
        return False
    archive = StoredArchive(stream, stream.head()[0])
    left: dict[int, bytes | None] = {event.position: None for event in worded}
    for check in {event.check for event in worded if isinstance(event, e.CheckEvent) and event.is_secret}:
        for event in archive.about(check_key(check)):
            if isinstance(event, e.CheckRevealed) and not positions.isdisjoint(event.copies):
                left[event.position] = copies_left(event, positions)
    # Imported here to keep it out of the start-up of every command that doesn't erase.
    from infrastructure.db.traces import begin_wipe
    from infrastructure.store import invitations

    phrases = [phrase for event in worded for phrase in _phrases(event)]
    begin_wipe(sql, phrases)
    invitations.forget(sql, stream.campaign, phrases)
    queries.set_erasable_fields(sql, [(words, stream.campaign, position) for position, words in left.items()])
    _forget_requests(stream, archive, worded)
    notes = [event for event in worded if isinstance(event, e.NoteAdded)]
    if len(notes) < len(worded):
        rebuild(stream, lambda done, total: None)
        return True
    # Only the search index copies a note, so a spoiler is gone without the wait for a rebuild.
    view = CampaignView(stream.load(archive.position), archive)
    for first in {note.first for note in notes}:
        reindex(stream, view, [archive.event(first), *archive.about(replaced_key(first))])
    return True
