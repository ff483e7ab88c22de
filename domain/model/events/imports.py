"""Events that bring in another tool's log."""

from typing import Literal

from msgspec import field
from msgspec.structs import asdict, replace

from domain.found_rolls import FoundRoll, Gone, Style
from domain.model.events.base import (
    CheckEvent,
    Event,
)
from domain.model.events.record import NoteAdded
from domain.terms import Outcome, Time

Shown = Literal["gm-rolls", "outcomes"]
"""What the GM may say that the players saw, where a log can't show it."""

_NO_ROLL = {"where": ""}
_NOTHING: dict[str, object] = {}


class RollImported(CheckEvent, frozen=True, tag="roll.imported"):
    audience = "chosen"
    erasable = {"source": "", "mark": "", "found": _NO_ROLL}

    character: int
    session: int
    source: str
    mark: str
    """What a later import of the same log knows this roll by. Empty where a `DiceHidden` holds it."""
    found: FoundRoll
    watched: bool = False
    targets: tuple[int, ...] = ()
    attack: int = 0
    """Of damage: the attack that deals it."""
    fell: tuple[int, ...] = ()
    """Whom it brought down."""


class ChatImported(NoteAdded, frozen=True, kw_only=True, tag="chat.imported"):
    """A line of another tool's chat. It is a note on the story, with a speaker."""

    character: int
    """0 if the line names nobody."""
    style: Style
    mark: str
    """It holds nothing of the words and outlasts them, so that a later import doesn't bring an erased line back."""
    said_at: Time | None = None
    watched: bool = False


class ChatRetold(NoteAdded, frozen=True, kw_only=True, tag="chat.retold"):
    """A line of chat once more, for readers who lack the event that it `replaces`.

    That is the players, if the line was the GM's, or the GM, if the line is being erased for the players.
    """

    is_bookkeeping = True

    character: int
    style: Style
    said_at: Time | None = None

    def as_a_line(self) -> ChatImported:
        """In the place of the event that it replaces."""
        return ChatImported(**asdict(replace(self, position=self.first, replaces=())), mark="")


class OutcomeShown(CheckEvent, frozen=True, tag="roll.outcome_shown"):
    """The players get an imported roll's outcome and targets, and still not its DC."""

    is_bookkeeping = True

    outcome: Outcome | None = None
    critical: bool = False
    targets: tuple[int, ...] = ()


class ImportChoices(Event, frozen=True, tag="import.choices"):
    """What the GM told an import. Later imports go by it too."""

    audience = "gm"
    is_bookkeeping = True

    show: tuple[Shown, ...] = ()
    party: bool = False
    """The GM has named the party."""
    left_out: tuple[str, ...] = ()
    """The marks of lines of chat that were erased, and that a restored backup had yet to get."""


class DiceHidden(CheckEvent, frozen=True, tag="roll.dice_hidden"):
    """The whole of an imported roll of which the players saw only a part."""

    audience = "gm"
    is_bookkeeping = True
    is_a_secret_part = True
    erasable = {"mark": "", "found": _NO_ROLL}

    mark: str
    """It is kept from the players, since earlier releases made it a plain hash of the faces, which can be guessed."""
    found: FoundRoll


class RollRetold(CheckEvent, frozen=True, tag="roll.retold"):
    """What the players keep of an imported roll, in place of an erased event that told what its source now hides."""

    is_bookkeeping = True
    erasable = {"mark": "", "found": _NO_ROLL}

    mark: str
    """Empty where a `DiceHidden` holds it."""
    found: FoundRoll
    hides_targets: bool = False


class ImportSuperseded(CheckEvent, frozen=True, tag="roll.superseded"):
    """A roll has left its source. It still counts, unless its row was mended: then the new version counts instead."""

    erasable = {"where": ""}

    fate: Gone | Literal["mended"]
    where: str
    """Its message in the source, under which the roll that took its place finds it."""
    watched: bool = False


class MessagesSkipped(Event, frozen=True, tag="import.skipped"):
    """The places in a source of messages whose dice could not be read, and of earlier such ones that now were."""

    audience = "chosen"
    is_bookkeeping = True
    erasable = {"skipped": (), "read": ()}

    skipped: tuple[str, ...] = ()
    read: tuple[str, ...] = ()
    watched: bool = False
    session: int = 0
    """The one that lacks their dice, or 0 if they belong to none."""


class MarksKeyed(Event, frozen=True, tag="import.keyed"):
    """The campaign's secret for the marks of imported rolls. Without it, a mark confirms no guess at a name."""

    audience = "gm"
    is_bookkeeping = True

    key: str


class SpreadsheetRead(Event, frozen=True, tag="import.spreadsheet"):
    """The rolls of this command came from one save of a spreadsheet."""

    audience = "gm"
    is_bookkeeping = True
    erasable = {"continues": (), "columns": _NOTHING, "mended": (), "dropped": ()}

    continues: tuple[int, ...] = ()
    """The sheets that this is a later save of, each by the first position of its first import."""
    columns: dict[str, str] = field(default_factory=dict)
    """From a header to the field that it holds, where that was not left to a guess."""
    mended: tuple[tuple[int, int], ...] = ()
    """The id of each roll whose row was mended, with that of the roll that takes its place."""
    dropped: tuple[int, ...] = ()
    """The ids of the rolls whose rows the sheet no longer has."""


class SpeakersKnown(Event, frozen=True, tag="import.speakers"):
    """The character that an import gave each speaker, by hashes of the speaker's name and actor."""

    audience = "gm"
    is_bookkeeping = True
    erasable = {"speakers": _NOTHING}

    speakers: dict[str, int]
