"""eventsourcing as its tutorial uses it, on its SQLite module. As a program, it replays one log."""

import sys
from pathlib import Path
from uuid import NAMESPACE_URL, UUID, uuid5

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from eventsourcing.persistence import IntegrityError

ID = uuid5(NAMESPACE_URL, "/campaign")
_ENVELOPE = 100
"""The bytes that the library adds to an event, for its timestamp and field names."""


class StockCampaign(Aggregate):
    @staticmethod
    def create_id() -> UUID:
        return ID

    def __init__(self) -> None:
        self.last: dict[int, str] = {}

    @event("Happened")
    def happen(self, who: int, text: str) -> None:
        self.last[who] = text


class StockApplication(Application[UUID]):
    def __init__(self, path: Path) -> None:
        settings = {
            "PERSISTENCE_MODULE": "eventsourcing.sqlite",
            "SQLITE_DBNAME": str(path),
            "SQLITE_LOCK_TIMEOUT": "30",
        }
        super().__init__(env=settings)

    def begin(self, events: int, size: int) -> None:
        campaign = StockCampaign()
        for number in range(1, events):
            campaign.happen(number % 5, "x" * (size - _ENVELOPE))
        self.save(campaign)

    def replay(self) -> StockCampaign:
        return self.repository.get(ID)

    def check(self, size: int) -> None:
        """Load, add as many events as a check does, and save. A racing writer that loses tries again."""
        while True:
            campaign = self.replay()
            for who in range(3):
                campaign.happen(who, "x" * (size - _ENVELOPE))
            try:
                self.save(campaign)
            except IntegrityError:
                continue
            return


class StockWithSnapshots(StockApplication):
    snapshotting_intervals = {StockCampaign: 100}  # noqa: RUF012


if __name__ == "__main__":
    StockApplication(Path(sys.argv[1])).replay()
