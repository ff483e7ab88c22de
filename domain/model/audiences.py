"""Whose each event is: everyone's, or the GM's alone. Play records by this rule, and verify judges by it."""

from collections.abc import Callable
from typing import Any

from domain.model import events as e
from domain.model.campaign import Campaign

_MAY_BE_PRIVATE = (e.NoteAdded, e.Starred)


def must_be_secret(event: Any, campaign: Campaign, is_secret_roll: Callable[[int], bool]) -> bool | None:
    """For an event that is about to be applied. None where it is for the command to choose."""
    kind, audience = type(event), event.audience
    if audience == "as its roll":
        if isinstance(event, _MAY_BE_PRIVATE) and (event.private or not event.check):
            return bool(event.private)
        # Naming the other roll would give away whichever of the two is secret.
        return is_secret_roll(event.check) or (kind is e.LockOverridden and is_secret_roll(event.lock))
    if audience == "chosen":
        if kind is e.CharacterAdded:
            # An unseen character is added again to introduce them, and one who was seen to take that back.
            known = campaign.characters.get(event.character)
            return None if event.npc and not (known and known.unseen) else False
        roll = event.call.group if kind is e.CheckCalled else event.of if kind is e.CommandUndone else 0
        return is_secret_roll(roll) if roll else None
    if audience == "as its character":
        return campaign.own(event.character).unseen if not (kind is e.CharacterMerged and event.shown) else False
    if audience == "as the sheet":
        return campaign.own(event.character).npc
    return bool(audience == "gm")
