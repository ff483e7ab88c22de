"""Using up an effect that is good for one roll, and giving it back."""

from collections.abc import Iterable, Iterator

from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.terms import Effect


def use_up(draft: Draft, check: Check, effects: Iterable[Effect]) -> None:
    """End those of a roll's effects that are good for one roll."""
    for name in [each.name for each in effects if each.once]:
        character = draft.campaign.character(check.call.who)
        if (held := character.effect(name)) and not keeps_effects(draft.campaign, check):
            draft.emit(e.EffectEnded(character.id, held, used_by=check.id))


def keeps_effects(campaign: Campaign, check: Check) -> bool:
    """A player character keeps their effects through a secret roll, since their end would give it away."""
    return check.secret and not campaign.character(check.call.who).npc


def kept_in_secret(view: CampaignView, events: Iterable[e.Event]) -> Iterator[tuple[Character, str]]:
    """The effects that these events would have used up, had their rolls been public."""
    for event in events:
        if isinstance(event, e.CheckCalled | e.CheckBoosted | e.CheckRerolled) and event.is_secret:
            check = view.check(event.check)
            for effect in check.call.effects:
                is_used = effect.has_terms if isinstance(event, e.CheckCalled) else effect.name == event.effect
                if effect.once and is_used and keeps_effects(view.campaign, check):
                    yield view.campaign.character(check.call.who), effect.name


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
    """An effect can't come back if its time is over, if it was added again, or if its owner's role has changed."""
    character = campaign.characters.get(campaign.who(ended.character))
    has_lapsed = ended.effect.temporary and ended.position < (campaign.lapsed_at or 0)
    return bool(
        character and character.npc == ended.is_secret and not (has_lapsed or character.effect(ended.effect.name))
    )


def give_back(draft: Draft, ended: Iterable[e.EffectEnded]) -> None:
    for each in ended:
        if can_return(draft.campaign, each):
            draft.emit(e.EffectAdded(draft.campaign.who(each.character), each.effect, returned=True))
