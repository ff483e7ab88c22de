"""Using up an effect that is good for one roll, and giving it back."""

from collections.abc import Iterable

from domain.hints import run
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.terms import Effect


def use_up(draft: Draft, check: Check, effects: Iterable[Effect]) -> None:
    """End those of a roll's effects that are good for one roll."""
    for name in [each.name for each in effects if each.once]:
        character = draft.campaign.character(check.call.who)
        if not (held := character.effect(name)):
            continue
        if check.secret and not character.npc:
            draft.notices.append(f"{character.name} keeps {name}, since its end would give the secret roll away.")
            draft.steps.append(run("end it when that is safe", "effect end", who=character.name, name=name))
        else:
            draft.emit(e.EffectEnded(character.id, held, used_by=check.id))


def used_by(view: CampaignView, check: Check, events: Iterable[e.Event]) -> list[e.EffectEnded]:
    """The effects that a roll used up in the commands of these events."""
    if not any(each.once for event in check.events for each in _effects_in(event)):
        return []
    found = (each for command in sorted({event.command for event in events}) for each in view.archive.command(command))
    return [each for each in found if isinstance(each, e.EffectEnded) and each.used_by == check.id]


def _effects_in(event: e.Event) -> tuple[Effect, ...]:
    if isinstance(event, e.CallEvent):
        return event.call.effects
    return event.effects if isinstance(event, e.SheetVeiled) else ()


def still_used_by(view: CampaignView, check: Check) -> list[e.EffectEnded]:
    """The effects that a roll has used up, and has not given back."""
    standing = [*(each.event for each in check.rerolls), *check.boosts]
    in_force = {each.name for each in check.call.effects}
    causes = [check.events[0], *standing, *(each.event for each in check.amendments)]
    return [each for each in used_by(view, check, causes) if each.effect.name in in_force]


def can_return(campaign: Campaign, ended: e.EffectEnded) -> bool:
    """Not if its time has run out since, if it was added again, or if its character has changed hands."""
    character = campaign.characters.get(campaign.who(ended.character))
    has_lapsed = ended.effect.temporary and ended.position < (campaign.lull or 0)
    return bool(
        character and character.npc == ended.is_secret and not (has_lapsed or character.effect(ended.effect.name))
    )


def give_back(draft: Draft, ended: Iterable[e.EffectEnded]) -> None:
    for each in ended:
        if can_return(draft.campaign, each):
            draft.emit(e.EffectAdded(draft.campaign.who(each.character), each.effect, returned=True))
