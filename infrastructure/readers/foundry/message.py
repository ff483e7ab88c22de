"""The parts of a Foundry chat message that bear on its rolls. Other fields are never decoded."""

from typing import Any

from msgspec import Struct, field

from infrastructure.readers.values import moment, tidy

Json = dict[str, Any]


def part(value: object, *path: str) -> Json:
    """The object at a path, or an empty one: modules leave null, [] or nothing where they have no data."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


class Stats(Struct, gc=False):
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
    flags: Any = None
    stats: Stats | None = field(default=None, name="_stats")

    def who(self) -> tuple[str | None, str | None]:
        """The speaker's actor and alias."""
        if not isinstance(self.speaker, dict):
            return None, None
        actor, alias = self.speaker.get("actor"), self.speaker.get("alias")
        return tidy(actor) if isinstance(actor, str) else None, tidy(alias) if isinstance(alias, str) else None

    def is_secret(self) -> bool:
        return bool(self.whisper or self.blind)

    def account(self) -> str | None:
        account = self.author if isinstance(self.author, str) else self.user
        return account if isinstance(account, str) else None

    def changed(self) -> int:
        return max(moment(self.timestamp) or 0, moment(self.stats and self.stats.modified) or 0)
