"""The rows that a stretch of events adds to the projection tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from domain.log.chain import GM, PLAYERS
from domain.model.events import LockReleased, LockSet
from domain.model.index_keys import keys_of
from domain.model.view import CampaignView
from projections.index.line_rows import line_rows

_OF_LOCKS = frozenset({LockSet, LockReleased})


class LockRow(NamedTuple):
    campaign: str
    check: int
    since: int
    key: str
    until: int
    audience: int


class Filing(Struct):
    """The rows to insert, in the order of their table's columns, and the values for the rows to update."""

    mentions: list[tuple[str, str, int]]
    locks: list[LockRow]
    lapses: list[tuple[int, str, int]]
    """For each earlier lock that these events end: the position at which it ends, its campaign and its check."""
    entries: list[tuple[str, int, int, str, int | None]]
    changed_entries: list[tuple[str, str, int]]
    """For each earlier line that these events change: its new tokens, its campaign and its position."""


def file_events(campaign: str, view: CampaignView, events: Sequence[Any], last_check: int, forever: int) -> Filing:
    """The events were applied to `view` already, and `last_check` is the last roll's id from before them."""
    mentions = [(campaign, key, event.position) for event in events for key in keys_of(event)]
    filing = Filing(mentions, [], [], [], [])
    held: dict[int, list[LockRow]] = {}
    for event in events:
        if type(event) in _OF_LOCKS:
            check, position = event.check, event.position
            if check not in held and check <= last_check:
                filing.lapses.append((position, campaign, check))
            filing.locks += (row._replace(until=position) for row in held.get(check, ()))
            keys, audience = event.keys if type(event) is LockSet else (), GM if event.is_secret else PLAYERS
            held[check] = [LockRow(campaign, check, position, key, forever, audience) for key in keys]
    filing.locks += (row for rows in held.values() for row in rows)
    first = events[0].position
    for line in line_rows(view, events):
        if line.position < first:
            filing.changed_entries.append((line.tokens, campaign, line.position))
        else:
            filing.entries.append((campaign, line.position, line.check, line.tokens, line.time))
    return filing
