"""Whose each event is: everyone's, or the GM's alone. Play records by this rule, and verify judges by it."""

from collections.abc import Callable
from typing import Any

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check

_MAY_BE_PRIVATE = (e.NoteAdded, e.Starred)
_THE_GMS_SAY = frozenset({e.NoteAdded, e.Starred, e.CheckVoided})
"""These are secret also on a roll that an import has taken from the players. An import's own events on it are not."""


def must_be_secret(event: Any, campaign: Campaign, roll: Callable[[int], Check]) -> bool | None:
    """For an event that is about to be applied. None where it is for the command to choose."""
    kind, audience = type(event), event.audience
    if audience == "as its roll":
        if isinstance(event, _MAY_BE_PRIVATE) and (event.private or not event.check):
            return bool(event.private)
        check = roll(event.check)
        if check.dice_hidden and kind in _THE_GMS_SAY:
            return check.is_the_gms
        # Naming the other roll would give away whichever of the two is secret.
        return check.secret or (kind is e.LockOverridden and roll(event.lock).secret)
    if audience == "chosen":
        if kind is e.CharacterAdded:
            # An unseen character is added again to introduce them, and one who was seen to take that back.
            known = campaign.characters.get(event.character)
            return None if event.npc and not (known and known.unseen) else False
        id = event.call.group if kind is e.CheckCalled else event.of if kind is e.CommandUndone else 0
        return roll(id).secret if id else None
    if audience == "as its character":
        return campaign.own(event.character).unseen if not (kind is e.CharacterMerged and event.shown) else False
    if audience == "as the sheet":
        return campaign.own(event.character).npc
    return bool(audience == "gm")


def may_be_either(event: e.Event, check: Check) -> bool:
    """For a stored event. Erasing leaves no trace of whether the players had its imported roll at the time."""
    return type(event) in _THE_GMS_SAY and check.events[0].is_erased
