"""The lines of the log as the story tells them."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from projections.documents import history
from projections.index.entries import Entry
from projections.story.documents import StoryRoll, Words
from projections.text import phrases
from projections.text.modifiers import named_modifiers
from projections.text.narration import narrate

_TOLD_BY_THE_STRUCK = ("void", "rerolled", "boosted", "amended", "deal", "debt collected")


def aside(view: CampaignView, entry: Entry) -> Words:
    event, check = entry.event, entry.check
    return Words(
        kind="aside",
        position=event.position,
        text=narrate(view, event),
        roll=check.id if check else None,
        secret=history.is_secret(check, event),
    )


def words(view: CampaignView, entry: Entry) -> Words:
    """Of a note or a line of chat."""
    event, check = entry.event, entry.check
    if check:
        return replace(_note_on(check, event), roll=check.id, about=phrases.title(view, check))
    is_chat = type(event) is e.ChatImported
    speaker = view.campaign.name_of(event.character) if is_chat and event.character else None
    return Words(
        kind="chat" if is_chat else "note",
        position=event.position,
        text=phrases.chat_line(speaker, event.style, event.text) if is_chat else event.text,
        source=event.text,
        speaker=speaker,
        style=event.style if is_chat else None,
        starred=entry.starred,
        secret=event.is_secret,
    )


def _note_on(check: Check, note: e.NoteAdded) -> Words:
    return Words(
        kind="note",
        position=note.first,
        text=note.text,
        source=note.text,
        starred=note.first in check.stars,
        secret=history.is_secret(check, note),
    )


def notes_on(check: Check) -> Iterator[Words]:
    """Those that were written here."""
    return (_note_on(check, each) for each in check.notes)


def place_of(check: Check) -> int:
    """The position of a roll's own line: where it was rolled or, until then, called. A group stays at its call."""
    return int(check.events[0].position if check.rounds else check.rolled_at or check.events[0].position)


def story_roll(view: CampaignView, check: Check, with_notes: bool = True) -> StoryRoll:
    found, campaign, position = check.found, view.campaign, place_of(check)
    gone = found.fate if found and found.fate != "live" else None
    if marks := phrases.marks(campaign, check):
        marks = [each for each in marks if each not in (*_TOLD_BY_THE_STRUCK, gone)]
    if check.roll and check.roll.origin == "witnessed":
        marks.append("witnessed")
    if check.opened and not (check.call.group or check.latest(e.CheckRevealed).by_import):
        marks.append("revealed later")
    struck: list[tuple[str, str]] = []
    if check.changes:
        changes = (history.cause(campaign, check, event) for event in check.changes if history.strikes_through(event))
        struck = list(zip(history.struck(view, check), changes, strict=True))
    is_secret = check.is_the_gms
    notes = [Words(kind="note", position=position, text=found.note, secret=is_secret)] if found and found.note else []
    members = [story_roll(view, each, with_notes) for each in view.members(check)] if check.rounds else []
    return StoryRoll(
        id=check.id,
        position=position,
        title=phrases.title(view, check),
        how=None if check.call.group else check.call.how,
        working=phrases.working(view, check),
        modifiers=named_modifiers(check),
        verdict=phrases.verdict(campaign, check),
        outcome=check.outcome,
        marks=marks,
        clock=found.clock if found and found.clock and ":" in found.clock else None,
        struck=struck,
        gone=history.why_void(campaign, check) if check.void else gone,
        notes=[*notes, *notes_on(check)] if check.notes and with_notes else notes,
        members=members,
        imported=found is not None,
        starred=check.starred,
        secret=is_secret,
    )
