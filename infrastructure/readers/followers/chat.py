"""Follows a Foundry chat log, and remembers what the reading of a new message needs of the old ones."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from domain.imports.finds import Find, SourceState
from infrastructure.readers.followers.changes import MOST_LOOKS, Stamp, stamp_of
from infrastructure.readers.followers.stores import LevelDbStore, NeDbStore
from infrastructure.readers.found_log import FoundLog, Options
from infrastructure.readers.foundry.combat import Combat
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.settings import World
from infrastructure.readers.foundry.speakers import Speakers
from infrastructure.readers.foundry.versions import read_versions
from infrastructure.readers.foundry.world import world_in

_RECENT = 200
"""So many rolls are remembered, in case a card comes to show one of them again."""


class ChatFollower:
    def __init__(self, store: LevelDbStore | NeDbStore, data: Path | None, options: Options) -> None:
        """`data` is the folder with the users, actors and settings of the chat's world."""
        self._store, self._data, self._options = store, data, options
        self._held: list[Message] = []
        self._log, self._looks = FoundLog(store.format), 0
        """What has been read and not yet passed on, and in how many looks."""
        self._speakers = Speakers(World())
        self._combat = Combat()
        self._recent: list[Find] = []
        self._present: set[str] = set()
        self._first = self._last = 0
        self._accounts: dict[str | None, set[str | None]] = {}
        self._stamps: list[Stamp] | None = None
        self._speaking: set[tuple[str | None, str | None]] = set()

    def read(self, afresh: bool) -> FoundLog | None:
        log, written = self._log, self._store.read(self._log, afresh)
        is_news = not written or written.extent == "news"
        if written and not is_news:
            self._held = _overtaken(self._held, list(written.messages))
        elif written:
            self._held += written.messages
            self._looks += 1
            # Modules post a roll, and in the next instant give it its roller or make it a whisper.
            if self._looks < MOST_LOOKS:
                return None
        elif afresh or not self._looks:
            return None
        messages, self._held, self._looks, self._log = self._held, [], 0, FoundLog(log.format)
        whole = bool(written and written.extent == "all")
        self._look_up_the_world(messages)
        self._combat = self._combat if is_news else Combat()
        earlier, chat = self._recent if is_news else None, self._options.chat
        read_versions(messages, log, self._speakers, whole=whole, chat=chat, earlier=earlier, combat=self._combat)
        self._recent = [*(self._recent if is_news else ()), *(find for find in log.finds if not find.said)][-_RECENT:]
        self._speakers.fix({find.speaker for find in log.finds if not find.secret and find.roll.fate == "live"})
        log.name_sessions(self._options.gap)
        assert log.save
        log.save = self._as_the_whole_stands(log.save, is_news)
        for speaker, accounts in log.accounts.items():
            self._accounts.setdefault(speaker, set()).update(accounts)
        log.accounts = self._accounts
        return log

    def _as_the_whole_stands(self, save: SourceState, is_news: bool) -> SourceState:
        """Give a few new writes the whole chat's time span.

        Otherwise an edit of an old message would look like an old save, and a deletion like a cleared chat.
        """
        if not is_news:
            self._present, self._first, self._last = set(save.present), save.first, save.last
            return save
        self._present -= save.deleted
        self._present |= save.present
        self._first, self._last = self._first or save.first, max(self._last, save.last)
        is_cleared = not self._present and len(save.deleted) > 1
        return replace(save, first=0 if is_cleared else self._first, last=self._last)

    def _look_up_the_world(self, messages: list[Message]) -> None:
        """Again for a new account or actor, and after any change to the settings: a GM may hide more in mid-game."""
        if not (data := self._data):
            return
        speaking = {(message.account(), message.speaking[0]) for message in messages}
        stamps = None
        with suppress(OSError):
            stamps = [stamp_of(file) for pattern in ("settings.db", "settings/*") for file in data.glob(pattern)]
        if stamps is None or stamps != self._stamps or not speaking <= self._speaking:
            self._speakers.world = world_in(data)
            self._speakers.gms |= self._speakers.world.gms
        self._stamps = stamps
        self._speaking |= speaking


def _overtaken(held: list[Message], everything: list[Message]) -> list[Message]:
    """A whole read, with the messages that were `held` back. A compaction leaves no trace of one that was deleted."""
    if not held:
        return everything
    latest = {each.id for each in held}
    gone = latest - {each.id for each in everything}
    older, versions = ([each for each in everything if (each.id in latest) == is_held] for is_held in (False, True))
    return [*older, *held, *versions, *(Message(id=name, deleted=True) for name in gone)]
