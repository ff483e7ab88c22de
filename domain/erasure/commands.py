"""`erase`, and those kinds of `undo` that erase."""

from typing import Annotated

from domain.commands import Command, means
from domain.declarations import declare
from domain.erasure.imports import events_of, is_an_import, undo_import
from domain.erasure.names import Asked, erase_character, erase_player
from domain.erasure.notes import edited_notes, erase_earlier_versions, erase_notes, event_at, versions
from domain.hints import WHY, Blank, Step, run
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.text import tidy_text

Yes = Annotated[bool, means("Don't ask first.")]


class Erase(Command, frozen=True, kw_only=True):
    """Erase a note or a name for good. The rolls stay, and so does every fingerprint."""

    event: Annotated[
        int | None,
        means("The event of a note, a summary, a line of chat, an appeal or its ruling, as the log numbers it."),
    ] = None
    player: Annotated[str | None, means("A player whose name is to go.", "NAME")] = None
    character: Annotated[str | None, means("A character whose names are to go, with their player's.", "NAME")] = None
    mentions: Annotated[bool, means("With a name, erase the notes and lines of chat that hold it too.")] = False
    earlier: Annotated[
        bool, means("Erase only the earlier versions. With no EVENT: of every note and summary that the players see.")
    ] = False
    why: Annotated[str, means("The reason, which stays in the log.", "TEXT")]
    yes: Yes = False


def _instead(event: e.Event) -> Step | str:
    if isinstance(event, e.RollImported | e.DiceHidden):
        return run("take back its whole import", "undo", event=event.command)
    if isinstance(event, e.CheckEvent):
        return run("a roll can't be erased, but it can be voided", "void", id=event.check, why=WHY)
    if isinstance(event, e.CharacterEvent):
        return run("erase a name", "erase", character=Blank("NAME"), why=WHY)
    return run("see each note's event", "log")


def erase(draft: Draft, command: Erase) -> None:
    named = sum(each is not None for each in (command.event, command.player, command.character))
    if named > 1 or not (named or command.earlier) or (command.earlier and named and command.event is None):
        raise bad_input(
            "erase_what", "erase takes one thing at a time.", "name a note's event, a player or a character"
        )
    why = tidy_text(command.why, "reason")
    if command.player is not None:
        erase_player(draft, command.player, Asked(why, command.yes, command.mentions))
    elif command.character is not None:
        erase_character(draft, command.character, Asked(why, command.yes, command.mentions))
    elif command.event is None:
        erase_earlier_versions(draft, edited_notes(draft), why, command.yes)
    elif not isinstance(event := event_at(draft, command.event), e.Remark):
        raise not_allowed("not_a_note", f"event {event.position} is not a note.", _instead(event))
    elif command.earlier:
        erase_earlier_versions(draft, [event], why, command.yes)
    else:
        erase_notes(draft, versions(draft.archive, event), why, command.yes)


def undo_by_erasing(draft: Draft, position: int, is_named: bool, why: str | None, yes: bool) -> bool:
    """Take back the command at a position, if it was a note or an import. `is_named` if the GM gave the position."""
    event = event_at(draft, position)
    why = (why or "").strip() or None
    if is_an_import(events_of(draft, event.command)):
        if not is_named:
            step = run("to erase all its rolls, name it", "undo", event=event.command)
            raise not_allowed("import_not_named", "the latest command was an import.", step)
        undo_import(draft, event.command, why, yes)
    elif isinstance(event, e.NoteAdded) and type(event) in e.WRITTEN:
        # The GM gets the text back, so nothing is lost that would be worth a question.
        erase_notes(draft, [event], why, yes=True, undone=event.command)
    else:
        return False
    return True


DECLARED = (declare("erase", Erase, erase, "event", example='12 --why "a spoiler"', answer="campaign"),)
