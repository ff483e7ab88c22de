"""What the story in numbers holds, worded once for the recaps and the Luck page."""

from typing import Literal

from msgspec import Struct

Mood = Literal["good", "bad"]


class Figure(Struct, frozen=True):
    """A number to be shown large, and what it counts."""

    value: str
    label: str


class CardLine(Struct, frozen=True):
    label: str
    text: str


class Card(Struct, kw_only=True):
    """How a player character has fared."""

    name: str
    rolls: int
    honours: list[str]
    """What they lead the party in."""
    figures: list[Figure]
    best: str | None
    worst: str | None
    """The names of their best and worst skills."""
    luck: str | None
    """In a word or three."""
    lines: list[CardLine]


class TurningPoint(Struct, frozen=True, kw_only=True):
    """A roll, or a run of rolls that starts with it, which the table will remember."""

    label: str
    mood: Mood
    figure: str
    title: str
    detail: str
    roll: int
    session: int | None


class Story(Struct, kw_only=True):
    """The party's rolls that still count, in a campaign or one session. The cards go from the most rolls down."""

    figures: list[Figure]
    turning_points: list[TurningPoint]
    cards: list[Card]
    session: int | None
