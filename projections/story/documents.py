"""A campaign's story, worded once for the pages, the replay, the published site and the recaps."""

from typing import Literal

from msgspec import Struct

from domain.found_rolls import Style
from domain.terms import Outcome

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

    id: int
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


class Prose(Struct, frozen=True, omit_defaults=True):
    """A piece of a summary. `text` and `code` have text, `break` has nothing, and the rest have children."""

    kind: Literal["p", "ul", "ol", "li", "blockquote", "em", "strong", "link", "code", "text", "break"]
    text: str = ""
    children: "list[Prose]" = []
    href: str = ""
    """Of a link. It starts with http:, https: or mailto:."""
    start: int = 1
    """The first number of an `ol`."""


class Summary(Struct, frozen=True, kw_only=True):
    """The GM's summary of a session."""

    position: int
    """Of its first version, by which it is erased."""
    source: str
    """Its Markdown, as it was typed."""
    prose: list[Prose]
    secret: bool


class Moment(Struct, frozen=True, kw_only=True):
    """A roll, a fall, a note or a line of chat that was starred, or that mattered."""

    label: str
    """Why it is told, such as "Last death save". It may be empty for starred words."""
    mood: Mood | None
    figure: str
    """A few characters to be shown large, such as "4 → 17". It may be empty."""
    title: str
    """Who did what, or the words themselves."""
    detail: str
    """How it came out. It may be empty."""
    words: list[str] = []
    """How the roll was tried, and the first notes on it. Long ones are cut."""
    roll: int | None
    position: int
    chapter: int
    weight: int
    """How much it mattered, from 1 to 100, on one scale for all chapters. A star weighs 100."""
    starred: bool
    can_star: bool
    """By its `roll`, or else by its `position`. A fall can't be starred."""
    secret: bool


class Words(Struct, frozen=True, kw_only=True, tag_field="type", tag="words", gc=False):
    """A note, a line of chat, or an aside: a lesser line, such as a change of rules or a fight's next round."""

    kind: Literal["note", "chat", "aside"]
    position: int
    text: str
    """All of the line, with its speaker."""
    source: str | None = None
    """The words as they were typed. Only a line that has them can be starred, edited or erased."""
    speaker: str | None = None
    style: Style | None = None
    roll: int | None = None
    about: str | None = None
    """The id and the title of the roll that it is about, where it stands apart from that roll."""
    starred: bool = False
    secret: bool = False


class StoryRoll(Struct, frozen=True, kw_only=True, tag_field="type", tag="roll", gc=False):
    """A roll as it stands. Each is told once, in the chapter in which it was rolled."""

    id: int
    position: int
    title: str
    how: str | None
    working: str
    modifiers: str
    verdict: str
    outcome: Outcome | None
    marks: list[str]
    clock: str | None
    """How far into the evening an imported roll was made."""
    struck: list[tuple[str, str]]
    """Each earlier version, with what ended it."""
    gone: str | None
    """Why it doesn't count, if it doesn't."""
    notes: list[Words]
    members: "list[StoryRoll]"
    imported: bool
    starred: bool
    secret: bool


class Fold(Struct, kw_only=True, tag_field="type", tag="fold"):
    """A run of routine rolls, or a fight's blow-by-blow, after one position and up to another."""

    label: str
    """Such as "12 rolls"."""
    rolls: int
    after: int
    upto: int
    lines: list[StoryRoll | Words] | None = None
    """Null in a chapter that is read alone, where `fold` gives them."""
    next: int | None = None
    """The `after` from which to read the rest of its lines."""


class FightCard(Struct, kw_only=True, tag_field="type", tag="fight"):
    """A fight. The notes and chat from during it follow the card."""

    title: str
    position: int
    lines: list[CardLine]
    """Who fought, for how long, who fell and who dealt the most, as far as the log says."""
    moments: list[Moment]
    """Its turning points, three at most."""
    blows: Fold
    secret: bool


