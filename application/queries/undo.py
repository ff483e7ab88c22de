"""What undo would take back, so that a screen offers only what will work."""

from collections.abc import Iterator
from itertools import islice

from application.scope import Scope, StoredView, reading
from domain.corrections.undo import Undo, undo
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import Refusal
from infrastructure.chance import Dice
from projections.documents.state import Document
from projections.text import phrases
from projections.text.narration import narrate, no_second_try

_FURTHEST = 60
"""How many commands back the search goes."""
_LONGEST = 2_000
"""Only an import has more events than this, and reading it would be slow."""


def _commands(view: StoredView) -> Iterator[int]:
    """The first position of each command, latest first."""
    position = view.position
    while position > 0:
        first = view.stream.events(position - 1, position)[0].command
        if position - first < _LONGEST:
            yield first
        position = first - 1


def offer_at(view: StoredView, position: int) -> Document | None:
    """For the command that holds this event, if undo would take it back. It is tried on a draft that is not kept."""
    draft = Draft(view.campaign.copy(), view.archive, Dice(), 0, "", None)
    try:
        undo(draft, Undo(position))
    except Refusal:
        return None
    undone = draft.events[0]
    assert isinstance(undone, e.CommandUndone)
    told = (each for each in view.archive.command(position) if isinstance(each, e.SituationChanged | e.RollEvent))
    if undone.what == "roll":
        changes = [narrate(view, each) for each in told if isinstance(each, e.SituationChanged)]
        text = "; ".join([*changes, phrases.line(view, view.check(undone.of))])
    else:
        text = narrate(view, next(told))
    return {"event": undone.undone, "text": text, "warning": no_second_try(undone)}


def undo_offer(scope: Scope) -> Document:
    with reading(scope) as view:
        for first in islice(_commands(view), _FURTHEST):
            if offer := offer_at(view, first):
                return offer
    return {"event": None, "text": "There is no recent roll, change, reroll or deal to take back.", "warning": None}
