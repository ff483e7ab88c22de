"""How events change a campaign's effects, its fight and its list of recent attacks."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec.structs import replace

from domain.model import events as e
from domain.model import fight
from domain.model.campaign import Campaign
from domain.model.fight import Fight

ATTACKS_KEPT = 20
"""The damage of an attack that is further back than this is rolled by naming the attack."""


FIGHTS_KEPT = 3
"""The end of a fight that is further back than this can't be undone."""


def effect_ended(campaign: Campaign, event: e.EffectEvent) -> None:
    others = tuple(each for each in campaign.own(event.character).effects if each.name != event.effect.name)
    campaign.update(event.character, effects=others)


def effect_added(campaign: Campaign, event: e.EffectAdded) -> None:
    character = campaign.own(event.character)
    since = {each.name: character.effects_since.get(each.name, 0) for each in character.effects}
    since[event.effect.name] = 0 if event.returned else event.position
    campaign.update(event.character, effects=(*character.effects, event.effect), effects_since=since)
    campaign.lapsed_at = campaign.lapsed_at or 0
    if campaign.fight and not event.returned:
        campaign.fight = replace(campaign.fight, fresh=(*campaign.fight.fresh, (event.character, event.effect.name)))


def end_temporary_effects(campaign: Campaign, event: e.Event, spared: Collection[tuple[int, str]] = ()) -> None:
    """Temporary effects end with no event of their own, which for a GM's character would have to be secret."""
    if campaign.lapsed_at is None:
        return
    # A new scene may have ended a fight just before.
    lapsed = list(campaign.lapsed) if campaign.lapsed_at >= event.command else []
    for who, one in list(campaign.characters.items()):
        if over := [each for each in one.effects if each.temporary and (who, each.name) not in spared]:
            campaign.characters[who] = replace(one, effects=tuple(each for each in one.effects if each not in over))
            lapsed += ((who, each) for each in over)
    campaign.lapsed_at, campaign.lapsed = event.position, tuple(lapsed)


def fight_started(campaign: Campaign, event: e.FightStarted) -> None:
    campaign.fight = fight.started(campaign.fight, event, campaign.scene)


def in_the_fight(move: Callable[[Fight, Any], Fight]) -> Callable[[Campaign, Any], None]:
    def apply(campaign: Campaign, event: e.FightEvent) -> None:
        campaign.fight = campaign.fight and move(campaign.fight, event)

    return apply


def fight_ended(campaign: Campaign, event: e.FightEnded) -> None:
    if not (ending := campaign.fight):
        return
    if event.returned:
        campaign.fight = fight.unstarted(ending, event)
        return
    ended = replace(ending, ended=event.position, last_check=campaign.last_check)
    campaign.fight, campaign.past_fights = None, (*campaign.past_fights, ended)[-FIGHTS_KEPT:]
    # The players would see their effects end, and so learn of a secret fight.
    if not event.is_secret:
        end_temporary_effects(campaign, event, ending.fresh if event.restarts else ())


def fight_resumed(campaign: Campaign, event: e.FightResumed) -> None:
    campaign.fight = campaign.last_fight and replace(campaign.last_fight, ended=0)
    campaign.past_fights = campaign.past_fights[:-1]


def note_attack(campaign: Campaign, position: int, check: int, is_secret: bool) -> None:
    """A reveal notes an attack again. Secret ones are counted apart, so that they push out no public one."""
    kept, attack = campaign.attacks[is_secret], (position, check)
    kept = (*kept, attack) if not kept or kept[-1] < attack else tuple(sorted({*kept, attack}))
    public, secret = campaign.attacks
    campaign.attacks = (public, kept[-ATTACKS_KEPT:]) if is_secret else (kept[-ATTACKS_KEPT:], secret)
