"""Notes, on the story or on a roll."""

from typing import Annotated

from domain.commands import Command, means
from domain.declarations import declare
from domain.erasure.notes import replacement
from domain.model import events as e
from domain.model.view import Draft
from domain.text import tidy_text


class AddNote(Command, frozen=True):
    """Write down what happened."""

    text: Annotated[str, means("The note.")]
    check: Annotated[int | None, means("The roll that it is about.", "ID")] = None
    secret: Annotated[bool, means("Keep it from the players.")] = False
    replace: Annotated[int | None, means("The event of a note that this one takes the place of.", "EVENT")] = None


def add_note(draft: Draft, command: AddNote) -> None:
    check = None if command.check is None else draft.check(command.check)
    note = e.NoteAdded(check.id if check else 0, tidy_text(command.text, "note"), command.secret)
    if command.replace is not None:
        note = replacement(draft, command.replace, note.text, command.check, command.secret)
    draft.emit(note)


DECLARED = (declare("note", AddNote, add_note, "text", example='"The guard heard something."', answer="campaign"),)
