"""Notes, on the story or on a roll."""

from typing import Annotated

from domain.commands import Command, means
from domain.declarations import declare
from domain.erasure.notes import replacement
from domain.hints import without
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import bad_input
from domain.story.filing import start_of
from domain.text import tidy_text


class AddNote(Command, frozen=True):
    """Write down what happened."""

    text: Annotated[str, means("The note.")]
    check: Annotated[int | None, means("The roll that it is about.", "ID")] = None
    secret: Annotated[bool, means("Keep it from the players.")] = False
    replace: Annotated[int | None, means("The event of a note that this one takes the place of.", "EVENT")] = None
    session: Annotated[int | None, means("The past session that it belongs to.", "N")] = None


def add_note(draft: Draft, command: AddNote) -> None:
    check = None if command.check is None else draft.check(command.check)
    text, session = tidy_text(command.text, "note"), command.session
    if session is not None:
        start_of(draft, session)
        if check or command.replace is not None:
            where = "with its roll" if check else "where the earlier one was"
            raise bad_input("note_has_a_place", f"this note goes {where}.", without("session"))
    if command.replace is not None:
        draft.emit(replacement(draft, command.replace, text, command.check, command.secret))
    else:
        filed = 0 if session == draft.campaign.session else session or 0
        draft.emit(e.NoteAdded(check.id if check else 0, text, command.secret, session=filed))


DECLARED = (declare("note", AddNote, add_note, "text", example='"The guard heard something."', answer="campaign"),)
