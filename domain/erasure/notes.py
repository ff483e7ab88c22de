"""Mending a note, and taking one back."""

from collections.abc import Sequence
from operator import attrgetter

from domain.erasure.record import ensure_confirmed, ensure_unsaid, in_format_1, is_seen, record_erasure
from domain.hints import WHY, run
from domain.model import events as e
from domain.model.index_keys import EDITS_KEY, replaced_key
from domain.model.view import Archive, CampaignView, Draft
from domain.refusals import Refusal, bad_input, final, not_allowed, not_found
from domain.text import counted


def versions(archive: Archive, note: e.Remark) -> Sequence[e.Remark]:
    """A note and all that replaced it or that it replaced, oldest first. An appeal has only the one."""
    if not isinstance(note, e.NoteAdded):
        return [note]
    first = note.first
    found = (note if first == note.position else archive.event(first), *archive.about(replaced_key(first)))
    return [each for each in found if isinstance(each, e.NoteAdded)]


def event_at(view: CampaignView, position: int) -> e.Event:
    if 1 <= position <= view.campaign.position and (event := view.archive.event(position)):
        return event
    raise not_found("unknown_event", f"there is no event {position}.", run("see them", "replay"))


def _already_erased(note: e.Event) -> Refusal:
    message = f"the {e.name_of_remark(note)} at event {note.position} is erased already."
    return final("already_erased", message, run("see the log", "log"))


def standing_versions(view: CampaignView, note: e.Remark) -> list[e.Remark]:
    """The versions that still have their words. A note with none is refused."""
    if not (left := [each for each in versions(view.archive, note) if not each.is_erased]):
        raise _already_erased(note)
    return left


def replacement(
    view: CampaignView, position: int, text: str, check: int | None = None, secret: bool = False
) -> e.NoteAdded:
    if not isinstance(old := event_at(view, position), e.NoteAdded):
        raise not_allowed("not_a_note", f"event {position} is not a note.", run("see each note's event", "log"))
    if isinstance(old, e.ChatImported | e.ChatRetold):
        step = run("erase it", "erase", event=position, why=WHY)
        raise not_allowed("not_a_note", f"event {position} is a line of chat, which stays as it was said.", step)
    if check not in (None, old.check) or (secret and not old.private):
        raise bad_input(
            "replacement_moved",
            "an edit can't move a note to another roll, or change who can read it.",
            run("to keep a note from the players, erase it", "erase", event=position, why="a spoiler"),
        )
    standing_versions(view, old)
    earlier = tuple(each.position for each in versions(view.archive, old))
    return type(old)(old.check, text, old.private, earlier, old.session)


def erase_notes(draft: Draft, notes: Sequence[e.Remark], why: str | None, yes: bool, undone: int = 0) -> None:
    """`undone` is the command that wrote the note, if this is its undo."""
    if not any(note.text for note in notes):
        raise not_allowed("no_words", f"event {notes[0].position} has no words to erase.", run("see the log", "log"))
    if not (left := [note for note in notes if not note.is_erased]):
        raise _already_erased(notes[0])
    if not (erasable := [note for note in left if note.words_salt]):
        raise in_format_1(f"the {e.name_of_remark(left[0])} at event {left[0].position}")
    latest = erasable[-1]
    ensure_unsaid(why, (note.text for note in erasable))
    ensure_confirmed(
        yes, f'the {e.name_of_remark(latest)} "{latest.text}"', ["Its earlier versions go too."] if erasable[1:] else []
    )
    draft.notices.append(f'The {e.name_of_remark(latest)} said: "{latest.text}"')
    if len(erasable) < len(left):
        draft.notices.append(f"Its version at event {left[0].position} was stored in format 1, and can't be erased.")
    if is_seen(draft, latest):
        about = {"check": latest.check} if latest.check else {}
        draft.steps.append(run("keep it as a secret", "note", text=latest.text, secret=True, **about))
    record_erasure(draft, "note", erasable, why, undone)


def edited_notes(view: CampaignView) -> list[e.NoteAdded]:
    """The latest version of each note and summary of which the players' log still holds an earlier one."""
    edits = {each.first: each for each in view.archive.about(EDITS_KEY) if isinstance(each, e.NoteAdded)}
    found = []
    for edit in edits.values():
        left = [each for each in versions(view.archive, edit) if isinstance(each, e.NoteAdded) and not each.is_erased]
        if any(each.words_salt and is_seen(view, each) for each in left[:-1]):
            found.append(left[-1])
    return found


def erase_earlier_versions(draft: Draft, notes: Sequence[e.Remark], why: str, yes: bool) -> None:
    """Of each note or summary, erase all that its latest version replaced."""
    earlier = [each for note in notes for each in standing_versions(draft, note)[:-1] if each.words_salt]
    if not earlier:
        raise final("no_earlier_version", "there is no earlier version to erase.", run("see the log", "log"))
    ensure_confirmed(yes, counted(len(earlier), "earlier version"), ["The latest of each stays."])
    record_erasure(draft, "note", sorted(earlier, key=attrgetter("position")), why, earlier=True)
