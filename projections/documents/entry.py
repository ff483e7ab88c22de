"""A line of the log."""

from msgspec import UNSET, Struct, UnsetType

from domain.found_rolls import Style
from domain.model import events as e
from domain.model.view import CampaignView
from projections.documents.actors import named_actor
from projections.documents.history import is_secret
from projections.documents.roll import RollDocument, roll_document
from projections.documents.times import stamp
from projections.index.entries import Entry, time_shown
from projections.text.narration import narrate
from projections.text.phrases import line

_TYPES: dict[type[e.Event], str] = {e.ChatImported: "chat", e.SummaryWritten: "summary"}
_LATEST_VERSIONS = 3
"""A later line about a roll repeats only so many of its versions, notes and rounds. Its own line has them all."""


class EntryDocument(Struct, kw_only=True):
    """A line of the log. A roll's own line has the type "roll"."""

    position: int
    time: str | None
    actor: str
    by: str
    """The actor, with a seat named after its player."""
    type: str
    text: str
    secret: bool
    starred: bool
    check: RollDocument | None
    heading: str | UnsetType = UNSET
    """Names its session, where a filter may have left out the line that does."""
    note: str | UnsetType = UNSET
    """Of a note or a summary: its own words, as they were typed."""
    speaker: str | UnsetType | None = UNSET
    """Of a line of chat, like `style`."""
    style: Style | UnsetType = UNSET


def entry_document(view: CampaignView, entry: Entry) -> EntryDocument:
    event, check = entry.event, entry.check
    is_roll = check is not None and entry.is_roll
    is_chat = isinstance(event, e.ChatImported)
    return EntryDocument(
        position=event.position,
        time=stamp(time_shown(entry)),
        actor=event.actor,
        by=named_actor(view, event),
        type="roll" if is_roll else _TYPES.get(type(event)) or e.TAGS[type(event)],
        text=line(view, check) if check and is_roll else narrate(view, event),
        secret=is_secret(check, event) or bool(check and is_roll and check.is_the_gms),
        starred=entry.starred,
        check=roll_document(view, check, None if is_roll else _LATEST_VERSIONS) if check else None,
        speaker=(view.campaign.name_of(event.character) if event.character else None) if is_chat else UNSET,
        style=event.style if is_chat else UNSET,
        note=event.text if isinstance(event, e.NoteAdded) else UNSET,
    )
