"""Holding the projection tables against what the events give, without writing."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import json

from domain.log.follower import FoldedView
from domain.model.events import Event
from domain.model.view import CampaignView
from domain.refusals import Refusal
from infrastructure.db.shapes import FOREVER
from infrastructure.faults import senseless
from infrastructure.jsonl.chain_reader import Lines
from infrastructure.store.projector import snapshots_due
from infrastructure.store.stream import Stream, spans
from projections.index.line_rows import LineRow
from projections.index.rows import LockRow, file_events


def _covers(stored: str, words: str) -> bool:
    """A row also holds the words that later events gave its check."""
    return stored == words or set(str(stored).split()) >= set(words.split())


class _Comparison:
    """Play may go on meanwhile, so whatever lies past `head` is left out."""

    def __init__(self, stream: Stream, head: int) -> None:
        self.stream = stream
        self.head = head
        self.differing: set[str] = set()
        # Sums of hashes compare whole tables in no order, and in flat memory. They leave out each row's campaign.
        self.mentions = 0
        self.locks = 0
        self.held: dict[int, list[LockRow]] = {}

    def _run(self, statement: str, **values: object) -> list[Any]:
        return self.stream.sql.run(statement, campaign=self.stream.campaign, **values)

    def take(self, view: CampaignView, events: Sequence[Event], last_check: int) -> None:
        filing = file_events(self.stream.campaign, view, events, last_check, FOREVER)
        self.mentions += sum(hash(row[1:]) for row in filing.mentions)
        for until, _, check in filing.lapses:
            self.locks += sum(hash(row._replace(until=until)[1:]) for row in self.held.pop(check, ()))
        for row in filing.locks:
            if row.until == FOREVER:
                self.held.setdefault(row.check, []).append(row)
            else:
                self.locks += hash(row[1:])
        self._compare_entries(events, filing.entries, filing.changed_entries)
        try:
            for topic, position, state in snapshots_due(self.stream, events):
                if self._run("projections.snapshot", topic=topic, position=position) != [(json.encode(state),)]:
                    self.differing.add("snapshots")
        except (Refusal, LookupError):
            self.differing.add("snapshots")

    def _entries(self, first: int, last: int) -> dict[int, LineRow]:
        rows = self._run("projections.entries", first=first, last=last)
        return {row.position: row for row in map(LineRow._make, rows)}

    def _compare_entries(self, events: Sequence[Event], new: Sequence[Any], changed: Sequence[Any]) -> None:
        rows = self._entries(events[0].position, events[-1].position)
        same = len(rows) == len(new)
        for _, position, check, words, time in new:
            row = rows.get(position)
            same &= row is not None and (row.check, row.time) == (check, time) and _covers(row.words, words)
        for words, _, position in changed:
            same &= any(_covers(row.words, words) for row in self._entries(position, position).values())
        if not same:
            self.differing.add("entries")

    def _rows(self, table: str, *start: object) -> Iterator[Any]:
        while rows := self._run(f"tables.page {table}", **{f"k{place}": value for place, value in enumerate(start)}):
            yield from rows
            start = rows[-1][: len(start)]

    def finish(self) -> list[str]:
        """The tables that don't match."""
        head = self.head
        self.locks += sum(hash(row[1:]) for rows in self.held.values() for row in rows)
        if self.mentions != sum(hash((key, at)) for key, at in self._rows("mentions", "", 0) if at <= head):
            self.differing.add("mentions")
        if self.locks != sum(
            hash((check, since, key, until if until <= head else FOREVER, audience))
            for check, since, key, until, audience in self._rows("locks", -1, 0, "")
            if since <= head
        ):
            self.differing.add("locks")
        return sorted(self.differing)


def differing_tables(stream: Stream, head: int) -> list[str]:
    """The projection tables that don't match the events up to `head`."""
    view, comparison = FoldedView(Lines(stream.line)), _Comparison(stream, head)
    for after, upto in spans(0, head):
        last_check, events = view.campaign.last_check, stream.events(after, upto)
        try:
            for event in events:
                view.apply(event)
            comparison.take(view, events, last_check)
        except (LookupError, ValueError, AttributeError, TypeError) as error:
            raise senseless(upto) from error
        view.forget()
    return comparison.finish()


def reaches_past_the_log(stream: Stream, head: int) -> bool:
    """Whether events were cut off the end, and left their projections behind."""
    [(last,)] = stream.sql.run("projections.last_entry", campaign=stream.campaign)
    return bool(last and last > head and last > stream.head()[0])
