"""Knowing an erasure's own command again. It can't be decided a second time, since the words that it took are gone."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.commands import Command
from domain.corrections.undo import Undo
from domain.erasure.commands import Erase, erase
from domain.erasure.notes import event_at, versions
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import Refusal


def asks_for(draft: Draft, command: Command, erasures: Sequence[e.WordsErased]) -> bool:
    """Whether a command is the one that recorded these erasures. `draft` is the campaign just before them."""
    done = erasures[0]
    if not isinstance(command, Undo | Erase) or (command.why or "").split() != (done.why or "").split():
        return False
    named = None if command.event is None else event_at(draft, command.event)
    if isinstance(command, Undo):
        return named.command == done.undone if named else done.what == "note" and bool(done.undone)
    if command.earlier and not named:
        return done.what == "note" and not done.undone
    if named:
        notes = {note.position for note in versions(draft.archive, named)} if isinstance(named, e.Remark) else set()
        return not done.undone and notes.issuperset(done.events)
    return done.what == ("character" if command.player is None else "player") and _has_nothing_left(draft, command)


def _has_nothing_left(draft: Draft, command: Erase) -> bool:
    """A name that could still be erased is not the one that was."""
    try:
        erase(draft, replace(command, yes=True))
    except Refusal as refusal:
        return refusal.code == "unknown_name" or refusal.reason == "already_erased"
    return False
