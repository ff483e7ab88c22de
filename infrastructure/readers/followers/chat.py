"""Follows a Foundry chat log, and remembers what the reading of a new message needs of the old ones."""

from pathlib import Path

from msgspec.structs import replace

from domain.imports.finds import SourceState
from infrastructure.readers.followers.names import Names
from infrastructure.readers.followers.stores import LevelDbStore, NeDbStore
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.versions import read_versions
from infrastructure.readers.foundry.world import gms_in


class ChatFollower:
    def __init__(self, store: LevelDbStore | NeDbStore, world: Path | None, options: Options) -> None:
        self._store, self._world, self._gap = store, world, options.gap
        self._names = Names()
        self._present: set[str] = set()
        self._first = self._last = 0
        self._accounts: dict[str | None, set[str | None]] = {}
        self._gms: set[str] = set()

    def read(self, afresh: bool) -> FoundLog | None:
        log = FoundLog(self._store.format)
        if not (written := self._store.read(log, afresh)):
            return None
        is_news = written.extent == "news"
        read_versions(written.messages, log, whole=written.extent == "all", naming=self._names.learn, continued=is_news)
        self._names.fix({find.speaker for find in log.finds if not find.secret and find.roll.fate == "live"})
        log.name_sessions(self._gap)
        assert log.save
        log.save = self._as_the_whole_stands(log.save, is_news)
        self._add_accounts(log, is_news)
        return log

    def _as_the_whole_stands(self, save: SourceState, is_news: bool) -> SourceState:
        """A change to an old message must not pass for an old save, nor a deletion for a cleared chat."""
        if not is_news:
            self._present, self._first, self._last = set(save.present), save.first, save.last
            return save
        self._present -= save.deleted
        self._present |= save.present
        self._first, self._last = self._first or save.first, max(self._last, save.last)
        is_cleared = not self._present and len(save.deleted) > 1
        return replace(save, first=0 if is_cleared else self._first, last=self._last)

    def _add_accounts(self, log: FoundLog, is_news: bool) -> None:
        if self._world and not log.accounts.keys() <= self._accounts.keys():
            self._gms |= gms_in(self._world)
        # The readers of one blind roll are weaker evidence than those that all such rolls share.
        if not (is_news and self._gms):
            self._gms |= log.gms
        for speaker, accounts in log.accounts.items():
            self._accounts.setdefault(speaker, set()).update(accounts)
        log.accounts, log.gms = self._accounts, self._gms
