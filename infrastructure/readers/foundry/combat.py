"""What ties a fight's messages together: its rounds, the attack behind each damage, and who fell."""

from msgspec.structs import replace

from domain.imports.finds import Find
from domain.patterns import regex
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.speakers import Speakers
from infrastructure.readers.foundry.systems.pf2e import felled

_MARKING = ("monks-combat-details", "monks-little-details")
_NUMBER = regex(r"\d{1,6}")
_A_TURN = 15 * 60_000
"""Damage follows its attack within so many milliseconds, and a fall its damage."""
_A_BREAK = 3 * 3_600_000
_RECENT = 30


class Combat:
    """Takes the messages in the order of their times. A watch keeps one from read to read."""

    def __init__(self) -> None:
        self._round: int | None = None
        self._marked = 0
        self._attacks: dict[tuple[str | None, str], tuple[str, int]] = {}
        """By speaker and action, the place and time of the latest attack."""

    def round_at(self, time: int) -> int | None:
        return self._round if 0 <= time - self._marked < _A_BREAK else None

    def note_attack(self, speaker: str | None, action: str, where: str, time: int) -> None:
        self._attacks[speaker, action] = where, time

    def attack_behind(self, speaker: str | None, action: str, time: int) -> str:
        where, attacked = self._attacks.get((speaker, action), ("", 0))
        return where if 0 <= time - attacked < _A_TURN else ""

    def note_card(self, message: Message, speakers: Speakers, finds: list[Find]) -> None:
        """Take in a message with no roll. `finds` are the rolls before it, one of which a fall is put down to."""
        time = message.time or 0
        if any(message.flags(name).get("roundmarker") for name in _MARKING if name in message.flagged):
            words = str(message.flavor)
            number = _NUMBER.search(words)
            self._round, self._marked = int(number[0]) if number else 1 if "start" in words.lower() else None, time
        elif fallen := felled(message, speakers.world.settings):
            for at in reversed(range(len(finds))[-_RECENT:]):
                find = finds[at]
                is_open = not find.secret and find.roll.fate == "live"
                if find.roll.is_damage and is_open and time - (find.roll.time or 0) < _A_TURN:
                    finds[at] = replace(find, fell=(*find.fell, speakers.called(fallen.name, fallen.actor)))
                    return
