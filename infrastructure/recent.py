"""An archive that has read its last stretch at once, for asking many small questions about the latest rolls."""

from collections.abc import Iterator

from domain.events import Event
from domain.mentions import keys_of
from infrastructure.archive import StoredArchive

LONGEST = 500


class RecentArchive(StoredArchive):
    def __init__(self, archive: StoredArchive, since: int) -> None:
        super().__init__(archive.stream, archive.position, archive.audience)
        self.since = max(since, self.position - LONGEST)
        self.mentions: dict[str, list[Event]] = {}
        for event in self.stream.events(self.since, self.position, self.audience):
            for key in keys_of(event):
                self.mentions.setdefault(key, []).append(event)

    def about(self, key: str, after: int = 0) -> Iterator[Event]:
        if after < self.since:
            return super().about(key, after)
        return (event for event in self.mentions.get(key, ()) if event.position > after)
