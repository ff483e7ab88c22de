"""What the replay plays."""

from typing import Literal

from msgspec import Struct

from projections.documents.fight import Place
from projections.story.documents import FightCard, Fold, Moment, StoryRoll, Summary, Words


class ShownSummary(Struct, frozen=True, tag_field="type", tag="summary"):
    """A session's summary, or as much of its start as there is time for."""

    summary: Summary
    is_cut: bool = False


class ShownMoment(Struct, frozen=True, tag_field="type", tag="moment"):
    """A moment of the story."""

    moment: Moment


Shown = ShownSummary | ShownMoment | Words | StoryRoll | Fold | FightCard


class Beat(Struct, frozen=True):
    """The cursor goes to `position`, and stays for so many `seconds` at normal speed."""

    position: int
    seconds: float
    shows: Shown | None = None
    """What it adds to the screen. A part's first beat has only the title, and routine rolls pass in several."""


class ReelPart(Struct, kw_only=True):
    """A scene or a fight or, in "Previously on", a session."""

    kind: Literal["scene", "fight", "session"]
    chapter: int
    heading: str
    """What stands over its title, such as its session's name. It may be empty."""
    title: str
    beats: list[Beat]
    order: list[Place] = []
    """Of an imported fight, which has no turns: its initiative rolls, from the highest down."""


class Reel(Struct, kw_only=True):
    """The parts that are played for the events after one position and up to another."""

    after: int
    upto: int
    parts: list[ReelPart]
    about: str = ""
    """Of "Previously on": a sentence on what was chosen."""
