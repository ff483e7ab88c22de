"""The parts of a Foundry chat message that bear on its rolls. Other fields are never decoded."""

from typing import Any

from msgspec import Raw, Struct, field, json

from infrastructure.readers.values import moment, tidy

Json = dict[str, Any]

_A_DAY = 86_400_000


def part(value: object, *path: str) -> Json:
    """The object at a path, or an empty one: modules leave null, [] or nothing where they have no data."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def words(value: object) -> str | None:
    return tidy(value) if isinstance(value, str) else None


class Stats(Struct, gc=False):
    created: float | None = field(default=None, name="createdTime")
    modified: float | None = field(default=None, name="modifiedTime")


class Message(Struct, gc=False):
    id: str | None = field(default=None, name="_id")
    original_id: str | None = field(default=None, name="originalID")
    """DF Chat Archive gives its copy of a message another id, and keeps the first one here."""
    deleted: bool = field(default=False, name="$$deleted")
    timestamp: float | str | None = None
    speaker: Any = None
    user: Any = None
    author: Any = None
    whisper: Any = None
    blind: Any = None
    flavor: Any = None
    content: Any = None
    roll: Any = None
    rolls: Any = None
    stored_flags: dict[str, Raw] | list[Any] | str | float | bool | None = field(default=None, name="flags")
    """They are most of a world's bytes, so each system's or module's are decoded only when they are asked for."""
    type: Any = None
    style: Any = None
    system: Any = None
    stats: Stats | None = field(default=None, name="_stats")
    speaking: tuple[str | None, str | None] = field(default=(None, None), name="$$speaking")
    """The speaker's actor and alias."""
    time: int | None = field(default=None, name="$$time")
    """By the server's clock, where the message has that. Its `timestamp` is by its author's."""

    def __post_init__(self) -> None:
        stamped, created = moment(self.timestamp), moment(self.stats.created) if self.stats else None
        # A message that was restored or copied into the world is created long after it was written.
        self.time = created if created and created - (stamped or created) < _A_DAY else stamped
        speaker = self.speaker if isinstance(self.speaker, dict) else {}
        self.speaking = words(speaker.get("actor")), words(speaker.get("alias"))

    @property
    def flagged(self) -> dict[str, Raw]:
        """By the name of each system or module that has flags here, their JSON."""
        return self.stored_flags if isinstance(self.stored_flags, dict) else {}

    def flags(self, name: str) -> Json:
        stored = self.stored_flags
        return part(json.decode(stored[name])) if isinstance(stored, dict) and name in stored else {}

    def is_secret(self) -> bool:
        return bool(self.whisper or self.blind)

    def account(self) -> str | None:
        account = self.author if isinstance(self.author, str) else self.user
        return account if isinstance(account, str) else None

    def changed(self) -> int:
        return max(self.time or 0, moment(self.stats and self.stats.modified) or 0)
