"""The rulings on appeals that follow from a void, an amendment or an undo."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from domain.model import events as e
from domain.model.check import Appeal, Check
from domain.model.view import Draft
from domain.terms import Modifier


def open_appeals(check: Check) -> list[Appeal]:
    return [each for each in check.appeals if not each.ruling]


def _amounts(mods: Iterable[Modifier]) -> Counter[Modifier]:
    return Counter(replace(each, label="") for each in mods)


def is_granted(check: Check, appeal: Appeal) -> bool:
    """Whether the roll now has all that an appeal proposed. The GM may have labelled a modifier otherwise."""
    asked, call = appeal.event, check.call
    given = (
        each
        for each, by in zip(call.mods, check.added_by, strict=True)
        if isinstance(by, e.CheckAmended) and by.position > asked.position
    )
    leans = bool(call.advantage) >= asked.advantage and call.disadvantage >= asked.disadvantage
    return asked.has_a_proposal and leans and not _amounts(asked.mods) - _amounts(given)


def uphold_what_is_granted(draft: Draft, check: Check) -> None:
    """A void upholds every appeal on its roll, and an amendment those whose proposal it gives."""
    for appeal in open_appeals(check):
        if check.void or is_granted(check, appeal):
            draft.emit(e.AppealRuled(check.id, appeal.event.position, True, ""))


def reopen(draft: Draft, command: Iterable[e.Event]) -> None:
    """The appeals on which a command ruled, now that it is undone."""
    for ruling in (each for each in command if isinstance(each, e.AppealRuled)):
        for appeal in draft.check(ruling.check).appeals:
            if appeal.ruling and appeal.ruling.position == ruling.position:
                draft.emit(e.AppealReopened(ruling.check, ruling.appeal, appeal.event.character))
