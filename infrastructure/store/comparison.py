"""Comparing the projection tables with the rows that the events give, without writing."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from msgspec import json

from domain.model.events import Event, LockReleased, LockSet
from domain.model.view import CampaignView
from domain.refusals import Refusal
from infrastructure.db import queries
from infrastructure.db.shapes import FOREVER
from infrastructure.faults import senseless
from infrastructure.store.projector import snapshots_due
from infrastructure.store.stream import Stream
from projections.index.rows import file_events

_without_the_campaign = itemgetter(slice(1, None))


def _covers(stored: str, tokens: str) -> bool:
    """A stored row may have more search tokens than expected, since later events add to it."""
    return stored == tokens or set(str(stored).split()) >= set(tokens.split())


def _lock_before(view: CampaignView, check: int, position: int) -> LockSet | None:
    earlier = (each for each in reversed(view.check(check).events) if each.position < position)
    latest = next((each for each in earlier if type(each) in (LockSet, LockReleased)), None)
    return latest if type(latest) is LockSet else None


class Comparison:
    """The comparison for one stretch of a log. Play may go on meanwhile, so rows past the stretch are left out."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.stretch = range(0)
        self.differing: set[str] = set()
        # Sums of hashes compare whole tables in no order, and in flat memory. They leave out each row's campaign.
        self.mentions = 0
        self.locks = 0

    def take(self, view: CampaignView, events: Sequence[Event], last_check: int) -> None:
        """Compare the next events, which were applied to `view`. `last_check` is the last roll's id before them."""
        # The first stretch also covers any stray row before the first event.
        first = -FOREVER if events[0].position == 1 else events[0].position
        self.stretch = range(self.stretch.start if self.stretch else first, events[-1].position + 1)
        sql, campaign = self.stream.sql, self.stream.campaign
        try:
            filing = file_events(campaign, view, events, last_check, FOREVER)
        except (LookupError, ValueError, AttributeError, TypeError) as error:
            raise senseless(events[-1].position) from error
        self.mentions += sum(map(hash, map(_without_the_campaign, filing.mentions)))
        self.locks += sum(self._of_a_lock(*row[1:]) for row in filing.locks)
        for until, _, check in filing.lapses:
            if lock := _lock_before(view, check, until):
                self.locks += sum(hash((check, lock.position, key, until)) for key in lock.keys)
        self._compare_entries(events, filing.entries, filing.changed_entries)
        try:
            for topic, position, state in snapshots_due(self.stream, events):
                stored = queries.snapshot_at(sql, campaign=campaign, topic=topic, position=position)
                if stored != [(json.encode(state),)]:
                    self.differing.add("snapshots")
        except (Refusal, LookupError):
            self.differing.add("snapshots")

    def _of_a_lock(self, check: int, since: int, key: str, until: int, audience: int) -> int:
        """A lock's hash. Its start and its end are hashed apart, since they may lie in different stretches."""
        start = hash((check, since, audience, key)) if self._answers_for(since) else 0
        return start + (hash((check, since, key, until)) if self._answers_for(until) else 0)

    def _answers_for(self, position: object) -> bool:
        """Whether a position is in this stretch. In SQLite a tampered one may be no number, and is then in all."""
        return type(position) is not int or position in self.stretch

    def _entries(self, first: int, last: int) -> set[tuple[int, int, str, int | None]]:
        return set(queries.entries_between(self.stream.sql, campaign=self.stream.campaign, first=first, last=last))

    def _compare_entries(self, events: Sequence[Event], new: Sequence[Any], changed: Sequence[Any]) -> None:
        rows = self._entries(events[0].position, events[-1].position)
        same, wanted = len(rows) == len(new), set(map(_without_the_campaign, new))
        unlike = {(position, check, time): tokens for position, check, tokens, time in rows - wanted}
        for position, check, tokens, time in wanted - rows:
            same &= (position, check, time) in unlike and _covers(unlike[position, check, time], tokens)
        for tokens, _, position in changed:
            same &= any(_covers(stored, tokens) for _, _, stored, _ in self._entries(position, position))
        if not same:
            self.differing.add("entries")

    def _stored_mentions(self) -> int:
        page = partial(queries.page_of_mentions, self.stream.sql, campaign=self.stream.campaign)
        total, key, position = 0, "", 0
        while rows := page(first=self.stretch[0], last=self.stretch[-1], after_key=key, after_position=position):
            total += sum(map(hash, rows))
            key, position = rows[-1]
        return total

    def _stored_locks(self) -> int:
        page = partial(queries.page_of_locks, self.stream.sql, campaign=self.stream.campaign)
        total, check, since, key = 0, -1, 0, ""
        first, last = self.stretch[0], self.stretch[-1]
        while rows := page(first=first, last=last, after_check_id=check, after_since=since, after_key=key):
            total += sum(self._of_a_lock(*row) for row in rows)
            check, since, key, _, _ = rows[-1]
        return total

    def finish(self) -> set[str]:
        """The tables that don't match."""
        if not self.stretch:
            return self.differing
        if self.mentions != self._stored_mentions():
            self.differing.add("mentions")
        if self.locks != self._stored_locks():
            self.differing.add("locks")
        return self.differing


def reaches_past_the_log(stream: Stream, head: int) -> bool:
    """Whether events were cut off the end, and left their projections behind."""
    [(last,)] = queries.last_entry(stream.sql, campaign=stream.campaign)
    return bool(last and last > head and last > stream.head()[0])
