"""Numbers that a reroll raises on the sheet, as a push does stress."""

from msgspec.structs import replace

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import Draft
from domain.terms import Call


def _raised(campaign: Campaign, call: Call) -> list[str]:
    return [each.name for each in call.scheme.numbers if each.name in campaign.book.per_reroll]


def follow_new_terms(draft: Draft, check: Check, old: Call) -> None:
    """Move what a roll's rerolls raised, if an amendment gave it another roller, or dice that use other numbers."""
    campaign, call = draft.campaign, check.call
    if (campaign.who(old.who), _raised(campaign, old)) != (campaign.who(call.who), _raised(campaign, call)):
        follow_rerolls(draft, replace(check, call=old), len(check.rerolls), 0)
        follow_rerolls(draft, check, 0, len(check.rerolls))


def follow_rerolls(draft: Draft, check: Check, before: int, now: int) -> None:
    """Change the roller's sheet when the number of a roll's rerolls that count goes from `before` to `now`.

    A secret roll waits for its reveal, since everyone sees a player character's sheet change.
    """
    campaign, call = draft.campaign, check.call
    if before == now or not campaign.book.per_reroll or check.secret or (roller := campaign.character(call.who)).npc:
        return
    held, when_called = dict(roller.sheet.numbers), dict(call.sheet_numbers)
    for name in _raised(campaign, call):
        number, step = campaign.book.numbers[name], campaign.book.per_reroll[name]
        old = held.get(name, number.default)
        new = min(old + step * (now - before), number.most)
        if now < before:
            # A rise that the bound cut off, or that was healed since, is not taken away a second time.
            new = max(new, min(old, when_called.get(name, number.default) + step * now))
        if new != old:
            held[name] = new
    if held != roller.sheet.numbers:
        draft.emit(e.SheetSet(roller.id, replace(roller.sheet, numbers=held)))
