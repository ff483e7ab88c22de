"""eventsourcing's recorders, for SQLite and PostgreSQL alike."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent

from domain.log.chain import GM, PLAYERS
from infrastructure.db.shapes import FOREVER
from infrastructure.db.sql import Sql


class _Recorder(AggregateRecorder):
    def __init__(self, sql: Sql, table: str, part: int | str) -> None:
        self.sql = sql
        self.table = table
        self.part = part

    def _insert(self, rows: Sequence[Sequence[object]]) -> None:
        try:
            with self.sql.transaction():
                self.sql.run_many(f"tables.insert {self.table}", rows)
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
        rows = self.sql.run(
            f"events.recorded {self.table} {desc}",
            campaign=str(originator_id),
            part=self.part,
            gt=-1 if gt is None else gt,
            lte=FOREVER if lte is None else lte,
            limit=FOREVER if limit is None else limit,
        )
        return [StoredEvent(originator_id, position, topic, state) for position, topic, state in rows]


class EventRecorder(_Recorder):
    def __init__(self, sql: Sql, audience: int = GM) -> None:
        """A recorder for the players' view can't select the GM's events."""
        super().__init__(sql, "events", audience)

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """`chain` gives each event's audience, link and words."""
        chain = kwargs.get("chain") or [(PLAYERS, b"", None)] * len(stored_events)
        self._insert(
            [
                (str(each.originator_id), each.originator_version, each.topic, each.state, audience, link, words)
                for each, (audience, link, words) in zip(stored_events, chain, strict=True)
            ]
        )


class SnapshotRecorder(_Recorder):
    def __init__(self, sql: Sql, topic: str) -> None:
        super().__init__(sql, "snapshots", topic)

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        self._insert(
            [(str(each.originator_id), each.topic, each.originator_version, each.state) for each in stored_events]
        )
