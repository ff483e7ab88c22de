"""What undo would take back, so that a screen offers only what will work."""

from collections.abc import Iterator
from itertools import islice

from application.scope import Scope, StoredView, reading
from domain.corrections.undo import Undo, undo
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import Refusal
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


def _offer(view: StoredView, draft: Draft, first: int) -> Document:
    undone = draft.events[0]
    assert isinstance(undone, e.CommandUndone)
    told = (each for each in view.archive.command(first) if isinstance(each, e.SituationChanged | e.RollEvent))
    if undone.what == "roll":
        changes = [narrate(view, each) for each in told if isinstance(each, e.SituationChanged)]
        text = "; ".join([*changes, phrases.line(view, view.check(undone.of))])
    else:
        text = narrate(view, next(told))
    return {"event": first, "text": text, "warning": no_second_try(undone)}


def undo_offer(scope: Scope) -> Document:
    with reading(scope) as view:
        for first in islice(_commands(view), _FURTHEST):
            draft = scope.draft(view.campaign, view.archive)
            try:
                undo(draft, Undo(first))
            except Refusal:
                continue
            return _offer(view, draft, first)
    return {"event": None, "text": "There is no recent roll, change, reroll or deal to take back.", "warning": None}
