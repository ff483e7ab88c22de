"""Events that add words to the record, or take a command or its words back."""

from typing import Literal

from domain.model.events.base import (
    CheckEvent,
    Event,
    SecondChanceName,
)


class CommandUndone(Event, frozen=True, tag="command.undone"):
    audience = "chosen"

    undone: int
    what: Literal["roll", "change", "amendment", "merge", "effect", "fight", "ruling", SecondChanceName]
    of: int = 0
    """The id of the roll that it was about."""
    why: str | None = None


Erased = Literal["note", "character", "player", "import", "private"]


class WordsErased(Event, frozen=True, tag="words.erased"):
    audience = "chosen"
    changes_terms_of_play = True

    what: Erased
    events: tuple[int, ...]
    """The positions of the events whose words are gone."""
    why: str | None = None
    undone: int = 0
    """The first position of the import that this takes back."""
    characters: tuple[int, ...] = ()
    sessions: tuple[int, ...] = ()
    """These and the `characters` go out of sight, since that import made them and nothing else has used them.

    The `characters` of a private erasure go out of the players' sight alone.
    """
    # The index holds this event's line, so what the line says of erased notes is kept here, and not looked up later.
    remark: str = "note"
    """What the first of them is called, such as "summary"."""
    notes: int = 1
    earlier: bool = False
    """The latest version of each stays."""


class NoteAdded(CheckEvent, frozen=True, tag="note.added"):
    """A note on a check or, with check 0, on the story."""

    erasable = {"text": "[erased]"}

    text: str
    private: bool = False
    replaces: tuple[int, ...] = ()
    """The positions of its earlier versions, oldest first. It is shown in the place of the first."""
    session: int = 0
    """The session that it is filed under, wherever it lies in the log. 0 leaves it where it was written."""

    @property
    def first(self) -> int:
        return self.replaces[0] if self.replaces else self.position


class SummaryWritten(NoteAdded, frozen=True, tag="session.summary"):
    """The GM's account of a session, in Markdown. It is a note, so it has versions and can be erased."""


class Starred(CheckEvent, frozen=True, tag="star.set"):
    """Marks a roll, a note or a line of chat as one of the story's moments, or unmarks it."""

    is_bookkeeping = True

    line: int = 0
    """The position of the note's first version, or of the line of chat. With 0, the roll itself is meant."""
    on: bool = True
    private: bool = False
    """Its line is the GM's."""
    undone: int = 0
    """The position of the star that this takes back."""
