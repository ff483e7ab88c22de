"""Whose each event must be: public, or the GM's alone."""

from typing import Any

from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView

_GM_ONLY = (e.DcHidden, e.DiceHidden, e.SheetVeiled, e.KeysSealed, e.MarksKeyed, e.SpreadsheetRead, e.SpeakersKnown)
_EITHER = (e.MessagesSkipped, e.SkillPaired, e.SituationChanged, e.RollImported, e.WordsErased)


def belongs_to_the_gm(view: CampaignView, event: Any, check: Check | None) -> bool:
    """A grant or a release hidden from the players fails here."""
    kind, characters = type(event), view.campaign.characters
    if kind in _GM_ONLY:
        return True
    if kind in _EITHER:
        return bool(event.is_secret)
    if kind is e.CheckCalled:
        return bool(view.check(event.call.group).secret if event.call.group else event.is_secret)
    if kind is e.CommandUndone:
        return bool(view.check(event.of).secret if event.of else event.is_secret)
    if kind is e.NoteAdded and event.private:
        return True
    if kind is e.LockOverridden:
        return bool(check and check.secret) or view.check(event.lock).secret
    if check:
        return check.secret and kind is not e.CheckRevealed
    if kind is e.CharacterMerged and event.shown:
        return False
    if kind is e.SheetSet:
        return characters[event.character].npc
    if kind is e.CharacterAdded:
        return bool(event.is_secret and event.npc and event.character not in characters)
    if isinstance(event, e.CharacterEvent) and not isinstance(event, e.PointEvent | e.DebtEvent):
        return view.campaign.own(event.character).unseen
    return False