class Scene(Struct, kw_only=True):
    name: str | None
    """Null for what comes before a chapter's first scene."""
    position: int
    continued: bool
    """It began on an earlier page of a long chapter, which has its heading."""
    items: list[Words | StoryRoll | Fold | FightCard]


class ChapterHeading(Struct, kw_only=True):
    """A chapter is a session with what led up to it, or what has happened since the last session."""

    number: int
    """Its session's number or, after the last session, the number that the next will have."""
    session: int | None
    title: str | None
    """The session's own title, to be edited."""
    name: str
    """Its heading."""
    date: str | None
    """Such as "3 March 2026"."""
    day: str | None
    """The same, as 2026-03-03."""
    open: bool
    imported: bool
    after: int
    upto: int
    """It holds the events after one position and up to the other."""
    facts: list[str]
    """A few counts, such as "41 rolls" and "2 fights", and who was absent."""

    @property
    def dateline(self) -> str:
        return " · ".join(filter(None, (self.date, *self.facts)))


class ChapterPlace(ChapterHeading, kw_only=True):
    """The chapter that tells a roll or an event."""

    position: int
    """Of the line that tells it. For a roll of a group, that is the group's."""


class ChapterEntry(ChapterHeading, kw_only=True):
    """A chapter in the contents."""

    opening: str | None
    """The start of its summary or, failing that, of its first note or line of chat, as plain text."""
    moments: list[Moment]
    """Three at most."""


class ChapterStory(ChapterHeading, kw_only=True):
    """A chapter, with its fields in reading order."""

    summary: Summary | None
    moments: list[Moment]
    """The starred ones or, if there are none, the three most telling, in the order in which they happened."""
    suggested: list[Moment]
    """Where there are stars: the three most telling of the rest, which the GM may want to star too."""
    scenes: list[Scene]
    next: int | None
    """Of a long chapter: the `after` from which to read its further scenes."""
    numbers: Story
    fingerprint: str | None
    """As `session end` gave it."""
    earlier: int | None
    later: int | None
    """The numbers of the chapters on either side."""


class Member(Struct, kw_only=True):
    """A player character."""

    id: int
    """It stays the same when they are renamed."""
    name: str
    player: str | None
    retired: bool
    rolls: int
    facts: list[str]


class Contents(Struct, kw_only=True):
    """A campaign's chapters, oldest first, and its party, from the most rolls down."""

    name: str
    about: str
    """A sentence on what was played, and when."""
    chapters: list[ChapterEntry]
    total: int
    more: bool
    """There are chapters before these."""
    party: list[Member]


class FortuneMark(Struct, frozen=True, kw_only=True):
    """A chapter or a fight, from one position to another, or a star, for which the two are the same."""

    text: str
    start: int
    end: int
    chapter: int
    roll: int | None = None


class Fortune(Struct, kw_only=True):
    """How far the dice have run above or below the odds. Each list has a few hundred entries at most."""

    points: list[tuple[int, float]]
    """A position, and the running sum up to it. Empty if no roll's luck is known."""
    verdict: str
    """A sentence on how the dice have run."""
    meaning: str
    """A sentence on what the line shows."""
    after: int
    upto: int
    chapters: list[FortuneMark]
    fights: list[FortuneMark]
    stars: list[FortuneMark]


class SheetChange(Struct, frozen=True, kw_only=True):
    position: int
    chapter: int
    text: str
    """The whole of their first sheet, and after that what changed."""
    secret: bool


class CharacterStory(Member, kw_only=True):
    """A character's part in the story."""

    moments: list[Moment]
    """The starred and the most telling, oldest first."""
    sheet: str
    changes: list[SheetChange]
    """Their sheet over time, oldest first."""
    card: Card
    fortune: Fortune
    chapters: dict[int, str]
    """By number, the names of the chapters that their moments and changes are in."""
