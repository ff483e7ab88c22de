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
from infrastructure.store.stream import PAGE, Stream, spans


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


def _forget_requests(stream: Stream, archive: StoredArchive, notes: Sequence[e.NoteAdded] | None) -> None:
    """Drop each hash of a request against which a guess at the erased words could be tested.

    `notes` is None if more than notes were erased.
    """
    starts = [archive.event(command) for command in {each.command for each in notes or ()}]
    if notes is None or not all(type(each) in e.WRITTEN for each in starts):
        # A typed note was in one request alone. A name or an imported roll may have been in any, so all are dropped.
        queries.clear_table(stream.sql, table="requests", campaign=stream.campaign)
        return
    for key in (request_key(each.actor, each.request) for each in starts if each and each.request):
        queries.forget_request(stream.sql, table="requests", campaign=stream.campaign, request=key)


def carry_out(stream: Stream, erasures: Sequence[e.WordsErased]) -> bool:
    """Drop the words that recorded erasures name. False if they were gone already."""
    sql, positions = stream.sql, {position for each in erasures for position in each.events}
    # The events themselves are not kept, since an undone import may have millions.
    worded: list[int] = []
    phrases: set[str] = set()
    secret_rolls: set[int] = set()
    notes: list[e.NoteAdded] | None = []
    for event in _still_worded(stream, positions):
        worded.append(event.position)
        phrases |= _phrases(event)
        if isinstance(event, e.CheckEvent) and event.is_secret:
            secret_rolls.add(event.check)
        if notes is not None and isinstance(event, e.NoteAdded):
            notes.append(event)
        else:
            notes = None
    if not worded:
        return False
    archive = StoredArchive(stream, stream.head()[0])
    copies = [
        (copies_left(event, positions), stream.campaign, event.position)
        for check in secret_rolls - {0}
        for event in archive.about(check_key(check))
        if isinstance(event, e.CheckRevealed) and not positions.isdisjoint(event.copies)
    ]
    # Imported here to keep it out of the start-up of every command that doesn't erase.
    from infrastructure.db.traces import begin_wipe
    from infrastructure.store import invitations

    begin_wipe(sql, list(phrases))
    invitations.forget(sql, stream.campaign, list(phrases))
    for start in range(0, len(worded), PAGE):
        queries.set_erasable_fields(sql, [(None, stream.campaign, each) for each in worded[start : start + PAGE]])
    queries.set_erasable_fields(sql, copies)
    _forget_requests(stream, archive, notes)
    if notes is None:
        rebuild(stream, lambda done, total: None)
        return True
    # Only the search index copies a note, so a spoiler is gone without the wait for a rebuild.
    view = CampaignView(stream.load(archive.position), archive)
    for first in {note.first for note in notes}:
        reindex(stream, view, [archive.event(first), *archive.about(replaced_key(first))])
    return True
