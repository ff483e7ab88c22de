"""What undo would take back, so that a screen offers only what will work."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from application.scope import Scope, StoredView, reading
from domain.corrections.undo import Undo, undo
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import Refusal
from infrastructure.chance import Dice
from projections.text import phrases
from projections.text.narration import narrate, no_second_try

_FURTHEST = 60
"""How many commands back the search goes."""
_LONGEST = 2_000
"""Only an import has more events than this, and reading it would be slow."""
_TOLD = (e.SituationChanged, e.RollEvent, e.CheckAmended, e.CharacterMerged)


class UndoOffer(Struct):
    """A command that undo would take back, by the `event` to name. That is null if there is none."""

    event: int | None
    text: str
    warning: str | None = None


def _commands(view: StoredView) -> Iterator[int]:
    """The first position of each command, latest first."""
    position = view.position
    while position > 0:
        first = view.stream.events(position - 1, position)[0].command
        if position - first < _LONGEST:
            yield first
        position = first - 1


def offer_at(view: StoredView, position: int) -> UndoOffer | None:
    """For the command that holds this event, if undo would take it back. It is tried on a draft that is not kept."""
    draft = Draft(view.campaign.copy(), view.archive, Dice(), 0, "", None)
    try:
        undo(draft, Undo(position))
    except Refusal:
        return None
    undone = draft.events[0]
    if isinstance(undone, e.WordsErased):
        return UndoOffer(position, narrate(view, view.archive.event(position)), "The note is erased for good.")
    assert isinstance(undone, e.CommandUndone)
    told = (each for each in view.archive.command(position) if isinstance(each, _TOLD))
    if undone.what == "roll":
        changes = [narrate(view, each) for each in told if isinstance(each, e.SituationChanged)]
        voided = (view.check(each.check) for each in draft.events if isinstance(each, e.CheckVoided))
        rolls = [each for each in voided if not each.call.group] or [view.check(undone.of)]
        text = "\n".join([*changes, *(phrases.line(view, each) for each in rolls)])
    elif undone.what in ("effect", "fight", "ruling"):
        own = (each for each in view.archive.command(position) if not each.is_bookkeeping)
        text = "; ".join(dict.fromkeys(narrate(view, each) for each in own))
    else:
        text = narrate(view, next(told))
    sessions = (each.session for each in draft.events if isinstance(each, e.SessionUndone))
    warning = next((f"Session {each}, which a roll started, is taken back too." for each in sessions), None)
    return UndoOffer(undone.undone, text, warning or no_second_try(view, undone))


def undo_offer(scope: Scope) -> UndoOffer:
    with reading(scope) as view:
        for first in islice(_commands(view), _FURTHEST):
            if offer := offer_at(view, first):
                return offer
    return UndoOffer(None, "There is no recent roll, change, amendment, merge, reroll or deal to take back.")
