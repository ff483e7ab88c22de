"""Mending a note, and taking one back."""

from collections.abc import Sequence

from domain.erasure.record import ensure_confirmed, ensure_unsaid, in_format_1, is_seen, record_erasure
from domain.hints import WHY, run
from domain.model import events as e
from domain.model.index_keys import replaced_key
from domain.model.view import Archive, CampaignView, Draft
from domain.refusals import Refusal, bad_input, final, not_allowed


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
    raise Refusal(
        "unknown_name", "unknown_event", f"there is no event {position}.", run("see them", "replay"), nearest=[]
    )


def _already_erased(position: int) -> Refusal:
    return final("already_erased", f"the note at event {position} is erased already.", run("see the log", "log"))


def replacement(view: CampaignView, position: int, text: str, check: int | None, secret: bool) -> e.NoteAdded:
    if not isinstance(old := event_at(view, position), e.NoteAdded):
        raise not_allowed("not_a_note", f"event {position} is not a note.", run("see each note's event", "log"))
    if isinstance(old, e.ChatImported):
        step = run("erase it", "erase", event=position, why=WHY)
        raise not_allowed("not_a_note", f"event {position} is a line of chat, which stays as it was said.", step)
    if check not in (None, old.check) or (secret and not old.private):
        raise bad_input(
            "replacement_moved",
            "a note that replaces another stays on the same roll, and for the same readers.",
            run("to keep a note from the players, erase it", "erase", event=position, why="a spoiler"),
        )
    earlier = versions(view.archive, old)
    if all(each.is_erased for each in earlier):
        raise _already_erased(position)
    return e.NoteAdded(old.check, text, old.private, tuple(each.position for each in earlier))


def erase_notes(draft: Draft, notes: Sequence[e.Remark], why: str | None, yes: bool, undone: int = 0) -> None:
    """`undone` is the command that wrote the note, if this is its undo."""
    if not any(note.text for note in notes):
        raise not_allowed("no_words", f"event {notes[0].position} has no words to erase.", run("see the log", "log"))
    if not (left := [note for note in notes if not note.is_erased]):
        raise _already_erased(notes[0].position)
    if not (erasable := [note for note in left if note.words_salt]):
        raise in_format_1(f"the note at event {left[0].position}")
    latest = erasable[-1]
    ensure_unsaid(why, (note.text for note in erasable))
    ensure_confirmed(yes, f'the note "{latest.text}"', ["Its earlier versions go too."] if erasable[1:] else [])
    draft.notices.append(f'The note said: "{latest.text}"')
    if len(erasable) < len(left):
        draft.notices.append(f"Its version at event {left[0].position} was stored in format 1, and can't be erased.")
    if is_seen(draft, latest):
        about = {"check": latest.check} if latest.check else {}
        draft.steps.append(run("keep it as a secret", "note", text=latest.text, secret=True, **about))
    record_erasure(draft, "note", erasable, why, undone)
