"""Holding the projection tables against what the events give, without writing."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from msgspec import json

from domain.model.events import Event, LockReleased, LockSet
from domain.model.view import CampaignView
from domain.refusals import Refusal
from infrastructure.db.shapes import FOREVER
from infrastructure.faults import senseless
from infrastructure.store.projector import snapshots_due
from infrastructure.store.stream import Stream
from projections.index.line_rows import LineRow
from projections.index.rows import file_events

_after_the_campaign = itemgetter(1, 2)


def _covers(stored: str, words: str) -> bool:
    """A row also holds the words that later events gave its check."""
    return stored == words or set(str(stored).split()) >= set(words.split())


def _lock_before(view: CampaignView, check: int, position: int) -> LockSet | None:
    earlier = (each for each in reversed(view.check(check).events) if each.position < position)
    latest = next((each for each in earlier if type(each) in (LockSet, LockReleased)), None)
    return latest if type(latest) is LockSet else None


class Comparison:
    """Of one stretch of a log. Play may go on meanwhile, so whatever lies past the stretch is left out."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.stretch = range(0)
        self.differing: set[str] = set()
        # Sums of hashes compare whole tables in no order, and in flat memory. They leave out each row's campaign.
        self.mentions = 0
        self.locks = 0

    def _run(self, statement: str, **values: object) -> list[Any]:
        return self.stream.sql.run(statement, campaign=self.stream.campaign, **values)

    def take(self, view: CampaignView, events: Sequence[Event], last_check: int) -> None:
        """The next events, which `view` has taken in. `last_check` is the last id from before them."""
        # The first stretch also answers for any row before the first event.
        first = -FOREVER if events[0].position == 1 else events[0].position
        self.stretch = range(self.stretch.start if self.stretch else first, events[-1].position + 1)
        try:
            filing = file_events(self.stream.campaign, view, events, last_check, FOREVER)
        except (LookupError, ValueError, AttributeError, TypeError) as error:
            raise senseless(events[-1].position) from error
        self.mentions += sum(map(hash, map(_after_the_campaign, filing.mentions)))
        self.locks += sum(self._of_a_lock(*row[1:]) for row in filing.locks)
        for until, _, check in filing.lapses:
            if lock := _lock_before(view, check, until):
                self.locks += sum(hash((check, lock.position, key, until)) for key in lock.keys)
        self._compare_entries(events, filing.entries, filing.changed_entries)
        try:
            for topic, position, state in snapshots_due(self.stream, events):
                if self._run("projections.snapshot", topic=topic, position=position) != [(json.encode(state),)]:
                    self.differing.add("snapshots")
        except (Refusal, LookupError):
            self.differing.add("snapshots")

    def _of_a_lock(self, check: int, since: int, key: str, until: int, audience: int) -> int:
        """Its start and its end count apart, since they may lie in different stretches."""
        start = hash((check, since, audience, key)) if self._answers_for(since) else 0
        return start + (hash((check, since, key, until)) if self._answers_for(until) else 0)

    def _answers_for(self, position: object) -> bool:
        """SQLite lets a tampered row hold anything in a position's place, and then it differs in every stretch."""
        return type(position) is not int or position in self.stretch

    def _entries(self, first: int, last: int) -> dict[int, LineRow]:
        rows = self._run("projections.entries", first=first, last=last)
        return {row.position: row for row in map(LineRow._make, rows)}

    def _compare_entries(self, events: Sequence[Event], new: Sequence[Any], changed: Sequence[Any]) -> None:
        rows = self._entries(events[0].position, events[-1].position)
        same = len(rows) == len(new)
        for _, position, check, words, time in new:
            row = rows.get(position)
            same &= row is not None and (row.check, row.time) == (check, time) and _covers(row.tokens, words)
        for words, _, position in changed:
            same &= any(_covers(row.tokens, words) for row in self._entries(position, position).values())
        if not same:
            self.differing.add("entries")

    def _pages(self, table: str, *start: object) -> Iterator[list[Any]]:
        span = {"first": self.stretch[0], "last": self.stretch[-1]}
        while rows := self._run(f"projections.{table}", **span, **{f"k{at}": each for at, each in enumerate(start)}):
            yield rows
            start = rows[-1][: len(start)]

    def finish(self) -> set[str]:
        """The tables that don't match."""
        if not self.stretch:
            return self.differing
        if self.mentions != sum(sum(map(hash, rows)) for rows in self._pages("mentions", "", 0)):
            self.differing.add("mentions")
        if self.locks != sum(self._of_a_lock(*row) for rows in self._pages("locks", -1, 0, "") for row in rows):
            self.differing.add("locks")
        return self.differing


def reaches_past_the_log(stream: Stream, head: int) -> bool:
    """Whether events were cut off the end, and left their projections behind."""
    [(last,)] = stream.sql.run("projections.last_entry", campaign=stream.campaign)
    return bool(last and last > head and last > stream.head()[0])
