"""eventsourcing's recorders, for SQLite and PostgreSQL alike."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent

from domain.log.chain import GM, PLAYERS
from infrastructure.db import queries
from infrastructure.db.shapes import FOREVER
from infrastructure.db.sql import Sql


class _Recorder(AggregateRecorder):
    def __init__(self, sql: Sql) -> None:
        self.sql = sql

    @abstractmethod
    def _select(self, campaign: str, gt: int, lte: int, backward: bool, limit: int) -> list[tuple[int, str, bytes]]:
        """The position, topic and state of each row."""

    @contextmanager
    def _inserting(self) -> Iterator[None]:
        try:
            with self.sql.transaction():
                yield
        except self.sql.driver.IntegrityError as error:
            raise IntegrityError(str(error)) from error

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = self._select(
            campaign=str(originator_id),
            backward=desc,
            gt=-1 if gt is None else gt,
            lte=FOREVER if lte is None else lte,
            limit=FOREVER if limit is None else limit,
        )
        return [StoredEvent(originator_id, position, topic, state) for position, topic, state in rows]


class EventRecorder(_Recorder):
    def __init__(self, sql: Sql, audience: int = GM) -> None:
        """A recorder for the players' view can't select the GM's events."""
        super().__init__(sql)
        self.audience = audience

    def _select(self, campaign: str, gt: int, lte: int, backward: bool, limit: int) -> list[tuple[int, str, bytes]]:
        return queries.recorded_events(
            self.sql, campaign=campaign, audience=self.audience, gt=gt, lte=lte, backward=backward, limit=limit
        )

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """`chain` gives each event's audience, link and erasable fields."""
        chain = kwargs.get("chain") or [(PLAYERS, b"", None)] * len(stored_events)
        rows = [
            (str(each.originator_id), each.originator_version, each.topic, each.state, audience, link, words)
            for each, (audience, link, words) in zip(stored_events, chain, strict=True)
        ]
        with self._inserting():
            queries.insert_events(self.sql, rows)


class SnapshotRecorder(_Recorder):
    def __init__(self, sql: Sql, topic: str) -> None:
        super().__init__(sql)
        self.topic = topic

    def _select(self, campaign: str, gt: int, lte: int, backward: bool, limit: int) -> list[tuple[int, str, bytes]]:
        return queries.recorded_snapshots(
            self.sql, campaign=campaign, topic=self.topic, gt=gt, lte=lte, backward=backward, limit=limit
        )

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        rows = [(str(each.originator_id), each.topic, each.originator_version, each.state) for each in stored_events]
        with self._inserting():
            queries.insert_snapshots(self.sql, rows)
