"""The names of Foundry's actors, learned a few messages at a time."""

from collections.abc import Collection, Iterable, Mapping

from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.speakers import actors_names


class Names:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._standing: dict[str, dict[str | None, Message]] = {}
        self._removed: dict[str, dict[str | None, Message]] = {}
        """Like the standing ones, by actor and then by id."""
        self._fixed: set[str] = set()
        self._is_first = True

    def learn(self, standing: Iterable[Message], removed: Iterable[Message]) -> Mapping[str, str]:
        """The names so far. The table saw what was removed since the first read, so that counts as standing."""
        actors = set()
        for messages, were_seen in ((standing, True), (removed, not self._is_first)):
            for message in messages:
                actor, _ = message.who()
                if actor and actor not in self._fixed and message.id not in self._removed.get(actor, ()):
                    actors.add(actor)
                    (self._standing if were_seen else self._removed).setdefault(actor, {})[message.id] = _brief(message)
        for actor in actors:
            self._names |= actors_names(self._standing.get(actor, {}).values(), self._removed.get(actor, {}).values())
        self._is_first = False
        return self._names

    def fix(self, speakers: Collection[str | None]) -> None:
        """An actor keeps the name under which they rolled in the open, or their next roll would be a stranger's."""
        self._fixed.update(actor for actor, name in self._names.items() if name in speakers)


def _brief(message: Message) -> Message:
    """Only what bears on a name, since it is kept for the whole evening."""
    return Message(speaker=message.speaker, blind=message.is_secret(), rolls=bool(message.rolls or message.roll))
