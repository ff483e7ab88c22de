"""What all events share."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from domain.model.codec import Codec
from domain.terms import Stored, Time

Audience = Literal["public", "gm", "chosen", "as its roll", "as its character", "as the sheet"]
"""Who may see a kind of event. domain/model/audiences.py works it out for each event."""
SecondChanceName = Literal["reroll", "boost", "deal", "collect"]
STAND_IN = "Erased character {character}"
PLAYERS_STAND_IN = "Erased player {position}"


class Event(Stored, frozen=True, kw_only=True):
    """Its traits are class variables, so they are no part of what is stored."""

    audience: ClassVar[Audience]
    """It has no default, so that nothing is public by being forgotten."""
    erasable: ClassVar[Mapping[str, object]] = {}
    """The fields that can be erased, each with what then stands in for it."""
    is_bookkeeping: ClassVar[bool] = False
    """It makes no line in the log."""
    changes_a_roll: ClassVar[bool] = False
    """It replaces the dice or the terms of a roll, whose earlier version is then shown struck through."""
    changes_terms_of_play: ClassVar[bool] = False
    """A roll that is called after it may get other terms, since the rules, the cast or a sheet have changed."""
    is_a_secret_part: ClassVar[bool] = False
    """It holds what the players may not see of the event just before it."""

    position: int = 0
    time: Time = 0
    actor: str = ""
    command: int = 0
    """The position of the first event of the same command."""
    request: str | None = None
    salt: str | None = None
    """Only the GM's events have a salt, so that their content can't be guessed from their hash."""
    words_hash: str | None = None
    """Of its erasable fields, which are then stored beside the event. Format 1 kept them inside it."""
    words_salt: str | None = None
    """It is stored with the words, and erased with them."""

    @property
    def is_erased(self) -> bool:
        return self.words_hash is not None and self.words_salt is None

    @property
    def is_secret(self) -> bool:
        return self.salt is not None

    @classmethod
    def put_in_stand_ins(cls, state: dict[str, Any]) -> None:
        """Fill in the stored fields of an event whose words are erased."""
        if "words_hash" in state and "words_salt" not in state:
            state |= {
                name: each.format_map(state) if isinstance(each, str) else each for name, each in cls.erasable.items()
            }


class CharacterEvent(Event, frozen=True):
    audience: ClassVar[Audience] = "as its character"

    character: int


class CheckEvent(Event, frozen=True):
    audience: ClassVar[Audience] = "as its roll"

    check: int


CODEC = Codec(Event)
