"""Stars, with which the GM marks the moments that a session is to be remembered by."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from domain.commands import Command, means
from domain.declarations import declare
from domain.erasure.notes import event_at, standing_versions
from domain.hints import Blank, run
from domain.model import events as e
from domain.model.index_keys import star_key
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input, final, not_allowed


class Star(Command, frozen=True):
    """Mark a roll, a note or a line of chat as a moment of the story. A star on a secret shows the players nothing."""

    id: Annotated[int | None, means("The roll.")] = None
    event: Annotated[int | None, means("The event of a note or a line of chat, as the log numbers it.")] = None
    off: Annotated[bool, means("Take the star off.")] = False


def stars_in(events: Iterable[e.Event]) -> Iterator[e.Starred]:
    """The stars among the events under a star's key. The players get those of a secret roll inside its reveal."""
    for event in events:
        inner = e.opened(event) if isinstance(event, e.CheckRevealed) else (event,)
        yield from (each for each in inner if isinstance(each, e.Starred))


def standing_stars(events: Iterable[e.Event]) -> list[e.Starred]:
    """Of the events under some stars' keys: the latest star of each roll and line that has one now."""
    by_position = sorted({each.position: each for each in stars_in(events)}.items())
    return [each for each in {(each.check, each.line): each for _, each in by_position}.values() if each.on]


def ensure_starrable(event: e.Event) -> e.NoteAdded:
    if isinstance(event, e.SummaryWritten):
        raise final(
            "summary_leads",
            "a summary needs no star: it already comes first in its session.",
            run("see each note's event", "log"),
        )
    if isinstance(event, e.NoteAdded) and not isinstance(event, e.ChatRetold):
        return event
    about = event.check if isinstance(event, e.CheckEvent) else 0
    step = run("star its roll", "star", id=about) if about else run("see each note's event", "log")
    raise not_allowed("not_a_note", f"event {event.position} is not a note or a line of chat.", step)


def star(draft: Draft, command: Star) -> None:
    if (command.id is None) == (command.event is None):
        raise bad_input(
            "star_what",
            "a star goes on one roll, note or line of chat.",
            run("star a roll", "star", id=Blank("ID")),
            run("star a note or a line of chat", "star", event=Blank("N")),
        )
    if command.id is not None:
        draft.emit(e.Starred(draft.check(command.id).id, on=not command.off))
        return
    note = ensure_starrable(event_at(draft, command.event or 0))
    # An import may have opened a line of chat to the players since, or taken it from them.
    is_private = all(each.private for each in standing_versions(draft, note) if isinstance(each, e.NoteAdded))
    draft.emit(e.Starred(note.check, note.first, not command.off, is_private))


def open_star(draft: Draft, line: int) -> None:
    """The players get a line's star along with the line."""
    stars = list(stars_in(draft.archive.about(star_key(line))))
    is_on = bool(standing_stars(stars))
    if is_on != bool(standing_stars(each for each in stars if not each.private)):
        draft.emit(e.Starred(0, line, is_on))


def undo_star(draft: Draft, undone: e.Starred) -> None:
    own = [each for each in _stars_on(draft, undone) if each.position != undone.position]
    if any(each.undone == undone.position for each in own):
        message = f"the command at event {undone.position} is undone already."
        raise final("already_undone", message, run("see the log", "log"))
    taken_back = {each.undone for each in own}
    left = [each for each in own if not each.undone and each.position not in taken_back]
    draft.emit(e.Starred(undone.check, undone.line, bool(left and left[-1].on), undone.private, undone.position))


def _stars_on(view: CampaignView, star: e.Starred) -> Iterator[e.Starred]:
    events = view.check(star.check).events if star.check else view.archive.about(star_key(star.line))
    return (each for each in events if isinstance(each, e.Starred) and each.line == star.line)


DECLARED = (declare("star", Star, star, "id", example="1", answer="roll or campaign"),)
